package usage

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
)

// expected is a Usage with " | " between the texts of each list.
type expected struct{ phrases, when, notFor string }

func joined(u Usage) expected {
	return expected{strings.Join(u.Phrases, " | "), strings.Join(u.When, " | "), strings.Join(u.NotFor, " | ")}
}

var descriptions = map[string]expected{
	// No cue.
	"Draws charts.": {},
	`Prints "hello" in a font used in posters.`: {},
	"Draws charts, used in reports.":            {},
	"Draws charts. It does not need a licence.": {},

	// English invitations.
	"Draws charts. Use when data needs a picture.":            {when: "Use when data needs a picture."},
	"Draws charts. USE THIS SKILL FOR plots of any kind.":     {when: "USE THIS SKILL FOR plots of any kind."},
	"This skill should be used when a plot is wanted.":        {when: "This skill should be used when a plot is wanted."},
	"When the user wants a plot, e.g. of sales. Draws it.":    {when: "When the user wants a plot, e.g. of sales."},
	"Draws all the charts; use when data needs a picture.":    {when: "use when data needs a picture."},
	"Draws charts\nUse when data needs\na picture":            {when: "Use when data needs a picture"},
	"Draws charts. Use when:\n- a plot is wanted\n- it rains": {when: "a plot is wanted | it rains"},

	// Phrases.
	`Use when asked to "plot this" or “draw a graph.”`:   {phrases: "plot this | draw a graph", when: `Use when asked to "plot this" or “draw a graph.”`},
	`Use when the user's boss says 'what's the trend'.`:  {phrases: "what's the trend", when: `Use when the user's boss says 'what's the trend'.`},
	"Use when `plot()` fails.":                           {when: "Use when `plot()` fails."},
	"Draws. Triggers: plot, bar chart, or pie (2D, 3D).": {phrases: "plot | bar chart | pie (2D, 3D)"},
	`Draws. Triggers on "plot", "Plot", "stop, then go"`: {phrases: "plot | stop, then go"},
	"Draws. Keywords: plot; graph":                       {phrases: "plot | graph"},

	// English exclusions.
	"Draws. Do not use when a table will do.":              {notFor: "Do not use when a table will do."},
	`Draws. Don’t use this skill for "maps".`:              {notFor: `Don’t use this skill for "maps".`},
	"Draws. NOT for maps; use the atlas for those.":        {notFor: "NOT for maps; use the atlas for those."},
	"Draws. DO NOT TRIGGER when: a map is wanted.":         {notFor: "DO NOT TRIGGER when: a map is wanted."},
	"Draws. This skill is not intended for maps.":          {notFor: "This skill is not intended for maps."},
	"Draws. Out of scope: maps.":                           {notFor: "Out of scope: maps."},
	"Draws. For maps, see world-atlas.":                    {notFor: "For maps, see world-atlas."},
	"Draws. For details, see references/api.md.":           {},
	"Reads all sheets (not for CSV) and draws charts.":     {notFor: "not for CSV"},
	"Reads (not for CSV) and draws; never use for maps.":   {notFor: "never use for maps. | not for CSV"},
	"Use for charts, not maps.":                            {when: "Use for charts", notFor: "not maps."},
	"Use for charts, not just plots.":                      {when: "Use for charts, not just plots."},
	"Use when reviewing; be exact, not polite.":            {when: "Use when reviewing; be exact, not polite."},
	"Use when plotting data, but do not use for maps.":     {when: "Use when plotting data", notFor: "but do not use for maps."},
	"Draws. Do not use for:\n- maps\n- logos\n\nIt's fast": {notFor: "maps | logos"},

	// Chinese.
	"画图表。当用户说“画个图”「看趋势」时使用。不适用于地图。": {"画个图 | 看趋势", "当用户说“画个图”「看趋势」时使用。", "不适用于地图。"},
	"画图表。触发词：画图、柱状图，饼图。":            {phrases: "画图 | 柱状图 | 饼图"},
	"画图表。触发词:画图,柱状图":                {phrases: "画图 | 柱状图"},
	"画图表。需要展示数据时使用。":                {when: "需要展示数据时使用。"},
	"画图表，适用于销售\n报告，但不适用于地图。":        {when: "适用于销售报告", notFor: "但不适用于地图。"},
	"画图表。只有表格时不要使用。":                {notFor: "只有表格时不要使用。"},

	// English typed with a Chinese input method.
	"Draws. Triggers：plot，bar chart":                 {phrases: "plot | bar chart"},
	"Draws charts。Do not use for：maps":               {notFor: "Do not use for：maps"},
	"Reads all sheets（not for CSV）and draws charts.": {notFor: "not for CSV"},
	"读取表格（不适用于 CSV）并画图。":                             {notFor: "不适用于 CSV"},
}

