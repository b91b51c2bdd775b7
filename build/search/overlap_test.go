package search

import (
	"reflect"
	"slices"
	"testing"
)

func overlapsOf(t *testing.T, sources ...source) Overlap {
	return Overlaps(documentsOf(analyserOf(t, ""), append(office(), sources...)...))
}

func TestConflicts(t *testing.T) {
	const (
		brews   = "Brews pour-over coffee with a gooseneck kettle, a burr grinder and paper filters"
		rival   = `Studies rival firms. Use when the user says "competitor analysis", "market map" or "track rivals".`
		pattern = "Uploads, lists and deletes blobs, containers and snapshots in cloud storage with the official "
	)
	for _, test := range []struct {
		name    string
		sources []source
		want    []Conflict
	}{
		{"unrelated skills", nil, nil},
		{
			"two triggers in common",
			[]source{described("b", rival), described("a", `Profiles rival firms. Triggers: Competitor Analysis, market map.`)},
			[]Conflict{{"a", "b", []string{"Competitor Analysis", "market map"}}},
		},
		{
			"Chinese triggers in common",
			[]source{described("a", "记录会议。触发词：会议纪要、整理录音"), described("b", "转写会议。触发词：“整理录音”、“会议纪要”")},
			[]Conflict{{"a", "b", []string{"会议纪要", "整理录音"}}},
		},
		{"one trigger in common", []source{described("a", rival), described("b", `Profiles rival firms. Use for "market map".`)}, nil},
		{"triggers that one excludes", []source{described("a", rival), described("b", `Sues rival firms. Not for "competitor analysis" or "market map".`)}, nil},
		{"a copy", []source{described("coffee", brews), described("barista", brews+".")}, []Conflict{{"barista", "coffee", nil}}},
		{"a variant", []source{described("coffee", brews), described("coffee-new", brews+" slowly")}, []Conflict{{"coffee", "coffee-new", nil}}},
		{"a variant that says how it differs", []source{described("coffee", brews), described("coffee-iced", brews+", iced")}, nil},
		{"one for each language", []source{described("blobs-py", pattern+"Python kit"), described("blobs-rs", pattern+"Rust kit")}, nil},
		{"a deprecated copy", []source{described("a", brews).with("deprecated: true"), described("b", brews), described("c", brews).with("deprecated: true")}, nil},
		{"three copies", []source{described("a1", brews), described("a2", brews), described("a3", brews)}, []Conflict{{"a1", "a2", nil}, {"a1", "a3", nil}}},
	} {
		if got := overlapsOf(t, test.sources...).Conflicts; !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: Conflicts = %+v, want %+v", test.name, got, test.want)
		}
	}
}

func TestSimilar(t *testing.T) {
	similar := overlapsOf(t, described("pdf-old", "Fills in PDF forms.").with("deprecated: true")).Similar
	for id, want := range map[string][]string{"pdf": {"pdf-forms"}, "pdf-old": {"pdf-forms", "pdf"}, "tea": nil} {
		if got := similar[id]; !slices.Equal(got, want) {
			t.Errorf("Similar[%s] = %q, want %q", id, got, want)
		}
	}
}

func TestOverlapsIgnoreOrder(t *testing.T) {
	documents := documentsOf(analyserOf(t, ""), invented(200)...)
	want := Overlaps(documents)
	slices.Reverse(documents)
	if got := Overlaps(documents); !reflect.DeepEqual(got, want) || len(got.Similar) == 0 {
		t.Errorf("Overlaps differ with the order of the documents, or found none of %d similar", len(documents))
	}
}
