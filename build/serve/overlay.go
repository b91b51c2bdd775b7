package serve

import (
	"embed"
	"html/template"
	"io"
	"net/http"
	"sync"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

// ownPrefix is where the preview's own files are. No site has such a path.
const ownPrefix = ".preview/"

const maxShown = 50

var (
	//go:embed overlay.css reload.js
	ownFiles embed.FS
	//go:embed overlay.html
	overlaySource string

	overlay = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{"visible": text.Visible}).Parse(overlaySource))
	})
)

// writeOverlay writes the markup that lists diagnostics and reloads a page. A
// browser takes what follows a page as the end of its body.
func (e *edition) writeOverlay(w io.Writer, name string, diagnostics []diag.Diagnostic) {
	// The template is ours, so only a browser that has gone away makes this fail.
	_ = overlay().ExecuteTemplate(w, name, struct {
		Edition          string
		Diagnostics      []diag.Diagnostic
		Errors, Warnings int
	}{e.id, diagnostics[:min(len(diagnostics), maxShown)], diag.Count(diagnostics, diag.Error), diag.Count(diagnostics, diag.Warning)})
}

// fail answers with a page that says why there is none, and that reloads like any other.
func (e *edition) fail(w http.ResponseWriter, status int, err error) {
	mistakes := build.AsMistakes(err)
	if mistakes == nil {
		mistakes = build.Mistakes{{Severity: diag.Error, Message: err.Error()}}
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	e.writeOverlay(w, "failure", mistakes)
}
