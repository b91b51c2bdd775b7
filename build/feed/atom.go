// Package feed writes what readers and crawlers fetch: Atom feeds, the sitemap
// and llms.txt. Authors' text is plain text in all of them.
package feed

import (
	"cmp"
	"encoding/xml"
	"time"

	"github.com/google/uuid"

	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/text"
)

// MaxEntries is how many of the latest commits a feed holds.
const MaxEntries = 50

// Feed is a list of commits. Its links may be relative to the feed itself.
type Feed struct {
	Scope           string // Sets the feed's ids apart from every other's, and stays the same between builds.
	Title, Language string
	Self, Page      string
	Entries         []Entry // Newest first; at least one.
}

// Entry is a commit in a feed.
type Entry struct {
	history.Stamp
	Summary, Page string
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID      string   `xml:"id"`
	Title   string   `xml:"title"`
	Updated string   `xml:"updated"`
	Author  string   `xml:"author>name"`
	Link    atomLink `xml:"link"`
	Summary string   `xml:"summary,omitempty"`
}

// Atom returns the feed in the format of RFC 4287.
func (f Feed) Atom() ([]byte, error) {
	id := func(commit string) string { return uuid.NewSHA1(uuid.NameSpaceURL, []byte(f.Scope+"#"+commit)).URN() }
	var entries []atomEntry
	var updated time.Time
	for _, e := range f.Entries {
		if e.Date.After(updated) {
			updated = e.Date
		}
		entries = append(entries, atomEntry{
			ID: id(e.Commit), Title: text.Visible(cmp.Or(e.Subject, e.Commit)), Updated: e.Date.Format(time.RFC3339),
			Author: text.Visible(cmp.Or(e.Author, f.Title)), Link: atomLink{"alternate", e.Page}, Summary: text.Visible(e.Summary),
		})
	}
	return document(struct {
		XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		Language string      `xml:"xml:lang,attr"`
		ID       string      `xml:"id"`
		Title    string      `xml:"title"`
		Updated  string      `xml:"updated"`
		Links    []atomLink  `xml:"link"`
		Entries  []atomEntry `xml:"entry"`
	}{
		Language: f.Language, ID: id(""), Title: text.Visible(f.Title), Updated: updated.Format(time.RFC3339),
		Links: []atomLink{{"self", f.Self}, {"alternate", f.Page}}, Entries: entries,
	})
}

func document(root any) ([]byte, error) {
	content, err := xml.Marshal(root)
	return append([]byte(xml.Header), content...), err
}
