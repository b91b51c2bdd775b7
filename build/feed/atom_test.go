package feed

import (
	"encoding/xml"
	"net/url"
	"reflect"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/history"
)

func TestAtomHasWhatRFC4287Requires(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2025, 1, n, 12, 0, 0, 0, time.FixedZone("", 8*60*60)) }
	content, err := Feed{Title: "Ours", Language: "en", Self: "feed.xml", Page: "./", Entries: []Entry{
		{Stamp: history.Stamp{Commit: "b", Date: day(1), Author: "Ann", Subject: "<b>]]>&\x1b\uFFFF"}, Page: "b.html"},
		{Stamp: history.Stamp{Commit: "a", Date: day(2)}, Page: "a.html"}, // Commits need not be in order of date.
	}}.Atom()
	type element struct {
		ID      string     `xml:"http://www.w3.org/2005/Atom id"`
		Title   string     `xml:"title"`
		Updated string     `xml:"updated"`
		Author  string     `xml:"author>name"`
		Links   []atomLink `xml:"link"`
		Entries []element  `xml:"entry"`
	}
	var feed element
	if err != nil || xml.Unmarshal(content, &feed) != nil || len(feed.Entries) != 2 {
		t.Fatalf("Atom() = %s, %v", content, err)
	}
	ids := map[string]bool{}
	for i, want := range []element{
		{Title: "<b>]]>&<U+001B>\uFFFD", Updated: "2025-01-01T12:00:00+08:00", Author: "Ann", Links: []atomLink{{"alternate", "b.html"}}},
		{Title: "a", Updated: "2025-01-02T12:00:00+08:00", Author: "Ours", Links: []atomLink{{"alternate", "a.html"}}},
		{Title: "Ours", Updated: "2025-01-02T12:00:00+08:00", Links: []atomLink{{"self", "feed.xml"}, {"alternate", "./"}}},
	} {
		got := append(feed.Entries, feed)[i]
		if id, err := url.Parse(got.ID); err != nil || !id.IsAbs() || ids[got.ID] {
			t.Errorf("the id %q is not an absolute IRI of its own", got.ID)
		}
		if ids[got.ID], got.ID, got.Entries = true, "", nil; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
