package highlight

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Compiling panics on a construct that we lack, so this guards an upgrade of chroma.
func TestEveryTableCompiles(t *testing.T) {
	for _, stock := range lexers.GlobalLexerRegistry.Lexers {
		languages().adapt(stock)
		for _, table := range tables(stock) {
			for name, st := range newGrammar(languages(), table).states {
				if st.compile(); st.next == nil {
					t.Errorf("state %s of %s has no table", name, table)
				}
			}
		}
	}
}

// tables returns the rule tables that a lexer is made of, unless it is Raku's.
func tables(stock chroma.Lexer) (all []*chroma.RegexLexer) {
	if table, ok := stock.(*chroma.RegexLexer); ok && table.Config().Name != "Raku" {
		return append(all, table)
	}
	for part := range reflect.TypeOf(stock).Elem().Fields() {
		if part.Type == reflect.TypeFor[chroma.Lexer]() {
			all = append(all, tables(field[chroma.Lexer](stock, part.Name))...)
		}
	}
	return all
}

// Chroma's module holds a sample of most languages, named after its lexer.
func TestChromasOwnSamples(t *testing.T) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/alecthomas/chroma/v2").Output()
	if err != nil {
		t.Fatalf("find chroma's module: %v", err)
	}
	testdata := filepath.Join(strings.TrimSpace(string(dir)), "lexers", "testdata")
	alone, _ := filepath.Glob(filepath.Join(testdata, "*.actual"))
	grouped, _ := filepath.Glob(filepath.Join(testdata, "*", "*.actual"))
	compared := 0
	for _, file := range append(alone, grouped...) {
		label, _, _ := strings.Cut(strings.TrimSuffix(filepath.ToSlash(file[len(testdata)+1:]), ".actual"), "/")
		l := languages().byLabel(label)
		if l == nil || l.name == "Raku" {
			continue
		}
		code, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		compared++
		if diff := difference(l, string(code)); diff != "" {
			t.Errorf("%s: %s", file[len(testdata)+1:], diff)
		}
	}
	if compared < 200 {
		t.Errorf("compared %d samples, want at least 200", compared)
	}
}
