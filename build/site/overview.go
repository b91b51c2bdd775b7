package site

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/highlight"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// overview is the view of skill.html.
type overview struct {
	Masthead template.HTML
	Lang     string
	Lead     string
	usageView
	Abilities []row // What it may run, and what it needs.

	Install  installBox
	Updated  link
	Facts    []field
	Tags     []link
	Refusals []refusal
	Problems capped[problem]
	Related  []related
	Entries  capped[link] // The top of the file tree.
	FileTree string

	Bar          fileBar
	Header       []field
	HeaderSource template.HTML // Set where Header does not show all of it.
	BodyLang     string
	Body         template.HTML
	Contents     template.HTML
}

// usageView is when a skill fires and when not.
type usageView struct {
	Phrases      folded[link]
	When, NotFor folded[string]
}

// row is a labelled list of names, or else a remark.
type row struct {
	Label, Remark string
	Names         folded[link]
}

// refusal is a client that does not accept a skill.
type refusal struct {
	Client  string
	Reasons []string
}

type related struct {
	Title  string
	Skills capped[link]
}

func (k *skillPages) overview(p *page) (any, error) {
	top, err := k.begin(p, "", k.route.Page())
	e, main := k.Entry, k.Skill
	view := overview{
		Masthead: top, Lang: k.language, Abilities: k.abilities(p), Install: k.install(p), Facts: k.facts(),
		Updated: link{day(e.Updated), p.to(k.route.Changelog())}, Related: k.related(p),
		Problems: limit(e.Problems, 20, func(d diag.Diagnostic) problem { return p.problem(e, d) }),
		Header:   fieldsOf(main.Header), BodyLang: k.languageOf(main.Body), Contents: k.body.Contents(),
		Body: k.render(p, skill.MainFile, k.body, markdown.Options{Shift: 1}), FileTree: p.to(k.route.Files()),
	}
	view.Lead, view.usageView = usageOf(p, e)
	if p.Description = e.Description; k.hasFeed() {
		p.Feed = p.to(k.route.Feed())
	}
	if source := headerSource(main); hasComment(source) || len(main.Repairs) > 0 {
		view.HeaderSource = template.HTML(highlight.AppendBlock(nil, "yaml", source))
	}
	mainFile, _ := main.Files.Find(skill.MainFile)
	view.Bar = k.bar(p, mainFile)
	if len(main.Files) > 1 {
		view.Entries = firstOf(k.folders["."].links(k, p), 10)
	}
	for _, label := range e.Labels {
		tag := link{Text: text.Visible(label.Name)}
		if label.Shared {
			tag.Href = p.to(route.Tag(label.Name))
		}
		view.Tags = append(view.Tags, tag)
	}
	for _, verdict := range e.Clients {
		if !verdict.OK {
			view.Refusals = append(view.Refusals, refusal{verdict.Name, k.reasons(verdict)})
		}
	}
	return view, err
}

// usageOf takes the description apart, so that the top of the page says nothing
// twice. The header's table has it whole.
func usageOf(p *page, e *catalogue.Entry) (lead string, view usageView) {
	u := e.Usage
	lead = e.Description
	repeats := func(prose string) bool {
		return slices.ContainsFunc(slices.Concat(u.When, u.NotFor), func(s string) bool { return strings.Contains(prose, s) })
	}
	if repeats(text.OneLine(lead)) && !repeats(u.Summary) {
		lead = cmp.Or(u.Summary, lead)
	}
	const leadLength = 600
	lead = text.Shorten(lead, leadLength)
	when := slices.DeleteFunc(slices.Clone(u.When), func(sentence string) bool {
		quoted := 0
		for _, phrase := range u.Phrases {
			if strings.Contains(sentence, phrase) {
				quoted += len(phrase)
			}
		}
		return strings.Contains(text.OneLine(lead), sentence) || 2*quoted > len(sentence)
	})
	return text.Visible(lead), usageView{
		Phrases: fold(each(u.Phrases, p.searchLink), 8), When: fold(visible(when), 3), NotFor: fold(visible(u.NotFor), 2),
	}
}

