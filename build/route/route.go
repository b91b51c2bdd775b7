// Package route decides every path in a site. A path is relative to the site's
// root and unescaped; one that is empty or ends in "/" is a folder whose page is
// index.html. No segment but .well-known starts with a dot, and no two paths
// clash on a file system that ignores case.
package route

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/skillmanac/skillmanac/build/skill"
)

// The paths that every site has.
const (
	Home        = ""
	Changes     = "changes/"
	Health      = "health/"
	Tags        = "tags/"
	NotFound    = "404.html"
	Assets      = "assets/"
	Search      = "search/"
	SearchIndex = Search + "index.json" // The one file of the index whose name has no hash.
	Catalog     = "catalog.json"
	Marketplace = "marketplace.json"
	LLMs        = "llms.txt"
	Sitemap     = "sitemap.xml"
	Feed        = "feed.xml"
	Skills      = "skills/"
	Downloads   = "downloads/"
)

// Discovery returns the index that `npx skills add` reads for a page's URL.
func Discovery(page string) string { return page + ".well-known/agent-skills/index.json" }

// Paged returns page n, counted from 1, of the listing that starts at first.
func Paged(first string, n int) string {
	if n == 1 {
		return first
	}
	return first + "page/" + strconv.Itoa(n) + "/"
}

// Group returns the listing of a group.
func Group(name string) string { return "groups/" + label(name) + "/" }

// Tag returns the listing of a tag.
func Tag(name string) string { return Tags + label(name) + "/" }

// Collection returns the folder that holds the archive of a group, or of the
// whole catalogue for "".
func Collection(group string) string {
	if group == "" {
		return Downloads + "all/"
	}
	return Downloads + "group-" + label(group) + "/"
}

// label makes a path segment that no other name shares. It is never "page",
// which listings use.
func label(name string) string {
	if skill.IsPortableName(name) && name != "page" && !isDeviceName(name) {
		return name
	}
	return strings.TrimPrefix(skill.Slug(name)+"_"+skill.ShortHash(name), "_")
}

// Hashed returns a file name that carries a hash of the file's content.
func Hashed(stem, sha256, extension string) string { return stem + "-" + sha256[:12] + extension }

// Skill is a skill's id, and gives the paths of its pages. All lie below Page.
type Skill string

// Page returns the skill's overview.
func (s Skill) Page() string { return Skills + safeSegment(string(s)) + "/" }

// Files returns the skill's file tree.
func (s Skill) Files() string { return s.Page() + "files/" }

// Folder returns the id that a folder of the skill has on the page of its Files.
func Folder(name string) string { return "sm-" + skill.ShortHash(name) }

// Examples returns the skill's examples.
func (s Skill) Examples() string { return s.Page() + "examples/" }

// Changelog returns the skill's timeline.
func (s Skill) Changelog() string { return s.Page() + "changelog/" }

// Feed returns the skill's Atom feed.
func (s Skill) Feed() string { return s.Changelog() + Feed }

// Revision returns the review of a commit, or of uncommitted changes for "".
func (s Skill) Revision(commit string) string {
	if commit == "" {
		return s.Changelog() + "unreleased.html"
	}
	return s.Changelog() + commit[:12] + ".html"
}

// Release returns the URL to give `npx skills add` for the release with the
// given label. It holds a discovery index and no page.
func (s Skill) Release(name string) string {
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "" || len(name) > 64 || safeSegment(name) != name {
		name = label(name)
	}
	return s.Page() + "releases/" + name + "/"
}

// OnDisk returns the file that a static host serves for a path.
func OnDisk(path string) string {
	if path == "" || strings.HasSuffix(path, "/") {
		return path + "index.html"
	}
	return path
}

// URL escapes a path, leaving it relative to the site's root.
func URL(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}

// Relative returns the escaped URL by which the page or file at from links to to.
func Relative(from, to string) string {
	shared := 0
	for i := 0; i < len(from) && i < len(to) && from[i] == to[i]; i++ {
		if from[i] == '/' {
			shared = i + 1
		}
	}
	if link := strings.Repeat("../", strings.Count(from[shared:], "/")) + URL(to[shared:]); link != "" {
		return link
	}
	return "./"
}
