package route

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/skillmanac/skillmanac/build/skill"
)

// File is where one of a skill's files is shown and where its bytes are served.
type File struct {
	Page string
	Raw  string
}

// inertExtensions are the types that no host serves as something a browser
// runs. Hosts know hundreds of XML types and sniff files with no extension, so
// every other file is served as ".txt".
var inertExtensions = strings.Fields(`
	.md .txt .csv .tsv .json .jsonl .yaml .yml .toml .ini .py .sh .go .rs .java .c .h .cpp .sql .ipynb
	.png .jpg .jpeg .gif .webp .avif .ico .bmp .mp3 .wav .mp4 .webm .ttf .otf .woff .woff2
	.pdf .docx .xlsx .pptx .zip .gz .tgz .tar .bin`)

// Main returns where SKILL.md is. The skill's overview is its page.
func (s Skill) Main() File { return File{Page: s.Page(), Raw: s.Page() + "raw/" + skill.MainFile} }

// Paths returns the page and the raw download of each file, by its path in the skill.
func (s Skill) Paths(files skill.Tree) map[string]File {
	pages, raws := newFolder(s.Files()), newFolder(s.Page()+"raw/")
	pages.claim("index.html")
	raws.claim(skill.MainFile)
	paths := make(map[string]File, len(files))
	for _, f := range files {
		if f.Path == skill.MainFile {
			paths[f.Path] = s.Main()
			continue
		}
		rawSuffix := ".txt"
		if slices.Contains(inertExtensions, strings.ToLower(path.Ext(f.Path))) && path.Ext(f.Path) != path.Base(f.Path) {
			rawSuffix = ""
		}
		paths[f.Path] = File{Page: pages.place(f.Path, ".html"), Raw: raws.place(f.Path, rawSuffix)}
	}
	return paths
}

// folder hands out names that differ even where case and Unicode form do not count.
type folder struct {
	path     string
	taken    map[string]bool
	children map[string]*folder
}

func newFolder(path string) *folder {
	return &folder{path: path, taken: map[string]bool{}, children: map[string]*folder{}}
}

// maxFolderPath keeps a site's paths within what file systems allow, however
// deep an author nests folders: deeper files are placed side by side.
const maxFolderPath = 400

func (f *folder) place(name, suffix string) string {
	first, rest, nested := strings.Cut(name, "/")
	if !nested || len(f.path) > maxFolderPath {
		return f.path + f.claim(safeSegment(name)+suffix)
	}
	if f.children[first] == nil {
		f.children[first] = newFolder(f.path + f.claim(safeSegment(first)) + "/")
	}
	return f.children[first].place(rest, suffix)
}

func (f *folder) claim(name string) string {
	unique, key := name, caseless(name)
	for n := len(f.taken); f.taken[key]; n++ {
		unique = strconv.Itoa(n) + "_" + name
		key = caseless(unique)
	}
	f.taken[key] = true
	return unique
}

// caseless is equal for two names that Windows, which compares them in upper
// case, or macOS, which folds them, may take for one.
func caseless(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(name)
	}
	return norm.NFD.String(cases.Fold().String(strings.ToUpper(norm.NFD.String(name))))
}

// safeSegment returns a name that Windows can create and that hosts do not hide.
func safeSegment(name string) string {
	const maxBytes = 200
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) || !unicode.IsGraphic(r) || r == unicode.ReplacementChar {
			return '_'
		}
		return r
	}, name)
	if len(name) > maxBytes {
		name = strings.ToValidUTF8(name[len(name)-maxBytes:], "")
	}
	if strings.HasPrefix(name, ".") || isDeviceName(name) {
		name = "_" + name
	}
	if strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") {
		name += "_"
	}
	return name
}

func isDeviceName(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	if stem = strings.TrimRight(stem, " "); len(stem) == 4 && stem[3] >= '0' && stem[3] <= '9' {
		return stem[:3] == "com" || stem[:3] == "lpt"
	}
	return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul"
}
