// Package scaffold writes the first files of a catalogue or of a skill. It
// never replaces a file.
package scaffold

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed files
var files embed.FS

// Outcome says what became of one file.
type Outcome struct {
	Path    string
	Written bool // Or else one was there already.
}

// render fills in a template. Its delimiters are «», since workflows use braces.
func render(name string, values any) []byte {
	// A JSON string is also a YAML one.
	quote := func(s string) (string, error) {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(s)
		return strings.TrimSpace(quoted.String()), err
	}
	var out bytes.Buffer
	templates := template.Must(template.New("").Delims("«", "»").Funcs(template.FuncMap{"quote": quote}).ParseFS(files, "files/*"))
	if err := templates.ExecuteTemplate(&out, name, values); err != nil {
		panic(err) // The templates are ours, and the tests render each.
	}
	return out.Bytes()
}

// writer creates files. After a failure it creates no more.
type writer struct {
	outcomes []Outcome
	err      error
}

func (w *writer) create(file string, content []byte) {
	if w.err == nil {
		w.err = os.MkdirAll(filepath.Dir(file), 0o777)
	}
	if w.err != nil {
		return
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		w.outcomes = append(w.outcomes, Outcome{file, false})
		return
	} else if w.err = err; err != nil {
		return
	}
	_, err = out.Write(content)
	if w.err = errors.Join(err, out.Close()); w.err != nil {
		_ = os.Remove(file) // The next run would keep half a file.
		return
	}
	w.outcomes = append(w.outcomes, Outcome{file, true})
}
