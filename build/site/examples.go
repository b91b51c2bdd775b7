package site

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// The limits on the example files that the Examples page shows in place. It
// links to the rest.
const (
	maxExampleBytes = 8 << 10
	maxExampleFiles = 8
)

// examples is all that shows a skill at work.
type examples struct {
	requests []trigger.Case
	sections []markdown.Section
	files    []skill.File
}

func (e examples) count() int { return len(e.requests) + len(e.sections) + len(e.files) }

func (k *skillPages) findExamples() examples {
	return examples{
		requests: k.Entry.Requests,
		sections: slices.DeleteFunc(k.body.Sections(isExampleTitle), func(s markdown.Section) bool { return strings.TrimSpace(s.Source) == "" }),
		files:    slices.DeleteFunc(slices.Clone(k.Skill.Files), func(f skill.File) bool { return !f.IsExample() }),
	}
}

func isExampleTitle(title string) bool {
	return strings.HasPrefix(title, "example") || strings.HasSuffix(title, " example") || strings.HasSuffix(title, " examples") ||
		text.ContainsAny(title, "示例", "范例", "样例")
}

type exampleRequest struct {
	Query, Lang string
	Outputs     []string
}

type exampleSection struct {
	Title link
	Prose template.HTML
}

type exampleFile struct {
	link
	Size    string
	Content content
}

func (k *skillPages) examplePage(p *page) (any, error) {
	top, err := k.begin(p, k.T("Examples"), k.route.Examples())
	documents := 0
	options := func() markdown.Options {
		documents++
		return markdown.Options{Shift: 2, IDPrefix: "e" + strconv.Itoa(documents) + "-"}
	}
	shown := min(len(k.examples.files), maxExampleFiles)
	return struct {
		Masthead template.HTML
		Lang     string
		Requests capped[exampleRequest]
		Sections []exampleSection
		Files    []exampleFile
		Others   []link
	}{
		Masthead: top, Lang: k.languageOf(k.Skill.Body),
		Requests: limit(k.examples.requests, 100, func(c trigger.Case) exampleRequest {
			return exampleRequest{text.Visible(text.Shorten(c.Query, 2000)), k.languageOf(c.Query), visible(c.Outputs)}
		}),
		Sections: each(k.examples.sections, func(s markdown.Section) exampleSection {
			title := link{text.Visible(s.Heading.Text), p.to(k.route.Page()) + markdown.Fragment(s.Heading.ID)}
			return exampleSection{title, k.render(p, skill.MainFile, k.body.Excerpt(s.Source), options())}
		}),
		Files: each(k.examples.files[:shown], func(f skill.File) exampleFile {
			return exampleFile{p.link(f.Path, k.paths[f.Path].Page), k.Size(f.Size), k.content(p, f, maxExampleBytes, options())}
		}),
		Others: each(k.examples.files[shown:], func(f skill.File) link { return p.link(f.Path, k.paths[f.Path].Page) }),
	}, err
}
