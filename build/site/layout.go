package site

import (
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/skillmanac/skillmanac/assets"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/theme"
)

// layoutKey is all that makes one page's layout differ from another's.
type layoutKey struct {
	root      string // The link to the catalogue page.
	ownSearch bool   // The page has a search box, so the header needs none.
	lost      bool   // The page may be served from anywhere, and must find the root itself.
}

// layout is the view of layout.html, header.html and footer.html.
type layout struct {
	theme.Slots
	Language, Title      string
	Root, Assets, Icon   string // Links.
	HasLogo, HasExtraCSS bool
	Search               bool
	Navigation, Footer   []link
	Script               template.JS
	ScriptHash           string
}

func (s *Site) frame(key layoutKey) (theme.Frame, error) {
	if frame, found := s.frames.Load(key); found {
		return frame.(theme.Frame), nil
	}
	frame, err := s.Frame(s.layout(key))
	if err == nil {
		s.frames.Store(key, frame)
	}
	return frame, err
}

func (s *Site) layout(key layoutKey) layout {
	to := func(target string) string { return strings.TrimPrefix(key.root, "./") + target }
	view := layout{
		Language: s.Language, Title: s.title, Root: key.root, Assets: to(s.Folder), Icon: to(s.Folder + s.Icon), Search: !key.ownSearch,
		HasLogo: s.options.Logo.Origin != "", HasExtraCSS: s.options.Stylesheet.Origin != "",
		Navigation: []link{{s.T("Changes"), to(route.Changes)}, {s.T("Health"), to(route.Health)}},
		Footer:     []link{{route.Catalog, to(route.Catalog)}, {route.LLMs, to(route.LLMs)}},
	}
	for _, own := range s.options.Settings.Links {
		view.Navigation = append(view.Navigation, link{text.Visible(own.Label), own.URL})
	}
	if s.options.Forge.URL != "" {
		view.Footer = append(view.Footer, link{s.T("Repository"), s.options.Forge.URL})
	}
	if key.lost {
		script := text.Decode([]byte(assets.FindRoot))
		sum := sha256.Sum256([]byte(script))
		view.Script, view.ScriptHash = template.JS(script), base64.StdEncoding.EncodeToString(sum[:])
	}
	return view
}