func TestDescriptions(t *testing.T) {
	for description, want := range descriptions {
		for _, saved := range []string{description, strings.ReplaceAll(description, "\n", " \r\n") + " \r\n"} {
			if got := joined(Read(skill.Meta{Description: saved}, nil)); got != want {
				t.Errorf("Read(%q) = %q, want %q", saved, got, want)
			}
		}
	}
}

func TestSummaryAndClaims(t *testing.T) {
	for _, test := range []struct{ description, summary, claims string }{
		{"Draws. Prints too. Use when asked. Not for maps.", "Draws. Prints too.", "Draws. | Prints too. | Use when asked."},
		{"Use when asked. Draws.", "Use when asked.", "Use when asked. | Draws."},
		{"Not for maps.", "Not for maps.", ""},
		{"Reads all sheets (not for CSV) and draws.", "Reads all sheets and draws.", "Reads all sheets and draws."},
		{"读取表格（不适用于 CSV）并画图。", "读取表格并画图。", "读取表格并画图。"},
		{"画图。也能打印。不适用于地图。", "画图。也能打印。", "画图。 | 也能打印。"},
		{"", "", ""},
	} {
		got := Read(skill.Meta{Description: test.description}, nil)
		if got.Summary != test.summary || strings.Join(got.Claims, " | ") != test.claims {
			t.Errorf("Read(%q) has the summary %q and the claims %q, want %q and %q", test.description, got.Summary, got.Claims, test.summary, test.claims)
		}
	}
}

func TestDeclaredTriggers(t *testing.T) {
	long := strings.Repeat("a long wish ", 8) + "to plot"
	got := joined(Read(skill.Meta{
		Description: `Use for "plot" or "graph".`, Triggers: []string{"Plot", "bar\nchart", long}, WhenToUse: "Data needs a picture. Not for maps.",
	}, nil))
	if want := (expected{"Plot | bar chart | graph", long + ` | Use for "plot" or "graph". | Data needs a picture.`, "Not for maps."}); got != want {
		t.Errorf("Read = %q, want %q", got, want)
	}
}

var bodies = map[string]expected{
	"## When to Use\n\n- Plotting sales\n- \"draw a graph\"\n\n## Steps\n\n- Open it": {phrases: "draw a graph", when: "Plotting sales"},
	"## 🎯 2. When to Use This Skill\n\nSales need plotting. It is quick.":             {when: "Sales need plotting."},
	"## When to use\n\nNote that it is slow.":                                         {},
	"## When to use\n\n- ✅ Plots\n- ❌ Maps":                                           {when: "Plots", notFor: "Maps"},
	"## When to use\n\n- Plots\n\n**Do not use for:**\n\n- Maps":                      {when: "Plots", notFor: "Maps"},
	"## When to use\n\n- Plots\n\nExceptions:\n\n- Maps":                              {when: "Plots", notFor: "Maps"},
	"## When to use\n\n- Plots\n\n### Prerequisites\n\n- Python":                      {when: "Plots"},
	"## When NOT to use\n\n- Maps\n\n### More\n\n- Logos\n\n## Steps\n\n- Open it":    {notFor: "Maps | Logos"},
	"# Charts\n\nUse this skill when sales need plotting.":                            {when: "Use this skill when sales need plotting."},
	"## Steps\n\nUse when the file is large. Do not use tabs for indenting.":          {},
	"```\n## When to use\n- Plots\n```":                                               {},
	"## When to use\n\n- Working on charts tasks or workflows":                        {},
	"## 适用场景\n\n- 画销售图\n\n## 不适用场景：\n\n- 画地图":                                         {when: "画销售图", notFor: "画地图"},
	"# A\n## B\n## C\n## D\n### When to use\n\n- Large files":                         {},
}

