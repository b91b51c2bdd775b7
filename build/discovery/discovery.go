// Package discovery writes the JSON files that programs read: the indexes of
// `npx skills`, Claude Code's marketplace and catalog.json. An entry that its
// reader would drop or refuse is never listed.
package discovery

import (
	"bytes"
	"encoding/json"
	"unicode/utf16"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
)

const schema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"

// Offer is an archive that an index lists.
type Offer struct {
	ID          string
	Description string
	Zip         archive.Download
}

// Index returns the discovery index for the page at the given route. Its URLs
// are relative, because a leading slash would lose the site's sub-path.
func Index(page string, offers ...Offer) ([]byte, error) {
	type entry struct {
		Name        string `json:"name"`
		Type        string `json:"type"`
		Description string `json:"description"`
		URL         string `json:"url"`
		Digest      string `json:"digest"`
	}
	entries := make([]entry, len(offers))
	for i, offer := range offers {
		entries[i] = entry{
			Name: offer.ID, Type: "archive", Description: fit(offer.Description),
			URL: route.Relative(route.Discovery(page), offer.Zip.Path), Digest: "sha256:" + offer.Zip.SHA256,
		}
	}
	return encode(map[string]any{"$schema": schema, "skills": entries})
}

// fit shortens a description to the installer's limit, which is in UTF-16 units.
// The installer prints it, so it must not be able to control a terminal either.
func fit(description string) string {
	description = text.Visible(description)
	units, characters := 0, 0
	for _, r := range description {
		if units += utf16.RuneLen(r); units > clients.MaxDescriptionLength {
			return text.Shorten(description, characters)
		}
		characters++
	}
	return description
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	err := json.NewEncoder(&out).Encode(value)
	return out.Bytes(), err
}
