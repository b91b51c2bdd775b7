package secrets

import (
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

const (
	// assignment opens every gitleaks pattern of the form "keyword = anything".
	assignment = `[\w.-]{0,50}?`
	// gitleaksEnd lets only a quote, a blank or ";" follow a token, as in code.
	gitleaksEnd = `(?:[\x60'"\s;]|\\[nr]|$)`
	// azureEnd is one rule's own spelling of the same idea.
	azureEnd = `(?:$|[\\'"\x60\s<),])`
	// proseEnd replaces both, since a skill's token may also end a sentence.
	proseEnd = `(?:[^\w+/=-]|$)`
)

// keywordOverrides replaces the keywords that do not single out a token.
var keywordOverrides = map[string][]string{
	"airtable-personnal-access-token": {"pat"},    // gitleaks waits for the vendor's name.
	"cloudflare-origin-ca-key":        {"v1.0-"},  // Without the vendor's name.
	"facebook-access-token":           nil,        // Digits and letters near the vendor's name.
	"intra42-client-secret":           {"s-s4t2"}, // Without the vendor's name.
	"curl-auth-header":                nil,        // Any header value.
	"curl-auth-user":                  nil,        // Any password.
	"sourcegraph-access-token":        {"sgp_"},   // The legacy form is any commit hash.
	"vault-service-token":             {"hvs."},   // The legacy form is any field of a variable s.
}

// ruleConfig is a rule as gitleaks' configuration spells it.
type ruleConfig struct {
	ID, Regex, Path string
	Entropy         float64
	Keywords        []string
	Allowlists      []allowlist
}

// allowlist leaves out gitleaks' paths, which a file's author could choose.
type allowlist struct {
	Regexes, Stopwords []string
	RegexTarget        string
}

// ruleSet is every rule in use.
type ruleSet struct {
	privateKey *rule
	keywords   keywordIndex
}

// loadRules reads the configuration that the gitleaks module embeds. It avoids
// that module's own loader, which compiles every pattern up front. The text is
// fixed at compile time, so an error in it is a bug that any test reveals.
var loadRules = sync.OnceValue(func() *ruleSet {
	var config struct {
		Allowlist allowlist
		Rules     []ruleConfig
	}
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config); err != nil {
		panic("read gitleaks' rules: " + err.Error())
	}
	set := new(ruleSet)
	allowedEverywhere := config.Allowlist.matcher()
	for _, c := range config.Rules {
		if c.Path != "" || strings.Contains(c.Regex, assignment) {
			continue
		}
		r := newRule(c, allowedEverywhere)
		if c.ID == "private-key" {
			set.privateKey = r
			continue
		}
		words, overridden := keywordOverrides[c.ID]
		if !overridden {
			words = c.Keywords
		}
		for _, word := range words {
			set.keywords.add(newKeyword(word, r))
		}
	}
	return set
})

// rule matches one kind of secret. Its patterns are compiled on first use.
type rule struct {
	id, pattern        string
	minEntropy         float64
	allowed            []func(value string) bool
	anchored, floating func() *regexp.Regexp
}

func newRule(c ruleConfig, allowedEverywhere func(string) bool) *rule {
	pattern := strings.NewReplacer(gitleaksEnd, proseEnd, azureEnd, proseEnd).Replace(c.Regex)
	r := &rule{
		id: c.ID, pattern: pattern, minEntropy: c.Entropy,
		allowed:  []func(string) bool{allowedEverywhere},
		anchored: lazyRegexp(`^(?:` + pattern + `)`),
		floating: lazyRegexp(pattern),
	}
	for _, list := range c.Allowlists {
		// The other targets are the text around the value.
		if list.RegexTarget == "" {
			r.allowed = append(r.allowed, list.matcher())
		}
	}
	return r
}

// accepts applies gitleaks' entropy threshold and allow-lists to a value.
func (r *rule) accepts(value string) bool {
	return entropy(value) > r.minEntropy &&
		!slices.ContainsFunc(r.allowed, func(allows func(string) bool) bool { return allows(value) })
}

// matcher returns a function that reports whether the list allows a value.
func (a allowlist) matcher() func(value string) bool {
	pattern := lazyRegexp(`(?:` + strings.Join(a.Regexes, `)|(?:`) + `)`)
	return func(value string) bool {
		return containsAny(strings.ToLower(value), a.Stopwords) || len(a.Regexes) > 0 && pattern().MatchString(value)
	}
}

// opensWith reports whether a match of re can begin with a literal that
// agrees with the lower-case keyword for as far as both go.
func opensWith(re *syntax.Regexp, keyword string) bool {
	switch re.Op {
	case syntax.OpLiteral:
		literal := strings.ToLower(string(re.Rune))
		return strings.HasPrefix(literal, keyword) || strings.HasPrefix(keyword, literal)
	case syntax.OpAlternate, syntax.OpCapture:
		return slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return opensWith(sub, keyword) })
	case syntax.OpConcat:
		if re.Sub[0].Op == syntax.OpWordBoundary {
			return opensWith(re.Sub[1], keyword)
		}
		return opensWith(re.Sub[0], keyword)
	default:
		return false
	}
}

// entropy returns the Shannon entropy of s in bits per byte.
func entropy(s string) float64 {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	bits := 0.0
	for _, n := range counts {
		if n > 0 {
			p := float64(n) / float64(len(s))
			bits -= p * math.Log2(p)
		}
	}
	return bits
}

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func containsAny(s string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
