package history

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/secrets"
	"github.com/skillmanac/skillmanac/build/text"
)

const maxSubject = 200

var (
	// address leaves the CJK text on either side, unless that is all of its name.
	address = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<?([\p{Latin}\d._%+~!$&*='-]+|[^\PL\p{Latin}]+)(?::[^\s@]*)?@(?:[\p{Latin}\w-]+\.)+[A-Za-z]{2,}\b>?`)
	})
	// credentials are the "user:password@" of a URL, whose host may have no dot.
	credentials = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`://[^\s/]*@`) })
	nameLike    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]+`) })
)

// WithoutAddresses returns a person's name with no e-mail address in it. A name
// that is only an address becomes the part before the "@".
func WithoutAddresses(name string) string {
	if !strings.Contains(name, "@") {
		return name
	} else if rest := strings.Trim(address().ReplaceAllString(name, ""), " ()"); rest != "" {
		return rest
	}
	return address().FindStringSubmatch(name)[1]
}

// scrubber cleans what people typed into commits.
type scrubber struct {
	words   map[string]bool   // The one-word names of skills that must appear nowhere, by spelling.
	phrases *strings.Replacer // Their other names.
}

func newScrubber(unpublished []string) scrubber {
	s := scrubber{words: map[string]bool{}}
	var replacements []string
	for _, name := range unpublished {
		if nameLike().FindString(name) == name {
			s.words[spelling(name)] = true
		} else {
			replacements = append(replacements, name, "…")
		}
	}
	s.phrases = strings.NewReplacer(replacements...)
	return s
}

func (s scrubber) subject(subject string) string {
	subject = s.phrases.Replace(clean(subject))
	if strings.Contains(subject, "@") {
		subject = address().ReplaceAllString(credentials().ReplaceAllString(subject, "://"), "…")
	}
	if len(s.words) > 0 {
		subject = s.withoutWords(subject)
	}
	return text.Shorten(subject, maxSubject)
}

// spelling is the same for "project-zeus", "Project Zeus" and "project_zeus".
func spelling(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), " ", "-"), "_", "-")
}

func (s scrubber) withoutWords(subject string) string {
	const mostWords = 8
	var out strings.Builder
	words, done := nameLike().FindAllStringIndex(subject, -1), 0
	for i, first := range words {
		for _, last := range slices.Backward(words[i:min(len(words), i+mostWords)]) {
			if first[0] >= done && s.words[spelling(subject[first[0]:last[1]])] {
				out.WriteString(subject[done:first[0]] + "…")
				done = last[1]
			}
		}
	}
	return out.String() + subject[done:]
}

func clean(s string) string { return secrets.Redact(strings.ToValidUTF8(s, "\uFFFD")) }
