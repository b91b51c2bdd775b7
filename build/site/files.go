package site

import (
	"cmp"
	"html/template"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/highlight"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// folder is a folder in a skill.
type folder struct {
	path    string
	folders []*folder
	files   []skill.File
	total   int // Its files, at any depth.
}

// foldersOf returns a skill's folders by path, with "." for its own.
func foldersOf(files skill.Tree) map[string]*folder {
	all := map[string]*folder{".": {path: "."}}
	var at func(name string) *folder
	at = func(name string) *folder {
		if all[name] == nil {
			parent := at(path.Dir(name))
			all[name] = &folder{path: name}
			parent.folders = append(parent.folders, all[name])
		}
		return all[name]
	}
	for _, f := range files {
		holder := at(path.Dir(f.Path))
		holder.files = append(holder.files, f)
	}
	all["."].count()
	return all
}

func (d *folder) count() int {
	d.total = len(d.files)
	for _, inner := range d.folders {
		d.total += inner.count()
	}
	return d.total
}

// links leads to what a folder holds, the folders first.
func (d *folder) links(k *skillPages, p *page) []link {
	return slices.Concat(
		each(d.folders, func(inner *folder) link {
			return link{text.Visible(path.Base(inner.path)) + "/", k.folderHref(p, inner.path)}
		}),
		each(d.files, func(f skill.File) link { return p.link(path.Base(f.Path), k.paths[f.Path].Page) }),
	)
}

// tree is the view of tree.html.
type tree struct {
	ID, Name, Count string
	Open            bool
	Folders         []tree
	Files           []leaf
}

type leaf struct {
	Text, Href, Kind, Size, Raw string
}

func (k *skillPages) fileTree(p *page) (any, error) {
	top, err := k.begin(p, k.T("Files"), k.route.Files())
	return struct {
		Masthead         template.HTML
		Summary, Archive string
		Tree             tree
	}{
		top, k.N(len(k.Skill.Files), "%d file", "%d files") + " · " + k.Size(k.Skill.Files.Size()),
		p.to(k.Downloads.Zip.Path), k.tree(p, k.folders["."]),
	}, err
}

func (k *skillPages) tree(p *page, d *folder) tree {
	const fitsOnAScreenOrTwo, small = 60, 8
	return tree{
		ID: route.Folder(d.path), Name: text.Visible(path.Base(d.path)), Count: k.N(d.total, "%d file", "%d files"),
		Open:    len(k.Skill.Files) <= fitsOnAScreenOrTwo || d.total <= small,
		Folders: each(d.folders, func(inner *folder) tree { return k.tree(p, inner) }),
		Files: each(d.files, func(f skill.File) leaf {
			return leaf{text.Visible(path.Base(f.Path)), p.to(k.paths[f.Path].Page), k.kindOf(f), k.Size(f.Size), p.to(k.paths[f.Path].Raw)}
		}),
	}
}

func (k *skillPages) kindOf(f skill.File) string {
	switch {
	case f.IsScript() && f.Executable:
		return k.T("executable script")
	case f.IsScript():
		return k.T("script")
	case f.Origin == "":
		return k.T("made from skill.yaml")
	}
	return ""
}

// fileBar is the view of bar.html, which stands above a file's content.
type fileBar struct {
	Trail             []link
	Name, Facts       string
	Raw, Source, Edit string
}

func (k *skillPages) bar(p *page, f skill.File) fileBar {
	origin := cmp.Or(f.Origin, path.Join(k.Entry.Folder, k.Entry.Authored))
	bar := fileBar{
		Name: text.Visible(path.Base(f.Path)), Facts: k.Size(f.Size), Raw: p.to(k.paths[f.Path].Raw),
		Source: k.options.Forge.Source(origin), Edit: k.options.Forge.Edit(origin),
	}
	if kind := k.kindOf(f); kind != "" {
		bar.Facts = kind + " · " + bar.Facts
	}
	const deepest = 12
	for name := path.Dir(f.Path); name != "." && len(bar.Trail) < deepest; name = path.Dir(name) {
		bar.Trail = append(bar.Trail, link{text.Visible(path.Base(name)), k.folderHref(p, name)})
	}
	slices.Reverse(bar.Trail)
	return bar
}

// content is the view of content.html: a file, as far as a page can show it.
type content struct {
	Image       template.URL
	Header      []field
	Lang        string
	Prose, Code template.HTML
	Remark      string // Why there is no more to see.
	Raw         string

	contents template.HTML
}

// content shows a file of up to limit bytes whole. A page that shows several
// gives each an IDPrefix, and their lines then have no links.
func (k *skillPages) content(p *page, f skill.File, limit int, options markdown.Options) content {
	view := content{Image: template.URL(k.imageSource(p, f, true)), Raw: p.to(k.paths[f.Path].Raw)}
	if text.IsBinary(f.Data) || view.Image != "" && !isSVG(f) {
		if view.Image == "" {
			view.Remark = k.T("This file is not text, so it is not shown.")
		}
		return view
	}
	source, cut := head(f, limit)
	switch {
	case cut:
		view.Remark = k.T("This is only the start of a long file.")
	case strings.TrimSpace(source) == "":
		return content{Remark: k.T("This file is empty."), Raw: view.Raw}
	}
	switch {
	case f.IsMarkdown():
		view.Header, source = withoutHeader(source)
		document := markdown.Parse(source, 1)
		view.Lang, view.Prose, view.contents = k.languageOf(source), k.render(p, f.Path, document, options), document.Contents()
	case options.IDPrefix == "":
		view.Code = template.HTML(highlight.AppendFile(nil, f.Path, source))
	default:
		view.Code = template.HTML(highlight.AppendBlock(nil, highlight.Language(f.Path, source), source))
	}
	return view
}

func (k *skillPages) filePage(p *page, f skill.File) (any, error) {
	top, err := k.begin(p, f.Path, k.route.Files())
	if err != nil {
		return nil, err
	}
	holder := k.folders[path.Dir(f.Path)]
	neighbours, err := k.shared(p, "neighbours.html", holder.path, func() any {
		return struct {
			Entries capped[link]
			All     string
		}{firstOf(holder.links(k, p), 24), k.folderHref(p, holder.path)}
	})
	shown := k.content(p, f, MaxWholeBytes, markdown.Options{Shift: 1})
	return struct {
		Masthead, Neighbours, Contents template.HTML
		Bar                            fileBar
		Content                        content
	}{top, neighbours, shown.contents, k.bar(p, f), shown}, err
}
