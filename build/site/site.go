// Package site turns skills into pages. It makes every decision about what a
// page shows, and hands the templates finished views in which authors' text has
// no hidden characters. A page is rendered only when its content is asked for.
package site

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/theme"
)

// Site renders pages. It is safe for concurrent use.
type Site struct {
	*theme.Theme
	options Options
	title   string
	// otherLanguage is that of text in no CJK script: the one that search is set to, or else English.
	otherLanguage string
	alerts        map[string]string
	frames        sync.Map // From layoutKey to theme.Frame.
}

// New prepares the templates and assets.
func New(options Options) (*Site, error) {
	look, err := theme.New(options.Settings, options.Files)
	if err != nil {
		return nil, err
	}
	s := &Site{Theme: look, options: options, otherLanguage: options.Settings.Search.Language}
	if slices.Contains([]string{"zh", "ja", "ko", "cjk"}, s.otherLanguage) {
		s.otherLanguage = "en"
	}
	s.title = text.Visible(cmp.Or(options.Settings.Title, options.Forge.Repository(), s.T("Skills")))
	s.alerts = map[string]string{
		"note": s.T("Note"), "tip": s.T("Tip"), "important": s.T("Important"), "warning": s.T("Warning"), "caution": s.T("Caution"),
	}
	return s, nil
}

// page is a page in the making. Its exported fields are the view of head.html.
type page struct {
	Title, Description string
	Canonical          string // "" if the site's address is not known.
	Feed               string
	Refresh            string // Where a redirect leads.
	Hidden             bool   // Search engines should pass over it.

	site *Site
	path string
	layoutKey
}

// file returns a page whose view is made, and whose head is filled in, by view.
func (s *Site) file(path, template string, view func(*page) (any, error)) output.File {
	return output.File{Path: path, Render: func() ([]byte, error) {
		p := s.pageAt(path)
		main, err := view(p)
		if err != nil {
			return nil, err
		}
		if p.Title = text.Visible(p.Title); p.Title == "" {
			p.Title = s.title
		} else {
			p.Title += " · " + s.title
		}
		const snippetLength = 200
		p.Description = text.Visible(text.OneLine(text.Shorten(p.Description, snippetLength)))
		frame, err := s.frame(p.layoutKey)
		if err != nil {
			return nil, err
		}
		return s.Page(frame, p, template, main)
	}}
}

func (s *Site) pageAt(path string) *page {
	p := &page{site: s, path: path, layoutKey: layoutKey{root: route.Relative(path, route.Home)}}
	if base := s.options.Settings.BaseURL; base != "" {
		p.Canonical = base + route.URL(path)
	}
	return p
}

// to returns the link from the page to a route.
func (p *page) to(target string) string { return route.Relative(p.path, target) }

// link returns a link to a route, labelled with an author's text.
func (p *page) link(label, target string) link { return link{text.Visible(label), p.to(target)} }
