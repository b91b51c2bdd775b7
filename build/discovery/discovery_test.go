package discovery

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/skill"
)

func TestADescriptionFitsInUTF16Units(t *testing.T) {
	for description, want := range map[string]string{
		strings.Repeat("潮", 1024): strings.Repeat("潮", 1024),
		strings.Repeat("a", 1025): strings.Repeat("a", 1023) + "…",
		strings.Repeat("🌊", 513):  strings.Repeat("🌊", 511) + "…",
		"Red\x1b[31m":             "Red<U+001B>[31m",
	} {
		var index struct {
			Skills []struct{ Description string }
		}
		content, err := Index("", Offer{Description: description})
		if err != nil || json.Unmarshal(content, &index) != nil || index.Skills[0].Description != want {
			t.Errorf("Index(%.10q) = %s, %v, want the description %q", description, content, err, want)
		}
	}
}

func TestAMarketplaceHasAPublicAddressAndAFreeName(t *testing.T) {
	for _, test := range [][3]string{ // The base URL, the remote and the name.
		{"https://skills.example/", "git@github.com:Team/Our.Skills", "team-our-skills"},
		{"https://team.github.io/skills/", "", "team-skills"},
		{"https://agent.github.io/skills/", "", "catalogue-" + skill.ShortHash("https://agent.github.io/skills/")},
		{"http://skills.example/", "", ""},
		{"https://[::1]:8443/", "", ""},
		{"https://skills.localhost/", "", ""},
	} {
		if got := NewMarketplace(config.Settings{BaseURL: test[0]}, forge.New(test[1], "", "", "")).Name; got != test[2] {
			t.Errorf("the marketplace at %s is named %q, want %q", test[0], got, test[2])
		}
	}
}
