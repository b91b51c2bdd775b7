package lint

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

func (c *checker) files() {
	c.fileNames()
	for _, f := range c.Files {
		if isLFSPointer(f.Data) {
			c.report("lfs-pointer", wholeFile(f.Path), "the file is a Git LFS pointer, not the content",
				`run "git lfs pull" before building, or set "lfs: true" on the checkout step`)
		}
		if f.IsMarkdown() || f.IsScript() && !text.IsBinary(f.Data) {
			c.encoding(f)
			c.hiddenCharacters(f)
		}
	}
}

func isLFSPointer(content []byte) bool {
	const maxPointerBytes = 1024
	return len(content) < maxPointerBytes && bytes.HasPrefix(content, []byte("version https://git-lfs.github.com/spec/"))
}

// fold maps the names that macOS takes for one to one string.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// fileNames checks each file and folder once, and indexes them by folded name.
func (c *checker) fileNames() {
	c.folded = make(map[string]string, len(c.Files))
	previous := ""
	for _, f := range c.Files {
		clashed := false
		for end := range len(f.Path) + 1 {
			// Files are sorted, so a folder was seen if the previous file lay in it.
			if end < len(f.Path) && (f.Path[end] != '/' || strings.HasPrefix(previous, f.Path[:end+1])) {
				continue
			}
			name := f.Path[:end]
			if other, taken := c.folded[fold(name)]; !taken {
				c.folded[fold(name)] = name
			} else if !clashed {
				clashed = true
				c.report("file-name-clash", wholeFile(f.Path),
					fmt.Sprintf("%s and %s are one name on macOS or Windows", text.Quote(name), text.Quote(other)), "rename one of them")
			}
			c.legalName(f, name)
		}
		previous = f.Path
	}
}

func (c *checker) legalName(f skill.File, name string) {
	fault := windowsFault(path.Base(name))
	if fault == "" {
		if base := path.Base(name); text.Visible(base) != base {
			c.report("hidden-character", wholeFile(f.Path), fmt.Sprintf("the name %s holds a hidden character", text.Quote(text.Visible(base))), "rename it")
		}
		return
	}
	if (skill.File{Path: name}).Escapes() {
		c.report("file-name-escapes", wholeFile(f.Path), fmt.Sprintf("on Windows, %s would be unpacked outside the skill's folder", text.Quote(name)), "rename it")
		return
	} else if clients.IsUnsafePath(name) {
		fault += c.drops(clients.UnsafePath)
	}
	c.report("file-name-illegal", wholeFile(f.Path), fmt.Sprintf("%s cannot exist on Windows: it %s", text.Quote(name), fault), "rename it")
}

func windowsFault(name string) string {
	if i := strings.IndexFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"\|?*`, r) }); i >= 0 {
		return fmt.Sprintf("holds %q", name[i:i+1])
	}
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	isPort := len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && stem[3] >= '1' && stem[3] <= '9'
	switch {
	case !utf8.ValidString(name):
		return "is not valid UTF-8"
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return "ends in a dot or a space"
	case isPort || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem):
		return "is the name of the device " + stem
	}
	return ""
}

func (c *checker) encoding(f skill.File) {
	const hint = "save the file as UTF-8"
	switch {
	case text.IsUTF16(f.Data) && f.Path == skill.MainFile:
		c.report("not-utf8", wholeSkill, "the file is UTF-16"+c.drops(clients.UTF16), hint)
	case text.IsUTF16(f.Data):
		c.report("not-utf8", wholeFile(f.Path), "the file is UTF-16", hint)
	case !utf8.Valid(f.Data):
		line := 1 + slices.IndexFunc(bytes.Split(f.Data, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
		c.report("not-utf8", place{f.Path, line}, "the file is not valid UTF-8, first on this line", hint)
	}
}

// hiddenCharacters reports the first in a file, and how many there are.
func (c *checker) hiddenCharacters(f skill.File) {
	content := c.text(f)
	count, firstAt := 0, 0
	for i := 0; i < len(content); i++ {
		if i += plainPrefix(content[i:]); i == len(content) || content[i] == '\n' || !utf8.RuneStart(content[i]) {
			continue
		}
		r, _ := utf8.DecodeRuneInString(content[i:])
		previous, _ := utf8.DecodeLastRuneInString(content[:i])
		if text.IsHidden(previous, r) && !isHarmless(r) {
			if count++; count == 1 {
				firstAt = i
			}
		}
	}
	if count == 0 {
		return
	}
	first, _ := utf8.DecodeRuneInString(content[firstAt:])
	message := fmt.Sprintf("the line holds the hidden character %U", first)
	if count > 1 {
		message += fmt.Sprintf(", the first of %d in the file", count)
	}
	c.report("hidden-character", place{f.Path, 1 + strings.Count(content[:firstAt], "\n")}, message,
		"remove it, or write it as an escape if a program needs it")
}

// plainPrefix returns how many bytes at the start of s are printable ASCII.
func plainPrefix(s string) int {
	for i := range len(s) {
		if s[i]-' ' >= 0x7F-' ' {
			return i
		}
	}
	return len(s)
}

// isHarmless reports whether a character that pages spell out is only old-fashioned white space.
func isHarmless(r rune) bool { return r == '\r' || r == '\f' }
