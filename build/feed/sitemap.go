package feed

import (
	"encoding/xml"
	"time"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/route"
)

// maxLocations is the protocol's limit on one sitemap.
const maxLocations = 50_000

// Sitemap lists the catalogue page and the skills' pages.
func Sitemap(baseURL string, entries []*catalogue.Entry) ([]byte, error) {
	type location struct {
		URL      string `xml:"loc"`
		Modified string `xml:"lastmod,omitempty"`
	}
	locations := []location{{URL: baseURL}}
	for _, e := range entries[:min(len(entries), maxLocations-1)] {
		page := location{URL: baseURL + route.URL(e.Route().Page())}
		if !e.Updated.IsZero() {
			page.Modified = e.Updated.Format(time.RFC3339)
		}
		locations = append(locations, page)
	}
	return document(struct {
		XMLName   xml.Name   `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		Locations []location `xml:"url"`
	}{Locations: locations})
}
