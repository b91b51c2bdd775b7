package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// sample is the sample catalogue.
const sample = "../../content"

// subPath is where serveSite puts a site, as GitHub Pages would.
const subPath = "/team/skills/"

// buildSite builds dir, which must have no errors, and returns the site's folder.
func buildSite(t testing.TB, dir string, flags ...string) (out string) {
	t.Helper()
	out = filepath.Join(t.TempDir(), "site")
	succeed(t, command(t, "", append([]string{"build", dir, "-o", out}, flags...)...))
	return out
}

// serveSite serves a folder on loopback under subPath, and returns its address.
// Like a static host, it lists no folders and does not redirect index.html.
func serveSite(t testing.TB, out string) (baseURL string) {
	server := httptest.NewServer(http.StripPrefix(subPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		content, err := fs.ReadFile(os.DirFS(out), name)
		if err != nil {
			content, _ = os.ReadFile(filepath.Join(out, "404.html"))
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.WriteHeader(http.StatusNotFound)
			_, _ = w.Write(content)
			return
		}
		info, _ := fs.Stat(os.DirFS(out), name)
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, name, info.ModTime(), bytes.NewReader(content))
	})))
	t.Cleanup(server.Close)
	return server.URL + subPath
}

// readTree returns the content of every file below dir, by its path with slashes.
func readTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	return readFS(t, os.DirFS(dir))
}

func readFS(t testing.TB, fsys fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func unzip(t testing.TB, archive string) map[string]string {
	t.Helper()
	reader, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	return readFS(t, reader)
}

// wantSameTree reports the first few files in which two trees differ.
func wantSameTree(t interface {
	Helper()
	Fatalf(string, ...any)
}, got, want map[string]string) {
	t.Helper()
	var different []string
	for name, content := range want {
		if have, found := got[name]; !found || have != content {
			different = append(different, name)
		}
	}
	for name := range got {
		if _, wanted := want[name]; !wanted {
			different = append(different, name+" (unwanted)")
		}
	}
	if len(different) > 0 {
		t.Fatalf("%d files differ, such as %q", len(different), different[:min(len(different), 5)])
	}
}

// published is a built site.
type published struct {
	t      testing.TB
	files  map[string]string
	Skills []catalogEntry
}

type catalogEntry struct {
	ID, Name, Description, Version, Path, Page, Changelog string
	Tags, Triggers                                        []string
	NotFor                                                []string `json:"not_for"`
	Zip, Bundle                                           catalogZip
	Files                                                 []struct{ Path, Page, Raw string }
	Releases                                              []struct {
		Version, Date, Commit, Install string
		Zip                            catalogZip
	}
}

type catalogZip struct {
	URL, SHA256 string
	Size        int
}

func openSite(t testing.TB, out string) published {
	t.Helper()
	site := published{t: t, files: readTree(t, out)}
	if err := json.Unmarshal([]byte(site.files["catalog.json"]), &site); err != nil {
		t.Fatalf("read catalog.json: %v", err)
	}
	return site
}

func (p published) ids() (ids []string) {
	for _, s := range p.Skills {
		ids = append(ids, s.ID)
	}
	return ids
}

func (p published) skill(id string) catalogEntry {
	p.t.Helper()
	for _, s := range p.Skills {
		if s.ID == id {
			return s
		}
	}
	p.t.Fatalf("the site has %q, and no %q", p.ids(), id)
	return catalogEntry{}
}

// get returns the file at a URL relative to the site's root.
func (p published) get(address string) string {
	p.t.Helper()
	name, _ := url.PathUnescape(address)
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	content, found := p.files[name]
	if !found {
		p.t.Fatalf("the site has no %q", name)
	}
	return content
}

// holders returns the files, and the files in archives, whose name or content has s.
func (p published) holders(s string) (names []string) {
	p.t.Helper()
	for name, content := range p.files {
		if strings.Contains(name+content, s) {
			names = append(names, name)
		} else if strings.HasSuffix(name, ".zip") || strings.HasSuffix(name, ".skill") {
			for inner, content := range unzip(p.t, content) {
				if strings.Contains(inner+content, s) {
					names = append(names, name+"!"+inner)
				}
			}
		}
	}
	return names
}

func (p published) wantNowhere(texts ...string) {
	p.t.Helper()
	for _, s := range texts {
		if names := p.holders(s); names != nil {
			p.t.Errorf("%q is in %q, want it nowhere", s, names)
		}
	}
}

// httpGet returns the status and body at an address.
func httpGet(t testing.TB, address string) (int, string) {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(body)
}
