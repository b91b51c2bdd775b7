package search

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestSameSkillsGiveSameFiles(t *testing.T) {
	sources := append(invented(100), office()...)
	first, second := analyserOf(t, ""), analyserOf(t, "")
	want := first.Build(documentsOf(first, sources...))

	slices.Reverse(sources)
	documents := make([]Document, len(sources))
	var workers sync.WaitGroup
	for i, s := range sources {
		workers.Go(func() { documents[i] = s.document(second) })
	}
	workers.Wait()
	if got := second.Build(documents); !reflect.DeepEqual(got, want) {
		t.Error("the files depend on the order in which the skills are analysed or given")
	}
}

func TestAFileThatChangesGetsANewName(t *testing.T) {
	a, sources := analyserOf(t, ""), invented(300)
	before := map[string][]byte{}
	for _, f := range a.Build(documentsOf(a, sources...)).Files {
		before[f.Name] = f.Data
	}
	sources[7] = described(sources[7].name, "Something quite new.").withBody(sources[7].body)
	kept, renamed := 0, 0
	for _, f := range a.Build(documentsOf(a, sources...)).Files {
		old, found := before[f.Name]
		if !found {
			renamed++
			continue
		}
		kept++
		if isSame := bytes.Equal(old, f.Data); isSame == (f.Name == manifestFile) {
			t.Errorf("%s keeps its name, and its content is the same: %v", f.Name, isSame)
		}
	}
	if renamed == 0 || renamed > kept {
		t.Errorf("an edit renamed %d files and kept %d, want a few renamed", renamed, kept)
	}
}

// A word is found whichever side of a cut between shards it and its stem fall on.
func TestEveryWordFindsItsSkill(t *testing.T) {
	a, sources := analyserOf(t, ""), invented(300)
	r := a.Build(documentsOf(a, sources...)).Reader()
	if len(r.shards) < 20 {
		t.Fatalf("the index has %d shards, too few for this test", len(r.shards))
	}
	slices.SortFunc(sources, func(a, b source) int { return strings.Compare(a.name, b.name) })
	for number, s := range sources {
		for word := range words(s.body) {
			if !r.stop[word] && !slices.Contains(r.holders(word), number) {
				t.Fatalf("%q does not lead to %s", word, s.name)
			}
		}
	}
}

func TestDigits(t *testing.T) {
	want := []int{0, 1, base - 1, base, base*base - 1, base * base, 1 << 30}
	var digits []byte
	for _, n := range want {
		digits = appendDigits(digits, n)
	}
	if got := readDigits(unmarshal[string]([]byte(`"` + string(digits) + `"`))); !slices.Equal(got, want) {
		t.Errorf("readDigits(%q) = %v, want %v", digits, got, want)
	}
}

func TestCardsAreBounded(t *testing.T) {
	var long strings.Builder
	for i := range 200 {
		fmt.Fprintf(&long, "Use when %d %s. Not for %[1]d %[2]s. ", i, strings.Repeat("word ", 40))
	}
	a := analyserOf(t, "")
	d := described(strings.Repeat("n", 5000), long.String()).document(a)
	d.ID, d.Page = "long", "skills/long/"
	if size := len(marshal(newCard(&d))); size > MaxCardName+MaxCardReasons+MaxCardNotFor+500 {
		t.Errorf("the card has %d bytes", size)
	}
}
