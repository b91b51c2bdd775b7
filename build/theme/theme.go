// Package theme holds a site's look: its templates, words, styles and scripts,
// with the team's own in place of the built-in ones. A mistake in one of the
// team's files is returned as a diagnostic with its line.
package theme

import (
	"bytes"
	"html/template"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/skill"
)

// Files are those that the settings name, with their Data. Origin is the path to
// give in a diagnostic, and is "" for a file that was not named.
type Files struct {
	Logo, Stylesheet skill.File
	Templates        skill.Tree // Path is relative to the folder of templates.
}

// Theme renders views. It is safe for concurrent use.
type Theme struct {
	Words
	Assets []output.File
	Folder string // The route of the Assets. It changes whenever one of them does.
	Icon   string // The name of the logo in Folder.

	templates *template.Template
	origins   map[string]string // Where each of the team's templates is, by name.
	buffers   sync.Pool
}

// New prepares a theme.
func New(settings config.Settings, own Files) (*Theme, error) {
	t := &Theme{buffers: sync.Pool{New: func() any { return new(bytes.Buffer) }}}
	var err error
	if t.Words, err = newWords(settings.Language); err != nil {
		return nil, err
	} else if err := t.gatherAssets(settings, own); err != nil {
		return nil, err
	}
	return t, t.parse(own.Templates)
}

// Part renders a template, for use inside others.
func (t *Theme) Part(name string, view any) (template.HTML, error) {
	var out strings.Builder
	err := t.templates.ExecuteTemplate(&out, name, view)
	return template.HTML(out.String()), t.blame(err)
}

// Slots are where a layout takes what differs from page to page. A layout's view embeds them.
type Slots struct{}

// No file name or setting can bring a zero byte into a layout.
const slot = "\x00"

// Head stands for a page's title and description.
func (Slots) Head() template.HTML { return slot }

// Main stands for a page's content.
func (Slots) Main() template.HTML { return slot }

// Frame is a rendered layout: what comes before, between and after its Slots.
// Thousands of pages share each one.
type Frame []string

// Frame renders the layout.
func (t *Theme) Frame(view any) (Frame, error) {
	const name = "layout.html"
	layout, err := t.Part(name, view)
	frame := strings.Split(string(layout), slot)
	if err == nil && len(frame) != 3 {
		return nil, mistake(t.origins[name], 1, "the layout must hold {{.Head}} and then {{.Main}}, once each", startFromBuiltIn)
	}
	return frame, err
}

// Page renders head.html and the named template into a frame.
func (t *Theme) Page(frame Frame, head any, name string, view any) ([]byte, error) {
	out := t.buffers.Get().(*bytes.Buffer)
	defer t.buffers.Put(out)
	out.Reset()
	out.WriteString(frame[0])
	if err := t.templates.ExecuteTemplate(out, "head.html", head); err != nil {
		return nil, t.blame(err)
	}
	out.WriteString(frame[1])
	if err := t.templates.ExecuteTemplate(out, name, view); err != nil {
		return nil, t.blame(err)
	}
	out.WriteString(frame[2])
	return bytes.Clone(out.Bytes()), nil
}
