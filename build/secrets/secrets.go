// Package secrets finds credentials by their own shape, with the rules that
// gitleaks maintains. No result holds a secret's value, nothing in the scanned
// text can switch the scan off, and the cost is linear in the input.
package secrets

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/text"
)

// Finding says where a secret is, without saying what it is.
type Finding struct {
	// Rule is gitleaks' id for the kind of secret, such as "github-pat".
	Rule string
	// Line is where the secret starts, counted from 1.
	Line int
	// Fingerprint is the first 16 hex digits of the value's SHA-256. It is the
	// same wherever the value occurs, so the settings can list it to allow it.
	Fingerprint string
}

// Scan returns the secrets in a file's raw bytes, in order. The file may be
// text, UTF-16 included, or binary; compressed content is not unpacked.
func Scan(data []byte) []Finding {
	if text.IsUTF16(data) {
		data = []byte(text.Decode(data))
	}
	var findings []Finding
	line, counted := 1, 0
	for _, s := range find(data) {
		line += bytes.Count(data[counted:s.start], []byte("\n"))
		counted = s.start
		sum := sha256.Sum256([]byte(s.value))
		findings = append(findings, Finding{Rule: s.rule, Line: line, Fingerprint: hex.EncodeToString(sum[:8])})
	}
	return findings
}

// Redact returns s with each secret replaced by "[secret]".
func Redact(s string) string {
	found := find([]byte(s))
	if len(found) == 0 {
		return s
	}
	var out strings.Builder
	done := 0
	for _, secret := range found {
		if secret.start >= done {
			out.WriteString(s[done:secret.start])
			out.WriteString("[secret]")
		}
		// Some rules match only the start of a token that has since grown longer.
		done = max(done, secret.end)
		for done < len(s) && (isAlnum(s[done]) || s[done] == '_' || s[done] == '-') {
			done++
		}
	}
	out.WriteString(s[done:])
	return out.String()
}

// secret is a match that passed every test, with its place in the data.
type secret struct {
	rule, value string
	start, end  int
}

// find returns the secrets in data by position. Of those that lie one within
// another, such as two rules' readings of one token, it keeps the outermost.
func find(data []byte) []secret {
	if len(data) < minToken {
		return nil
	}
	rules := loadRules()
	all := append(rules.tokens(data), privateKeys(rules.privateKey, data)...)
	slices.SortStableFunc(all, func(a, b secret) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
	})
	var outermost []secret
	end := 0
	for _, s := range all {
		if s.end > end {
			outermost, end = append(outermost, s), s.end
		}
	}
	return outermost
}
