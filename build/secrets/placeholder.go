package secrets

import (
	"encoding/base64"
	"strings"
)

// fillerWords are what people type where a token belongs.
var fillerWords = strings.Fields(`
	access account actual api auth change client demo dummy enter fake goes here insert invalid key
	live mock paste placeholder private random real redacted removed replace sample secret some
	string test this token valid value with your abc def xyz 123 456 789 deadbeef qwerty asdf`)

// documentedKeys are the random parts of keys that vendors print in their manuals.
var documentedKeys = []string{
	"16C7e42F292c6912E7710c838347Ae178B4a", // GitHub, access tokens.
	"1B4a2e77838347a7E420ce178F2E7c6912E1", // GitHub, refresh tokens.
	"4eC39HqLyjWDarjtT1zdp7dc",             // Stripe.
	"BQokikJOvBiI2HlWgH4olfQ2",             // Stripe.
	"26PHem9AhJZvU623DfE1x4sd",             // Stripe.
}

// sampleClaims mark the tokens of jwt.io, RFC 7519 and Supabase's local stack.
var sampleClaims = []string{`"1234567890"`, `"John Doe"`, `"iss":"joe"`, `"supabase-demo"`}

// isPlaceholder reports whether the part of a token after its prefix was typed
// or copied from a manual. Each test needs evidence that a random token gives
// about once in a million times or less.
func isPlaceholder(body string) bool {
	return strings.Contains(strings.ToLower(body), "example") ||
		containsAny(body, documentedKeys) || isPhrase(body) || isMostlyTyped(body)
}

// isPhrase reports whether body is words in one case, like "from-the-vault".
func isPhrase(body string) bool {
	body = strings.Trim(body, "-_")
	oneCase := body == strings.ToLower(body) || body == strings.ToUpper(body)
	return oneCase && !strings.ContainsAny(body, "0123456789") && strings.ContainsAny(body, "-_")
}

// isMostlyTyped reports whether filler words and sequences make up half of s.
func isMostlyTyped(s string) bool {
	s = strings.ToLower(s)
	typed := 0
	for i := 0; i < len(s); {
		n := max(fillerLength(s[i:]), sequenceLength(s[i:], 1), sequenceLength(s[i:], 2))
		typed += n
		i += max(n, 1)
	}
	return 2*typed >= len(s)
}

// fillerLength returns the length of the filler word that s starts with, or 0.
func fillerLength(s string) int {
	for _, word := range fillerWords {
		if word[0] == s[0] && strings.HasPrefix(s, word) {
			return len(word)
		}
	}
	return 0
}

// sequenceLength returns the length of the sequence that s starts with, or 0 if
// it is short enough to be chance. Each byte repeats or counts on from the one
// that is stride before it: "xxxx" and "7890" for 1, "a1b2c3" for 2.
func sequenceLength(s string, stride int) int {
	n := stride
	for ; n < len(s); n++ {
		before, b := s[n-stride], s[n]
		if b != before && b != before+1 && (before != '9' || b != '0') {
			break
		}
	}
	if n < 4*stride {
		return 0
	}
	return n
}

// isSampleJWT reports whether value is a JSON Web Token that grants nothing:
// its claims are a manual's, or its signature is missing, cut short or typed.
func isSampleJWT(value string) bool {
	const minSignature = 43 // HS256, the shortest, in base64.
	parts := strings.Split(value, ".")
	if len(parts) != 3 || !strings.HasPrefix(value, "ey") {
		return false
	}
	// On an error this is the part that could be decoded, which serves as well.
	claims, _ := base64.RawURLEncoding.DecodeString(parts[1])
	return containsAny(string(claims), sampleClaims) || len(parts[2]) < minSignature || isPlaceholder(parts[2])
}
