package secrets

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func pemBlock(body string) string {
	return "-----BEGIN RSA PRIVATE KEY-----\n" + body + "\n-----END RSA PRIVATE KEY-----"
}

func TestHarmlessTextIsNotAFinding(t *testing.T) {
	d := newDice(1)
	for _, in := range []string{
		"",
		"API_KEY=your_api_key_here",
		"password = " + d.roll(base62, 32),
		`curl -H "Authorization: Bearer ` + d.roll(base62, 32) + `"`,
		"https://sourcegraph.com/commit/" + d.roll(base16, 40),
		"s.getElementsByTagNameNS24",
		"task_test_" + d.roll(base62, 24),
		"ghp_" + strings.Repeat("x", 36),
		"ghp_" + d.roll(base62, 12) + strings.Repeat("X", 24),
		"ghp_" + d.roll(base62, 12) + "...",
		"ghp_" + "1234567890abcdef1234567890abcdef1234",
		"ghp_" + "aBcDeFgHiJkLmNoPqRsTuVwXyZ0123456789",
		"ghp_" + "a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6q7r8",
		"gho_" + documentedKeys[0],
		"AKIA" + "IOSFODNN7EXAMPLE",
		"AKIA" + "EXAMPLE" + d.roll(base32, 9),
		"sk_test_" + documentedKeys[2],
		"sk_live_" + "YourSecretKeyHere",
		"sk_live_" + "abc123def456",
		"glpat-" + "from-the-team-password-vault",
		"xoxb-" + "1234567890-1234567890123-AbCdEfGhIjKlMnOpQrStUvWx",
		"https://hooks.slack.com/services/" + "T00000000/B00000000/" + strings.Repeat("X", 24),
		jwt(`{"sub":"1234567890","name":"John Doe","iat":1516239022}`, d.roll(base62, 43)),
		jwt(`{"sub":"`+d.roll(base16, 24)+`"}`, ""),
		jwt(`{"sub":"`+d.roll(base16, 24)+`"}`, d.roll(base62, 12)+"..."),
		pemBlock("Paste the whole of your private key here, with every line break that it has."),
		pemBlock(d.roll(base62, 64) + "\n...\n" + d.roll(base62, 64)),
		pemBlock(strings.Repeat(strings.Repeat("X", 64)+"\n", 5)),
		strings.ReplaceAll(pemBlock(d.roll(base62, 64)), "PRIVATE", "PUBLIC"),
		d.roll(base62+"+/", 1<<20),
	} {
		if got := Scan([]byte(in)); got != nil {
			t.Errorf("Scan(%.100q) = %v, want none", in, got)
		}
		if got := Redact(in); got != in {
			t.Errorf("Redact(%.100q) = %.100q, want it unchanged", in, got)
		}
	}
}

// The property draws a seed and not the token: rapid favours repeated and
// neighbouring characters, which is just what a placeholder is made of.
func TestRandomTokensAreNotPlaceholders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(rapid.Uint64Range(0, 999).Draw(t, "seed"))
		for range 100 {
			for _, body := range []string{d.roll(base32, 16), d.roll(urlSafe, 20), d.roll(base16, 32), d.roll(letters, 34), d.roll(urlSafe, 95)} {
				if isPlaceholder(body) {
					t.Fatalf("isPlaceholder(%q) = true, want false", body)
				}
			}
		}
	})
}
