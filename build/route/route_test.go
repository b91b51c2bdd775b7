package route

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/skillmanac/skillmanac/build/skill"
)

func TestPaths(t *testing.T) {
	var files skill.Tree
	tests := [][3]string{ // A file, its page and its download.
		{"a/b.py", "a/b.py.html", "a/b.py"},
		{"index", "2_index.html", "index.txt"},
		{"index.html", "index.html.html", "index.html.txt"},
		{"skill.md", "skill.md.html", "4_skill.md"},
		{".github/x.SVG", "_.github/x.SVG.html", "_.github/x.SVG.txt"},
		{"nul .md", "_nul .md.html", "_nul .md"},
		{"masse.md", "masse.md.html", "masse.md"},
		{"maße.md", "8_maße.md.html", "8_maße.md"},
	}
	for _, test := range tests {
		files = append(files, skill.File{Path: test[0]})
	}
	paths := Skill("s").Paths(files)
	for _, test := range tests {
		if want := (File{"skills/s/files/" + test[1], "skills/s/raw/" + test[2]}); paths[test[0]] != want {
			t.Errorf("the paths of %q = %v, want %v", test[0], paths[test[0]], want)
		}
	}
}

// FuzzRoutes takes names, one on each line, as a skill's files and versions and as tags.
func FuzzRoutes(f *testing.F) {
	f.Add("a.md\nA.md\na.md.html/b\nA/b\na/B\n1_a.md\nindex\nSKILL.md\nskill.md\npage\nPage")
	f.Add("caf\u00e9\ncafe\u0301\n.git/.x\ncon\nx.\nx./y \na#b?c%2F:d\\e\n\xff\n\xfe\nx.html\nx.html.txt\n1.0\n..")
	f.Add(strings.Repeat("长", 90) + ".svg\n" + strings.Repeat("folder/", 200) + "x")
	f.Fuzz(func(t *testing.T, lines string) {
		const s = Skill("s")
		routes := []string{Home, s.Page(), s.Files(), s.Main().Raw, Paged(Tags, 2)}
		var files skill.Tree
		for _, name := range slices.Compact(slices.Sorted(strings.SplitSeq(lines, "\n"))) {
			routes = append(routes, Tag(name), s.Release(name+"1"))
			if name != skill.MainFile && !slices.Contains(strings.Split(name, "/"), "") {
				files = append(files, skill.File{Path: name})
			}
		}
		for _, file := range s.Paths(files) {
			if routes = append(routes, file.Page, file.Raw); !slices.Contains(inertExtensions, strings.ToLower(path.Ext(file.Raw))) {
				t.Errorf("%q is not an inert name", file.Raw)
			}
		}
		claimed := map[string]string{}
		for i, route := range routes {
			wantPortable(t, OnDisk(route))
			wantUnclaimed(t, OnDisk(route), claimed)
			for _, other := range []string{routes[max(i-1, 0)], routes[i/2]} {
				from := url.URL{Scheme: "https", Host: "site.example", Path: "/base/" + other}
				if to, err := from.Parse(Relative(other, route)); err != nil || to.Path != "/base/"+route || to.Host != from.Host {
					t.Errorf("Relative(%q, %q) leads to %v, %v", other, route, to, err)
				}
			}
		}
	})
}

func wantPortable(t *testing.T, file string) {
	for segment := range strings.SplitSeq(file, "/") {
		if segment == "" || segment[0] == '.' || strings.TrimRight(segment, ". ") != segment || len(segment) > 255 ||
			len(file) > 900 || strings.ContainsAny(segment, "<>:\"\\|?*\x00") || isDeviceName(segment) {
			t.Errorf("%q has the segment %q, which is hidden or cannot be made everywhere", file, segment)
		}
	}
}

// wantUnclaimed claims a file and the folders above it. Only folders may be
// shared, and only in one spelling.
func wantUnclaimed(t *testing.T, file string, claimed map[string]string) {
	for name, isFile := file, true; name != "."; name, isFile = path.Dir(name), false {
		key, spelling := strings.ToLower(norm.NFC.String(name)), fmt.Sprint(name, " is a file: ", isFile)
		if earlier, taken := claimed[key]; taken && (isFile || earlier != spelling) {
			t.Errorf("%q clashes with %q", spelling, earlier)
		} else if taken {
			return
		}
		claimed[key] = spelling
	}
}
