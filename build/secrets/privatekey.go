package secrets

import (
	"bytes"
	"strings"
)

const (
	// minKeyLine tells a line of a key from a word of a header or of prose.
	minKeyLine = 32
	// minKeyBody is the base64 length of the smallest key, one for Ed25519.
	minKeyBody = 64
	// maxExcerpt is the most that a key shortened with an ellipsis may show.
	maxExcerpt = 256
)

// privateKeys returns the PEM blocks that hold a real private key. Each is read
// no further than the start of the next, so no byte is read twice.
func privateKeys(r *rule, data []byte) []secret {
	begin := []byte("-----BEGIN")
	var found []secret
	for start := bytes.Index(data, begin); start >= 0 && start < len(data); {
		block, _, _ := bytes.Cut(data[start+len(begin):], begin)
		next := start + len(begin) + len(block)
		if match := r.anchored().Find(data[start:min(next, start+MaxSecret)]); match != nil {
			if body := keyBody(string(match)); body != "" && r.accepts(body) {
				found = append(found, secret{rule: r.id, value: body, start: start, end: start + len(match)})
			}
		}
		start = next
	}
	return found
}

// keyBody returns the base64 lines of a block, joined, or "" if they are not a
// whole key. It is the same however the block is indented, quoted or escaped.
func keyBody(block string) string {
	block = strings.NewReplacer(`\n`, "\n", `\r`, "\n", `\/`, "/").Replace(block)
	var body strings.Builder
	for line := range strings.FieldsFuncSeq(block, func(r rune) bool { return !isBase64(r) }) {
		if len(line) >= minKeyLine {
			body.WriteString(line)
		}
	}
	shortened := body.Len() <= maxExcerpt && containsAny(block, []string{"...", "…"})
	// Real keys hold runs of zero bytes, which base64 spells as "A".
	if body.Len() < minKeyBody || shortened || isMostlyTyped(strings.ReplaceAll(body.String(), "A", "")) {
		return ""
	}
	return body.String()
}

func isBase64(r rune) bool {
	return r < 0x80 && isAlnum(byte(r)) || r == '+' || r == '/' || r == '='
}
