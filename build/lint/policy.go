package lint

import (
	"cmp"

	"github.com/skillmanac/skillmanac/build/diag"
)

// The profiles.
const (
	DefaultProfile = "default"
	SpecProfile    = "spec" // Every breach of the specification is an error.
)

// Off is the level of a rule that is silenced. The other levels are the severities.
const Off = "off"

// Policy is how much each rule matters to one catalogue.
type Policy struct {
	Profile string
	Rules   map[string]string            // A level for each rule named.
	Skills  map[string]map[string]string // The same for single skills, by id; it wins over Rules.
	Strict  bool                         // Warnings are errors.
	Advice  bool                         // Advice is shown.
}

// Apply returns the diagnostics that count for the skill with the given id, or
// for the catalogue if that is "", each with its final severity.
func (p Policy) Apply(id string, found []diag.Diagnostic) []diag.Diagnostic {
	var kept []diag.Diagnostic
	for _, d := range found {
		d.Severity = p.level(id, d)
		if d.Severity == Off || d.Severity == diag.Advice && !p.Advice {
			continue
		}
		if p.Strict && d.Severity == diag.Warning {
			d.Severity = diag.Error
		}
		kept = append(kept, d)
	}
	return kept
}

func (p Policy) level(id string, d diag.Diagnostic) diag.Severity {
	rule, _ := Find(d.Rule)
	set := diag.Severity(cmp.Or(p.Skills[id][d.Rule], p.Rules[d.Rule]))
	switch {
	case rule.Blocking:
		return diag.Error
	case set != "":
		return set
	case rule.Spec && p.Profile == SpecProfile:
		return diag.Error
	}
	return cmp.Or(rule.Severity, d.Severity)
}

// NeedsAdvice reports whether Check must run the advice rules for this policy:
// because advice is shown, or because a setting makes more of one of them.
func (p Policy) NeedsAdvice() bool {
	needed := p.Advice || raisesAdvice(p.Rules)
	for _, levels := range p.Skills {
		needed = needed || raisesAdvice(levels)
	}
	return needed
}

func raisesAdvice(levels map[string]string) bool {
	for name, level := range levels {
		if rule, _ := Find(name); rule.Severity == diag.Advice && level != Off && level != string(diag.Advice) {
			return true
		}
	}
	return false
}
