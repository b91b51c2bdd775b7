package lint

import (
	"slices"
	"sync"

	"github.com/skillmanac/skillmanac/build/diag"
)

// Rule describes one kind of diagnostic, whichever stage raises it. Its texts are Markdown.
type Rule struct {
	Name     string
	Topic    string        // The heading that it stands under in the reference.
	Severity diag.Severity // The default.
	// Blocking rules keep a skill from being published, so no setting lowers them.
	Blocking bool
	// Spec rules are breaches of the specification, and errors in its profile.
	Spec bool
	// Fixable rules have cases that Fix repairs.
	Fixable bool
	Summary string
	Why     string
	// Fails raises the rule in a check, and Passes does not. A rule that only a build raises has neither.
	Fails, Passes Example
}

// Rules returns every rule, in the order of the reference.
func Rules() []Rule { return slices.Clone(table()) }

// Find returns the rule with the given name.
func Find(name string) (Rule, bool) {
	rule, found := byName()[name]
	return rule, found
}

var table = sync.OnceValue(func() []Rule {
	var all []Rule
	add := func(topic string, severity diag.Severity, rules []Rule) {
		for _, rule := range rules {
			rule.Topic, rule.Severity, rule.Blocking = topic, severity, severity == diag.Error
			all = append(all, rule)
		}
	}
	add("Errors", diag.Error, blockingRules())
	add("The header", diag.Warning, headerRules())
	add("Files and links", diag.Warning, fileRules())
	add("The catalogue", diag.Warning, catalogueRules())
	add("Advice on portability", diag.Advice, portabilityRules())
	add("Advice on the description", diag.Advice, descriptionRules())
	add("Advice on the body", diag.Advice, bodyRules())
	add("Advice on scripts", diag.Advice, scriptRules())
	return all
})

var byName = sync.OnceValue(func() map[string]Rule {
	rules := map[string]Rule{}
	for _, rule := range table() {
		rules[rule.Name] = rule
	}
	return rules
})
