package site

import (
	"cmp"
	"html/template"
	"strconv"
	"sync"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// skillPages is what the pages of one skill share.
type skillPages struct {
	*Site
	SkillInput
	route    route.Skill
	paths    map[string]route.File
	body     *markdown.Document
	language string
	examples examples
	folders  map[string]*folder

	parts   sync.Map // Rendered parts of pages, by partKey.
	targets sync.Map // The documents that links point into, by path.
}

// SkillPages lists the pages of a skill, and its feed.
func (s *Site) SkillPages(in SkillInput) []output.File {
	k := &skillPages{
		Site: s, SkillInput: in, route: in.Entry.Route(), paths: in.Entry.Route().Paths(in.Skill.Files),
		body: markdown.Parse(in.Skill.Body, in.Skill.BodyLine), language: s.languageOf(in.Skill.Description),
		folders: foldersOf(in.Skill.Files),
	}
	k.examples = k.findExamples()
	files := []output.File{
		s.file(k.route.Page(), "skill.html", k.overview),
		s.file(k.route.Files(), "files.html", k.fileTree),
		s.file(k.route.Changelog(), "changelog.html", k.changelog),
	}
	if k.examples.count() > 0 {
		files = append(files, s.file(k.route.Examples(), "examples.html", k.examplePage))
	}
	if k.hasFeed() {
		files = append(files, output.File{Path: k.route.Feed(), Render: k.feed})
	}
	for _, f := range in.Skill.Files {
		if f.Path != skill.MainFile {
			files = append(files, s.file(k.paths[f.Path].Page, "file.html", func(p *page) (any, error) { return k.filePage(p, f) }))
		}
	}
	for _, entry := range in.Past.Entries {
		if entry.Review != nil {
			files = append(files, s.file(k.route.Revision(entry.Commit), "revision.html", func(p *page) (any, error) { return k.revision(p, entry) }))
		}
	}
	return files
}

// partKey names a part that several pages share. Its links are relative, so it
// depends on how deep they lie.
type partKey struct{ template, root, subject string }

func (k *skillPages) shared(p *page, name, subject string, view func() any) (template.HTML, error) {
	key := partKey{name, p.root, subject}
	if part, found := k.parts.Load(key); found {
		return part.(template.HTML), nil
	}
	part, err := k.Part(name, view())
	if err == nil {
		k.parts.Store(key, part)
	}
	return part, err
}

// masthead is the view of masthead.html, which tops each of a skill's pages.
type masthead struct {
	Trail               []link
	Name, Version, Lang string
	Deprecated          bool
	DeprecationNote     string
	Replacement         link
	Tabs                []tab
}

type tab struct {
	Text, Href string
	Count      string
	Current    bool
}

// begin gives a page its title and returns the masthead, with the given tab open.
func (k *skillPages) begin(p *page, title, current string) (template.HTML, error) {
	e := k.Entry
	if p.Title, p.Description = e.Name, cmp.Or(e.Usage.Summary, e.Description); title != "" {
		p.Title = title + " · " + e.Name
	}
	return k.shared(p, "masthead.html", current, func() any {
		view := masthead{
			Trail: []link{{k.T("All skills"), p.root}}, Name: text.Visible(e.Name), Version: text.Visible(e.Version), Lang: k.language,
			Deprecated: e.Deprecated, DeprecationNote: text.Visible(e.DeprecationNote),
		}
		if e.Group != "" {
			view.Trail = append(view.Trail, p.link(e.Group, route.Group(e.Group)))
		}
		if e.Replacement != nil {
			view.Replacement = p.skillLink(*e.Replacement)
		}
		add := func(label, target string, count int) {
			t := tab{Text: label, Href: p.to(target), Current: target == current}
			if count > 0 {
				t.Count = strconv.Itoa(count)
			}
			view.Tabs = append(view.Tabs, t)
		}
		add(k.T("Overview"), k.route.Page(), 0)
		add(k.T("Files"), k.route.Files(), len(k.Skill.Files))
		if k.examples.count() > 0 {
			add(k.T("Examples"), k.route.Examples(), 0)
		}
		add(k.T("Changelog"), k.route.Changelog(), len(k.Past.Entries))
		return view
	})
}

func (p *page) skillLink(ref catalogue.Ref) link { return p.link(ref.Name, route.Skill(ref.ID).Page()) }
