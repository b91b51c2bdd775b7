package highlight

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// maxNameLength is the longest file name that file systems allow.
const maxNameLength = 255

// A language is one of chroma's lexers, made ready when it is first used.
type language struct {
	name  string // For display, and empty for plain text.
	stock chroma.Lexer
	lexer func() lexer
}

// An index finds languages as chroma's registry does, but with maps.
type index struct {
	labels map[string]*language // By lower-case name or alias.
	claims map[string]claim     // By file name, or by a pattern such as "*.go".
	globs  []claim              // The few patterns of any other shape.
}

// A claim is a language's file name pattern. Of two claims the lower rank wins.
type claim struct {
	glob     string
	rank     int
	language *language
}

var languages = sync.OnceValue(func() *index {
	x := &index{labels: map[string]*language{}, claims: map[string]claim{}}
	var all []*language
	for _, stock := range lexers.GlobalLexerRegistry.Lexers {
		l := &language{name: displayName(stock.Config().Name), stock: stock}
		l.lexer = sync.OnceValue(func() lexer { return x.adapt(stock) })
		all = append(all, l)
		for _, alias := range stock.Config().Aliases {
			x.labels[strings.ToLower(alias)] = l
		}
	}
	for _, l := range all {
		x.labels[strings.ToLower(l.stock.Config().Name)] = l
	}

	priority := func(l *language) float32 { return cmp.Or(l.stock.Config().Priority, 1) }
	slices.SortStableFunc(all, func(a, b *language) int { return cmp.Compare(priority(b), priority(a)) })
	// Beside a skill, a ".sig" file is a signature and not Standard ML.
	x.addClaims(x.labels["plaintext"], 0, []string{"*.sig"})
	for rank, l := range all {
		x.addClaims(l, rank, l.stock.Config().Filenames)
	}
	for rank, l := range all {
		x.addClaims(l, len(all)+rank, l.stock.Config().AliasFilenames)
	}
	return x
})

func displayName(name string) string {
	switch name {
	case "plaintext":
		return ""
	case "PHTML":
		return "PHP"
	case "react":
		return "JSX"
	}
	if name == strings.ToLower(name) {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// addClaims must be called in order of rank.
func (x *index) addClaims(l *language, rank int, globs []string) {
	for _, glob := range globs {
		if strings.ContainsAny(strings.TrimPrefix(glob, "*."), "*?[") {
			x.globs = append(x.globs, claim{glob, rank, l})
		} else if _, taken := x.claims[glob]; !taken {
			x.claims[glob] = claim{glob, rank, l}
		}
	}
}

// byLabel finds a language by its name, an alias, an extension or a file name.
// Like the other look-ups, it returns nil when there is none.
func (x *index) byLabel(label string) *language {
	if l := x.labels[strings.ToLower(label)]; l != nil || label == "" {
		return l
	}
	return cmp.Or(x.byFileName("file."+label), x.byFileName(label))
}

func (x *index) ofFile(file, code string) *language {
	name := path.Base(file)
	if l := cmp.Or(x.byFileName(name), x.byFileName(strings.ToLower(name))); l != nil {
		return l
	}
	switch extension := path.Ext(name); extension {
	case ".bak", ".dist", ".example", ".in", ".old", ".orig", ".sample", ".template":
		if l := x.byFileName(strings.TrimSuffix(name, extension)); l != nil {
			return l
		}
	}
	return x.byShebang(code)
}

func (x *index) byFileName(name string) *language {
	if len(name) > maxNameLength {
		return nil
	}
	best := x.claims[name]
	consider := func(c claim) {
		if c.language != nil && (best.language == nil || c.rank < best.rank) {
			best = c
		}
	}
	for i := range len(name) {
		if name[i] == '.' {
			consider(x.claims["*"+name[i:]])
		}
	}
	for _, c := range x.globs {
		// Chroma has checked that its patterns are well formed.
		if ok, _ := path.Match(c.glob, name); ok {
			consider(c)
		}
	}
	return best.language
}

func (x *index) byShebang(code string) *language {
	line, _, _ := strings.Cut(code[:min(len(code), maxNameLength)], "\n")
	command, ok := strings.CutPrefix(line, "#!")
	if !ok {
		return nil
	}
	for word := range strings.FieldsSeq(command) {
		program := strings.TrimRight(path.Base(word), "0123456789.")
		if program == "env" || strings.HasPrefix(word, "-") || strings.Contains(word, "=") {
			continue
		}
		switch program {
		case "node", "nodejs", "zx":
			program = "javascript"
		case "bun", "deno", "ts-node":
			program = "typescript"
		case "uv", "pypy":
			program = "python"
		case "ash", "dash":
			program = "sh"
		case "rscript", "Rscript":
			program = "r"
		}
		return x.labels[program]
	}
	return nil
}
