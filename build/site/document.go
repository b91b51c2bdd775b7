package site

import (
	"html/template"
	"path"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/theme"
)

// The limits on what a page shows of a file.
const (
	MaxWholeBytes    = 256 << 10 // A larger text file, but for SKILL.md, gets a preview.
	PreviewBytes     = 32 << 10
	MaxEmbeddedBytes = 2 << 20 // The SVG images in one document, together.
)

// field is a key of a YAML header.
type field struct{ Key, Value string }

func fieldsOf(header data.Node) (fields []field) {
	add := func(key string, value data.Node) {
		shown := strings.TrimSpace(value.Text)
		if !value.IsScalar() {
			shown = value.String()
		}
		fields = append(fields, field{text.Visible(key), text.Visible(shown)})
	}
	for _, f := range header.Fields {
		if len(f.Value.Fields) == 0 {
			add(f.Key, f.Value)
		}
		for _, inner := range f.Value.Fields {
			add(f.Key+"."+inner.Key, inner.Value)
		}
	}
	return fields
}

// head returns the text of a file, or only its first lines if it is over limit.
func head(f skill.File, limit int) (content string, cut bool) {
	if len(f.Data) <= limit {
		return text.Decode(f.Data), false
	}
	content = text.Decode(f.Data[:min(limit, PreviewBytes)])
	if end := strings.LastIndexByte(content, '\n'); end > len(content)/2 {
		return content[:end+1], true
	}
	return strings.TrimRight(content, "\uFFFD"), true
}

// withoutHeader splits a YAML header from any Markdown file. A header that a
// table could not show in full stays in the text.
func withoutHeader(content string) (header []field, body string) {
	if strings.HasPrefix(content, "---\n") {
		read := skill.Read("", skill.Tree{{Path: skill.MainFile, Data: []byte(content)}})
		if source := headerSource(read); len(read.Header.Fields) > 0 && len(read.Repairs) == 0 && !hasComment(source) {
			return fieldsOf(read.Header), read.Body
		}
	}
	return nil, content
}

func headerSource(s *skill.Skill) string { return s.Text[:len(s.Text)-len(s.Body)] }

func hasComment(yaml string) bool { return text.ContainsAny(yaml, "\n#", " #", "\t#") }

// render returns a document, which is or lies in the file from, for the page p.
func (k *skillPages) render(p *page, from string, document *markdown.Document, options markdown.Options) template.HTML {
	room := int64(MaxEmbeddedBytes)
	options.AlertTitles = k.alerts
	options.Resolve = func(reference markdown.Link) (string, bool) {
		target := k.Skill.Files.Resolve(from, reference.Target)
		f, _ := k.Skill.Files.Find(target.Path)
		switch {
		case reference.Kind != markdown.Image:
			href := k.href(p, target, f)
			// A bare "." or "/" in backticks is not meant as a folder, nor does a file need a link to itself.
			isNoise := reference.Kind == markdown.CodeSpan && (target.Path == from || strings.Trim(reference.Target, "./") == "")
			return href, href != "" && !isNoise
		case target.Kind != skill.ToFile:
			return "", false
		case isSVG(f):
			room -= f.Size
		}
		source := k.imageSource(p, f, room >= 0)
		return source, source != ""
	}
	return document.HTML(options)
}

// href returns the link to a target, or "" if it leads nowhere.
func (k *skillPages) href(p *page, target skill.Target, f skill.File) string {
	switch target.Kind {
	case skill.ToFile:
		return p.to(k.paths[f.Path].Page) + k.fragment(f, target.Fragment)
	case skill.ToFolder:
		return k.folderHref(p, target.Path)
	case skill.Outside, skill.Missing: // What a skill at the root lacks may be in a skill below it.
		destination := k.Entry.Links[target.Path]
		if destination.Route != "" {
			if (skill.File{Path: target.Path}).IsMarkdown() { // The other skill is not at hand, but a heading's id is in lower case.
				target.Fragment = strings.ToLower(target.Fragment)
			}
			return p.to(destination.Route) + withHash(target.Fragment)
		} else if destination.URL != "" {
			return destination.URL + withHash(target.Fragment)
		}
	}
	return ""
}

func (k *skillPages) folderHref(p *page, name string) string {
	if name == "." {
		return p.to(k.route.Files())
	}
	return p.to(k.route.Files()) + "#" + route.Folder(name)
}

// fragment returns the fragment by which a page shows what the author's names.
func (k *skillPages) fragment(f skill.File, typed string) string {
	if typed == "" || !f.IsMarkdown() {
		line, _, _ := strings.Cut(typed, "-") // Of a range such as L10-L20.
		return withHash(line)
	}
	if id, _ := k.document(f.Path).Anchor(typed); id != "" {
		return markdown.Fragment(id)
	}
	return ""
}

// document returns a Markdown file that another page needs to look into.
func (k *skillPages) document(name string) *markdown.Document {
	if name == skill.MainFile {
		return k.body
	}
	parse, _ := k.targets.LoadOrStore(name, sync.OnceValue(func() *markdown.Document {
		f, _ := k.Skill.Files.Find(name)
		content, _ := head(f, MaxWholeBytes)
		_, body := withoutHeader(content)
		return markdown.Parse(body, 1)
	}))
	return parse.(func() *markdown.Document)()
}

func withHash(fragment string) string {
	if fragment == "" {
		return ""
	}
	return "#" + fragment
}

func isSVG(f skill.File) bool { return strings.EqualFold(path.Ext(f.Path), ".svg") }

// imageSource returns what an img element needs to show a file, or "" if it cannot.
func (k *skillPages) imageSource(p *page, f skill.File, mayEmbed bool) string {
	switch strings.ToLower(path.Ext(f.Path)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".bmp":
		return p.to(k.paths[f.Path].Raw)
	case ".svg":
		if mayEmbed && f.Size <= MaxEmbeddedBytes {
			return theme.SVGAddress(f.Data)
		}
	}
	return ""
}
