package highlight

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"

	"github.com/skillmanac/skillmanac/build/text"
)

var corpus = flag.String("corpus", "testdata", "a folder whose files and fences are compared with stock chroma, and benchmarked")

// A sample is a file, or a fenced block if it has a label.
type sample struct{ path, label, code string }

func (s sample) language() *language {
	if s.label != "" {
		return languages().byLabel(s.label)
	}
	return languages().ofFile(s.path, s.code)
}

// samples returns the corpus's text files and the fences in its Markdown.
func samples(t testing.TB) (all []sample) {
	t.Helper()
	err := filepath.WalkDir(*corpus, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || len(data) > MaxSize || text.IsBinary(data) {
			return err
		}
		file := sample{path: filepath.ToSlash(path), code: text.Decode(data)}
		all = append(all, file)
		if strings.HasSuffix(path, ".md") {
			all = append(all, fences(file)...)
		}
		return nil
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("read %s: %d samples, error %v", *corpus, len(all), err)
	}
	return all
}

func fences(file sample) (blocks []sample) {
	var fence, label string
	var code strings.Builder
	for line := range strings.Lines(file.code) {
		trimmed := strings.TrimSpace(line)
		info := strings.TrimLeft(trimmed, "`")
		switch {
		case fence == "" && strings.HasPrefix(trimmed, "```"):
			fence = strings.TrimSuffix(trimmed, info)
			label, _, _ = strings.Cut(strings.TrimSpace(info), " ")
			code.Reset()
		case fence != "" && info == "" && strings.HasPrefix(trimmed, fence):
			if fence = ""; label != "" {
				blocks = append(blocks, sample{file.path, label, code.String()})
			}
		default:
			code.WriteString(line)
		}
	}
	return blocks
}

// joined merges neighbours of one kind and drops empty tokens, and also a line
// end that a lexer added to the code.
func joined(tokens []chroma.Token, code string) (out []chroma.Token) {
	for len(tokens) > 0 {
		var value strings.Builder
		kind := tokens[0].Type
		for len(tokens) > 0 && (tokens[0].Type == kind || tokens[0].Value == "") {
			value.WriteString(tokens[0].Value)
			tokens = tokens[1:]
		}
		out = append(out, chroma.Token{Type: kind, Value: value.String()})
	}
	if n := len(out); n > 0 && !strings.HasSuffix(code, "\n") {
		out[n-1].Value = strings.TrimSuffix(out[n-1].Value, "\n")
	}
	return slices.DeleteFunc(out, func(t chroma.Token) bool { return t.Value == "" })
}

// difference describes the first token at which we part from stock chroma.
func difference(l *language, code string) string {
	var s scanner
	var got []chroma.Token
	padded := code + "\n"
	for _, t := range s.scan(l, code) {
		got = append(got, chroma.Token{Type: t.kind, Value: padded[t.start:t.end]})
	}
	if s.matcher.Exhausted() {
		return "the budget ran out"
	}
	want, err := chroma.Tokenise(l.stock, &chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return err.Error()
	}
	got, want = append(joined(got, code), chroma.EOF), append(joined(want, code), chroma.EOF)
	for i := range want {
		if got[i] != want[i] {
			return fmt.Sprintf("token %d = %v %.80q, want %v %.80q", i, got[i].Type, got[i].Value, want[i].Type, want[i].Value)
		}
	}
	return ""
}

func TestTokensEqualStockChroma(t *testing.T) {
	seen := map[[2]string]bool{}
	size := 0
	for _, s := range samples(t) {
		l := s.language()
		if l == nil || !withinLimits(s.code) || seen[[2]string{l.name, s.code}] {
			continue
		}
		seen[[2]string{l.name, s.code}] = true
		size += len(s.code)
		if diff := difference(l, s.code); diff != "" {
			t.Errorf("%s (%s, fence %q, %d bytes): %s", s.path, l.name, s.label, len(s.code), diff)
		}
	}
	t.Logf("compared %d distinct samples of %d bytes", len(seen), size)
}

// BenchmarkCorpus highlights as a build does. With -benchtime=1x and no tests
// before it, the time of the first part includes compiling its lexers.
func BenchmarkCorpus(b *testing.B) {
	var code, markdown []sample
	for _, s := range samples(b) {
		if s.label == "" && strings.HasSuffix(s.path, ".md") {
			markdown = append(markdown, s)
		} else {
			code = append(code, s)
		}
	}
	b.Run("files and fences", func(b *testing.B) { benchmark(b, code) })
	b.Run("Markdown source", func(b *testing.B) { benchmark(b, markdown) })
}

func benchmark(b *testing.B, all []sample) {
	var html []byte
	for b.Loop() {
		size := 0
		for _, s := range all {
			if size += len(s.code); s.label != "" {
				html = AppendBlock(html[:0], s.label, s.code)
			} else {
				html = AppendFile(html[:0], s.path, s.code)
			}
		}
		b.SetBytes(int64(size))
	}
}
