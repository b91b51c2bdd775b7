package feed

import (
	"fmt"
	"strings"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
)

// LLMs returns llms.txt: a line of Markdown for each skill, which links to its
// SKILL.md. With no base URL the links are relative.
func LLMs(title, description, baseURL string, entries []*catalogue.Entry) []byte {
	escaper := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", "&lt;", "&", "&amp;", "`", "\\`", "*", `\*`)
	plain := func(s string) string { return escaper.Replace(text.Visible(text.OneLine(s))) }
	out := fmt.Appendf(nil, "# %s\n\n", plain(title))
	if description != "" {
		out = fmt.Appendf(out, "> %s\n\n", plain(description))
	}
	out = append(out, "## Skills\n\n"...)
	for _, e := range entries {
		out = fmt.Appendf(out, "- [%s](%s): %s\n", plain(e.Name), baseURL+route.URL(e.Route().Main().Raw), plain(e.Description))
	}
	return fmt.Appendf(out, "\n## Optional\n\n- [%s](%s): every skill's triggers, files, archives and releases\n", route.Catalog, baseURL+route.Catalog)
}
