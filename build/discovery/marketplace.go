package discovery

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// Marketplace is the catalogue as Claude Code installs from it. The zero value
// is no marketplace.
type Marketplace struct {
	Name                        string
	baseURL, owner, description string
}

// NewMarketplace returns the marketplace of a site. There is one only if the
// site has a public https address, since Claude Code fetches archives from no other.
func NewMarketplace(settings config.Settings, repository forge.Forge) Marketplace {
	base, err := url.Parse(settings.BaseURL)
	if err != nil || base.Scheme != "https" || isLoopback(base.Hostname()) {
		return Marketplace{}
	}
	// A user can hold one marketplace of a name, so the default must be the team's own.
	name := skill.Slug(cmp.Or(repository.Repository(), strings.TrimSuffix(base.Hostname(), ".github.io")+base.Path))
	if name == "" || isReservedMarketplace(name) {
		name = "catalogue-" + skill.ShortHash(settings.BaseURL)
	}
	owner, _, _ := strings.Cut(repository.Repository(), "/")
	return Marketplace{
		Name: cmp.Or(settings.Marketplace, name), baseURL: settings.BaseURL, owner: cmp.Or(owner, base.Hostname()),
		description: cmp.Or(settings.Description, settings.Title, "Agent skills"),
	}
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// isReservedMarketplace errs on the safe side: Claude Code's list keeps growing.
func isReservedMarketplace(name string) bool {
	return text.ContainsAny(name, "claude", "anthropic") || config.IsReservedMarketplace(name)
}

// Plugin returns the name by which a skill installs from the marketplace, or ""
// if it is not listed there.
func (m Marketplace) Plugin(e *catalogue.Entry) string {
	if m.Name == "" || !clients.Find(e.Clients, clients.ClaudeCode).OK {
		return ""
	}
	// Claude Code refuses a name that could pass for its maker's own, however it is hyphenated.
	isReserved := func(s string) bool {
		return text.ContainsAny(strings.ReplaceAll(s, "-", ""), "claude", "anthropic", "ccplugin")
	}
	if !isReserved(e.ID) {
		return e.ID
	}
	rest := strings.Join(slices.DeleteFunc(strings.Split(e.ID, "-"), isReserved), "-")
	if rest == "" || isReserved(rest) {
		rest = "skill"
	}
	return rest + "-" + skill.ShortHash(e.ID)
}

// JSON returns marketplace.json. downloads has one value for each entry. Plugins have
// no version, so that Claude Code updates them by digest and an edit made
// without raising the version still arrives.
func (m Marketplace) JSON(entries []*catalogue.Entry, downloads []Downloads) ([]byte, error) {
	plugins, listed := []any{}, map[string]bool{"": true}
	for i, e := range entries {
		if name := m.Plugin(e); !listed[name] {
			listed[name] = true
			plugins = append(plugins, map[string]any{
				"name": name, "description": fit(e.Description),
				"source": map[string]string{"source": "archive", "url": m.baseURL + route.URL(downloads[i].Zip.Path), "sha256": downloads[i].Zip.SHA256},
			})
		}
	}
	return encode(map[string]any{"name": m.Name, "description": m.description, "owner": map[string]string{"name": m.owner}, "plugins": plugins})
}
