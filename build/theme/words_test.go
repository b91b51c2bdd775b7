package theme

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// TestChineseHasExactlyTheWordsInUse reads the templates and the code for what they say.
func TestChineseHasExactlyTheWordsInUse(t *testing.T) {
	chinese, err := newWords("zh")
	if err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{}
	for pattern, saying := range map[string]string{
		"../../templates/*.html": `\{\{t "([^"]+)"`,
		"../site/*.go":           `(?:\.T\(|"%d [^"]+", )"([^"]*[A-Za-z]{2}[^"]*)"`,
		"../review/notes.go":     `"([A-Z][^"]+)"`,
	} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			source, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range regexp.MustCompile(saying).FindAllSubmatch(source, -1) {
				used[string(match[1])] = true
			}
		}
	}
	verbs := regexp.MustCompile(`%[.\d]*[a-z%]`)
	for english := range used {
		if translated := chinese.translations[english]; translated == "" || !slices.Equal(verbs.FindAllString(english, -1), verbs.FindAllString(translated, -1)) {
			t.Errorf("%q is translated as %q", english, translated)
		}
	}
	for english := range chinese.translations {
		if !used[english] {
			t.Errorf("nothing says %q", english)
		}
	}
}

func TestCountsAndSizes(t *testing.T) {
	english, _ := newWords("en")
	chinese, _ := newWords("zh")
	got := []string{
		english.N(1, "%d file", "%d files"), english.N(1200, "%d file", "%d files"), chinese.N(1, "%d file", "%d files"),
		english.Size(999), english.Size(1550), english.Size(999_999),
	}
	if want := []string{"1 file", "1,200 files", "1 个文件", "999 B", "1.6 KB", "1.0 MB"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