func (p *page) searchLink(request string) link {
	return link{text.Visible(request), p.root + "?q=" + url.QueryEscape(request)}
}

func (k *skillPages) abilities(p *page) (rows []row) {
	const namesShown = 6
	e := k.Entry
	add := func(label string, names []link) {
		if len(names) > 0 {
			rows = append(rows, row{Label: label, Names: fold(names, namesShown)})
		}
	}
	plain := func(names []string) []link {
		return each(names, func(name string) link { return link{Text: text.Visible(name)} })
	}
	working := map[bool][]link{} // Scripts in tests and samples can run too, but matter less.
	for _, f := range k.Skill.Files {
		if f.IsScript() {
			working[needs.IsWorking(f)] = append(working[needs.IsWorking(f)], p.link(f.Path, k.paths[f.Path].Page))
		}
	}
	if scripts := slices.Concat(working[true], working[false]); len(scripts) > 0 {
		rows = append(rows, row{Label: k.T("Scripts"), Names: fold(scripts, max(2, min(len(working[true]), namesShown)))})
	}
	add(k.T("Allowed tools"), plain(e.AllowedTools))
	if _, found := k.Skill.Header.Field("hooks"); found {
		rows = append(rows, row{Label: k.T("Hooks"), Remark: k.T("Its header declares hooks, which run commands by themselves.")})
	}
	// Claude Code runs these as it loads the skill, before the model reads it.
	if strings.HasPrefix(k.Skill.Body, "!`") || text.ContainsAny(k.Skill.Body, "\n!`", " !`", "```!") {
		rows = append(rows, row{Label: k.T("On loading"), Remark: k.T("Its text has commands marked with !, which run as the skill loads.")})
	}
	if len(rows) == 0 {
		rows = append(rows, row{Label: k.T("Runs"), Remark: k.T("No scripts, and no tools allowed in advance.")})
	}
	add(k.T("Required tools"), plain(e.RequiredTools))
	add(k.T("Forbidden tools"), plain(e.ForbiddenTools))
	add(k.T("Programs"), plain(e.Needs.Programs))
	add(k.T("Packages"), plain(each(e.Needs.Packages, func(needed needs.Package) string {
		if needed.Ecosystem == needs.NPM && needed.Spec != "" {
			return needed.Name + "@" + needed.Spec
		}
		return needed.Name + needed.Spec
	})))
	add(k.T("Environment"), plain(e.Needs.Env))
	add(k.T("Needs skills"), each(e.Uses, p.skillLink))
	return rows
}

func (k *skillPages) facts() (facts []field) {
	e := k.Entry
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, field{label, text.Visible(text.Shorten(value, 200))})
		}
	}
	add(k.T("Owner"), cmp.Or(strings.Join(e.Maintainers, ", "), k.T("None named")))
	add(k.T("Licence"), e.License)
	add(k.T("Requires"), e.Compatibility)
	var accepting []string
	for _, verdict := range e.Clients {
		if verdict.OK {
			accepting = append(accepting, verdict.Name)
		}
	}
	add(k.T("Works with"), strings.Join(accepting, ", "))
	tokens := k.T("about %d always, %d when used", e.Tokens.Description, e.Tokens.Body)
	if e.Tokens.Rest > 0 {
		tokens += k.T(", %d on demand", e.Tokens.Rest)
	}
	add(k.T("Tokens (estimate)"), tokens)
	return facts
}

func (k *skillPages) related(p *page) (lists []related) {
	add := func(title string, refs []catalogue.Ref) {
		if len(refs) > 0 {
			lists = append(lists, related{title, limit(refs, 20, p.skillLink)})
		}
	}
	add(k.T("Used by"), k.Entry.UsedBy)
	add(k.T("Similar skills"), k.Entry.Similar)
	return lists
}
