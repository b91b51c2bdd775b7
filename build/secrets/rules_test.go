package secrets

import (
	"maps"
	"slices"
	"testing"
)

// This test shows what an upgrade of gitleaks changes. A new rule in the second
// list needs a look: it may match any value that stands near its keyword.
func TestRulesInUse(t *testing.T) {
	all, inner := map[string]bool{}, map[string]bool{}
	for _, slot := range loadRules().keywords {
		for _, k := range slot {
			k.rule.anchored() // It panics if the pattern does not compile.
			all[k.rule.id] = true
			if !k.opens() {
				inner[k.rule.id] = true
			}
		}
	}
	if got, want := len(all), 113; got != want {
		t.Errorf("%d rules for tokens are in use, want %d", got, want)
	}
	want := []string{
		"azure-ad-client-secret", "hashicorp-tf-api-token", "maxmind-license-key", "microsoft-teams-webhook",
		"openai-api-key", "sidekiq-sensitive-url", "slack-webhook-url",
	}
	if got := slices.Sorted(maps.Keys(inner)); !slices.Equal(got, want) {
		t.Errorf("rules with a keyword inside the token = %q, want %q", got, want)
	}
}
