package site

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// installBox is the view of install.html.
type installBox struct {
	Ways      []way
	Downloads []download
	NoAddress bool // Only a script can complete the commands.
}

// way is one way to install. It has a Command, a Note, or the Reasons why it would fail.
type way struct {
	ID, Name string
	Chosen   bool
	Command  *command
	Note     string
	Reasons  []string
}

// command is shell text around the site's address, which a script corrects to
// where the site really is. Nothing that an author wrote is in it but names that
// need no quoting.
type command struct{ Before, Site, After string }

type download struct {
	Label, Href, Size, SHA256 string
}

// unknownAddress stands in commands for a site that was built with no base URL.
const unknownAddress = "SITE-ADDRESS/"

// isPlain reports whether every shell takes r as it stands, in a path or a URL.
func isPlain(r rune) bool {
	return r < 0x80 && (text.IsWordByte(byte(r)) || strings.ContainsRune("./-", r))
}

// command returns one that names a route.
func (s *Site) command(before, target, after string) *command {
	var address strings.Builder
	for _, c := range []byte(cmp.Or(s.options.Settings.BaseURL, unknownAddress)) {
		if isPlain(rune(c)) || strings.ContainsRune(":%[]", rune(c)) {
			address.WriteByte(c)
		} else {
			fmt.Fprintf(&address, "%%%02X", c)
		}
	}
	return &command{before, address.String(), route.URL(target) + after}
}

func (s *Site) addCommand(target string) *command { return s.command("npx skills add ", target, "") }

func (s *Site) marketplaceCommand(after string) *command {
	return s.command("claude plugin marketplace add ", route.Marketplace, after)
}

func (p *page) download(label string, file archive.Download) download {
	return download{label, p.to(file.Path), p.site.Size(file.Size), file.SHA256}
}

func (s *Site) box(ways []way, downloads ...download) installBox {
	if len(ways) > 0 {
		ways[max(0, slices.IndexFunc(ways, func(w way) bool { return w.Reasons == nil }))].Chosen = true
	}
	return installBox{ways, downloads, s.options.Settings.BaseURL == "" && len(ways) > 0}
}

func (k *skillPages) install(p *page) installBox {
	e, bundle := k.Entry, k.Downloads.Bundle.Path
	fetchThen := func(next string) *command { return k.command("curl -fsSLO ", bundle, "\n"+next) }
	unzipInto := func(folder string) *command {
		return fetchThen(fmt.Sprintf("mkdir -p %s\nunzip -o %s -d %[1]s", folder, path.Base(bundle)))
	}
	claudeCode := unzipInto("~/.claude/skills")
	if plugin := k.options.Marketplace.Plugin(e); plugin != "" {
		claudeCode = k.marketplaceCommand("\nclaude plugin install " + plugin + "@" + k.options.Marketplace.Name)
	}
	var ways []way
	offer := func(client string, w way) {
		if verdict := clients.Find(e.Clients, client); !verdict.OK {
			w = way{Name: w.Name, Reasons: k.reasons(verdict)}
		}
		w.ID = client
		ways = append(ways, w)
	}
	offer(clients.NPXSkills, way{Name: "npx", Command: k.addCommand(k.route.Page())})
	offer(clients.ClaudeCode, way{Name: "Claude Code", Command: claudeCode})
	offer(clients.ClaudeAI, way{Name: "claude.ai", Note: k.T("Download the .skill file, and upload it under Skills in claude.ai's settings or to the Skills API.")})
	offer(clients.GeminiCLI, way{Name: "Gemini", Command: fetchThen("gemini skills install ./" + path.Base(bundle))})
	if gh := k.githubCommand(); gh != nil {
		ways = append(ways, way{ID: "gh", Name: "gh", Command: gh})
	}
	ways = append(ways, way{ID: "curl", Name: "curl", Command: unzipInto(".agents/skills")})

	downloads := []download{p.download(".zip", k.Downloads.Zip), p.download(".skill", k.Downloads.Bundle)}
	if together := k.Downloads.WithDependencies; together.Path != "" {
		downloads = append(downloads, p.download(k.T("With the skills it needs"), together))
	}
	return k.box(ways, downloads...)
}

// githubCommand returns nil unless the GitHub CLI can find the skill in its repository.
func (k *skillPages) githubCommand() *command {
	forge := k.options.Forge
	arguments := []string{forge.Repository(), path.Join(forge.Prefix, k.Entry.Folder, skill.MainFile)}
	needsQuotes := func(s string) bool {
		return strings.HasPrefix(s, "-") || strings.ContainsFunc(s, func(r rune) bool { return !isPlain(r) })
	}
	if !strings.HasPrefix(forge.URL, "https://github.com/") || k.Entry.Authored != skill.MainFile || slices.ContainsFunc(arguments, needsQuotes) {
		return nil
	}
	return &command{Before: "gh skill install " + strings.Join(arguments, " ")}
}

func (s *Site) reasons(verdict clients.Verdict) []string {
	return each(verdict.Reasons, func(reason clients.Reason) string { return text.Visible(reason.In(s.Language)) })
}