func TestBodies(t *testing.T) {
	for body, want := range bodies {
		if got := joined(Read(skill.Meta{Name: "charts"}, markdown.Parse(body, 1))); got != want {
			t.Errorf("Read(%q) = %q, want %q", body, got, want)
		}
	}
}

// The index leaves out what these exclude, whether or not a page shows it.
func TestPassages(t *testing.T) {
	const body = "Draws. Not for logos.\n\n## Out of scope\n\n```\nmaps\n```\n\n## Steps\n\nOpen it."
	var got []string
	for p := range Passages(markdown.Parse(body, 1)) {
		if p.Role == Excludes {
			got = append(got, strings.TrimSpace(p.Text))
		}
	}
	if want := []string{"Not for logos.", "Out of scope", "maps"}; !slices.Equal(got, want) {
		t.Errorf("Passages exclude %q, want %q", got, want)
	}
}

func checkBounds(t *testing.T, u Usage) {
	t.Helper()
	for _, list := range []struct {
		texts         []string
		count, length int
	}{
		{[]string{u.Summary}, 1, MaxSummaryLength}, {u.Phrases, MaxPhrases, MaxPhraseLength},
		{u.When, MaxSentences, MaxSentenceLength}, {u.NotFor, MaxSentences, MaxSentenceLength}, {u.Claims, MaxClaims, MaxSentenceLength},
	} {
		if len(list.texts) > list.count {
			t.Errorf("%d texts, want at most %d", len(list.texts), list.count)
		}
		for _, s := range list.texts {
			if utf8.RuneCountInString(s) > list.length || !utf8.ValidString(s) || strings.ContainsAny(s, "\r\n") {
				t.Errorf("%q is not one valid line of at most %d characters", s, list.length)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	var description strings.Builder
	description.WriteString(strings.Repeat("图", 2000) + "。")
	for i := range 5000 {
		fmt.Fprintf(&description, `Use for "plot %d". Not for map %[1]d. `, i)
	}
	u := Read(skill.Meta{Description: description.String()}, nil)
	if checkBounds(t, u); len(u.Phrases) != MaxPhrases || len(u.NotFor) != MaxSentences || !strings.HasSuffix(u.Summary, "…") {
		t.Errorf("Read = %d phrases, %d exclusions and %q, want full lists and an ellipsis", len(u.Phrases), len(u.NotFor), u.Summary)
	}
}

func FuzzRead(f *testing.F) {
	for description := range descriptions {
		f.Add(description, "")
	}
	for body := range bodies {
		f.Add("", body)
	}
	f.Fuzz(func(t *testing.T, description, body string) {
		description, body = strings.ToValidUTF8(description, ""), strings.ToValidUTF8(body, "")
		checkBounds(t, Read(skill.Meta{Description: description, WhenToUse: body, Triggers: []string{description}}, markdown.Parse(body, 1)))
		// Nothing is reworded: no letter comes out that did not go in.
		u := Read(skill.Meta{Description: description}, nil)
		for _, r := range strings.Join(slices.Concat(u.Phrases, u.When, u.NotFor, u.Claims), " ") {
			if r != ' ' && r != '…' && !strings.ContainsRune(description, r) {
				t.Errorf("Read(%q) = %q, which has %q", description, u, r)
			}
		}
	})
}
