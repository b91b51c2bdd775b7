// Package forge links to a repository's pages on GitHub, GitLab and their kin.
// A link never holds the credentials of the remote URL that it came from.
package forge

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/skillmanac/skillmanac/build/route"
)

// Forge is a repository on the web. The zero Forge is unknown, and all of its
// links are "".
type Forge struct {
	URL    string // The repository's home page.
	Branch string
	Prefix string // The catalogue's folder within the repository: "" or ending in "/".
	Kind   string // A key of layouts.
}

// layouts gives the path before a commit, before a file and before a file's editor.
var layouts = map[string]struct{ commit, source, edit string }{
	"github":    {"/commit/", "/blob/", "/edit/"},
	"gitee":     {"/commit/", "/blob/", "/edit/"},
	"gitlab":    {"/-/commit/", "/-/blob/", "/-/edit/"},
	"gitea":     {"/commit/", "/src/branch/", "/_edit/"},
	"codeberg":  {"/commit/", "/src/branch/", "/_edit/"},
	"forgejo":   {"/commit/", "/src/branch/", "/_edit/"},
	"bitbucket": {"/commits/", "/src/", "/src/"},
}

// New recognises a forge by the host in a remote URL, in any form that git
// accepts. An unknown host is taken to be of the kind fallback, if that is not "".
func New(remote, fallback, branch, prefix string) Forge {
	if host, repository, found := strings.Cut(remote, ":"); found && !strings.HasPrefix(repository, "//") {
		remote = "ssh://" + host + "/" + strings.TrimPrefix(repository, "/")
	}
	parsed, err := url.Parse(remote)
	// An "@" after the host is the end of a password that held "/", "?" or "#".
	if err != nil || parsed.Hostname() == "" || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") {
		return Forge{}
	}
	web := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: strings.TrimSuffix(strings.TrimRight(parsed.Path, "/"), ".git")}
	if web.Scheme != "http" && web.Scheme != "https" {
		web.Scheme, web.Host = "https", webHost(parsed.Hostname())
	}
	kind := fallback
	for name := range strings.SplitSeq(strings.ToLower(web.Hostname()), ".") {
		if _, known := layouts[name]; known {
			kind = name
		}
	}
	if _, err := url.Parse(web.String()); err != nil || kind == "" || web.Hostname() == "" || strings.Count(web.Path, "/") < 2 {
		return Forge{}
	}
	return Forge{URL: web.String(), Branch: cmp.Or(branch, "HEAD"), Prefix: prefix, Kind: kind}
}

// webHost returns the site behind the host of an SSH remote. People with two
// accounts give it an alias such as "github.com-work".
func webHost(host string) string {
	host = strings.TrimPrefix(strings.TrimPrefix(host, "altssh."), "ssh.")
	if name, alias, found := strings.Cut(host, ".com"); found && strings.IndexAny(alias, "-_") == 0 && !strings.Contains(alias, ".") {
		return name + ".com"
	}
	return host
}

// Repository returns the repository's path on the forge, such as "owner/name".
func (f Forge) Repository() string {
	_, hostAndPath, _ := strings.Cut(f.URL, "://")
	_, repository, _ := strings.Cut(hostAndPath, "/")
	return repository
}

// Commit returns the page of a commit.
func (f Forge) Commit(hash string) string {
	if f.URL == "" || hash == "" {
		return ""
	}
	return f.URL + layouts[f.Kind].commit + hash
}

// Source returns the page of a file or folder, named relative to the catalogue's folder.
func (f Forge) Source(name string) string { return f.file(layouts[f.Kind].source, name) }

// Edit returns the editor for a file, named relative to the catalogue's folder.
func (f Forge) Edit(name string) string { return f.file(layouts[f.Kind].edit, name) }

func (f Forge) file(action, name string) string {
	name = path.Join(f.Prefix, name)
	if f.URL == "" || name == ".." || strings.HasPrefix(name, "../") {
		return ""
	}
	return f.URL + action + route.URL(path.Join(f.Branch, name))
}
