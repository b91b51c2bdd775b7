package secrets

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	cryptorand "crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	digits  = "0123456789"
	upper   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letters = upper + "abcdefghijklmnopqrstuvwxyz"
	base16  = digits + "abcdef"
	base32  = upper + "234567"
	base62  = letters + digits
	urlSafe = base62 + "-_"
)

// dice makes tokens at run time, so that the source holds none.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) roll(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[d.IntN(len(alphabet))]
	}
	return string(b)
}

type token struct{ rule, value string }

func (d dice) tokens() []token {
	return []token{
		{"github-pat", "ghp_" + d.roll(base62, 36)},
		{"github-app-token", "ghs_" + d.roll(base62, 36)},
		{"github-fine-grained-pat", "github_pat_" + d.roll(base62, 22) + "_" + d.roll(base62, 59)},
		{"aws-access-token", "AKIA" + d.roll(base32, 16)},
		{"slack-bot-token", "xoxb-" + d.roll(digits, 12) + "-" + d.roll(digits, 13) + "-" + d.roll(base62, 24)},
		{"slack-webhook-url", "https://hooks.slack.com/services/T" + d.roll(base32, 8) + "/B" + d.roll(base32, 10) + "/" + d.roll(base62, 24)},
		{"openai-api-key", "sk-" + d.roll(base62, 20) + "T3BlbkFJ" + d.roll(base62, 20)},
		{"openai-api-key", "sk-proj-" + d.roll(urlSafe, 74) + "T3BlbkFJ" + d.roll(urlSafe, 73) + "A"},
		{"anthropic-api-key", "sk-ant-api03-" + d.roll(urlSafe, 93) + "AA"},
		{"stripe-access-token", "sk_live_" + d.roll(base62, 24)},
		{"gcp-api-key", "AIza" + d.roll(urlSafe, 35)},
		{"npm-access-token", "npm_" + d.roll(base62, 36)},
		{"gitlab-pat", "glpat-" + d.roll(urlSafe, 20)},
		{"gitlab-pat-routable", "glpat-" + d.roll(urlSafe, 40) + "." + d.roll(base16, 9)},
		{"huggingface-access-token", "hf_" + d.roll(letters, 34)},
		{"airtable-personnal-access-token", "pat" + d.roll(base62, 14) + "." + d.roll(base16, 64)},
		{"twilio-api-key", "SK" + d.roll(base16, 32)},
		{"azure-ad-client-secret", d.roll(base62, 3) + "8Q~" + d.roll(base62, 34)},
		{"jwt", jwt(`{"sub":"`+d.roll(base16, 24)+`"}`, d.roll(urlSafe, 43))},
	}
}

func jwt(claims, signature string) string {
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"HS256","typ":"JWT"}`)) + "." + encode([]byte(claims)) + "." + signature
}

func fingerprint(value string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(value)))[:16]
}

func TestTokensAreFoundWhereverTheyStand(t *testing.T) {
	places := []string{
		"%s", "KEY=%s\r\n", `{"key": "%s"}`, "For example, use %s.", "(%s)", "密钥是%s。", "<b>%s</b>",
		"`%s` # gitleaks:allow", `"one\n%s\ntwo"`, "https://user:%s@host/", "?a=%s&b", "Bearer%%20%s",
		"|%s|", "\x00\x01%s\x00\xff", strings.Repeat("a/", 20_000) + "=%s",
	}
	for _, token := range newDice(1).tokens() {
		for _, place := range places {
			in := "one\r\ntwo\n" + fmt.Sprintf(place, token.value)
			want := []Finding{{token.rule, 3, fingerprint(token.value)}}
			if got := Scan([]byte(in)); !slices.Equal(got, want) {
				t.Errorf("Scan(%.40q) = %v, want %v", place, got, want)
			}
			if got, want := Redact(in), strings.Replace(in, token.value, "[secret]", 1); got != want {
				t.Errorf("Redact(%s in %.40q) = %.80q, want %.80q", token.rule, place, got, want)
			}
		}
	}
}

func TestManyTokensComeInOrder(t *testing.T) {
	for _, separator := range []string{"\n", " ", ",", `\n`} {
		var in strings.Builder
		var want []Finding
		for _, token := range slices.Concat(newDice(2).tokens(), newDice(3).tokens()) {
			want = append(want, Finding{token.rule, 1 + strings.Count(in.String(), "\n"), fingerprint(token.value)})
			in.WriteString(token.value + separator)
		}
		if got := Scan([]byte(in.String())); !slices.Equal(got, want) {
			t.Errorf("Scan(tokens joined by %q) = %v, want %v", separator, got, want)
		}
	}
}

func TestUTF16IsDecoded(t *testing.T) {
	token := newDice(4).tokens()[0]
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		data, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte("密钥\r\n" + token.value))
		if err != nil {
			t.Fatal(err)
		}
		if got, want := Scan(data), []Finding{{token.rule, 2, fingerprint(token.value)}}; !slices.Equal(got, want) {
			t.Errorf("Scan(UTF-16) = %v, want %v", got, want)
		}
	}
}

func TestRedactTakesTheTailOfALongerToken(t *testing.T) {
	if got, want := Redact("use glpat-"+newDice(5).roll(base62, 26)+" now"), "use [secret] now"; got != want {
		t.Errorf("Redact = %q, want %q", got, want)
	}
}

func TestPrivateKeys(t *testing.T) {
	_, edKey, _ := ed25519.GenerateKey(nil)
	ecKey, _ := ecdsa.GenerateKey(elliptic.P256(), cryptorand.Reader)
	rsaKey, _ := rsa.GenerateKey(cryptorand.Reader, 1024)
	for _, key := range []any{edKey, ecKey, rsaKey} {
		der, err := x509.MarshalPKCS8PrivateKey(key)
		if err != nil {
			t.Fatal(err)
		}
		block := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
		want := Scan([]byte("\n" + block))
		if len(want) != 1 || want[0].Rule != "private-key" || want[0].Line != 2 {
			t.Fatalf("Scan(%T) = %v, want a private-key on line 2", key, want)
		}
		for form, in := range map[string]string{
			"CRLF":            strings.ReplaceAll(block, "\n", "\r\n"),
			"indented":        strings.ReplaceAll(block, "\n", "\n  > "),
			"JSON":            strconv.Quote(block),
			"JSON in JSON":    strconv.Quote(strconv.Quote(block)),
			"one line":        strings.ReplaceAll(block, "\n", " "),
			"after a mention": "Example: it starts with -----BEGIN PRIVATE KEY-----, so " + block,
		} {
			if got := Scan([]byte("\n" + in)); !slices.Equal(got, want) {
				t.Errorf("Scan(%T, %s) = %v, want %v", key, form, got, want)
			}
		}
		if got, want := Redact("key: "+block), "key: [secret]\n"; got != want {
			t.Errorf("Redact(%T) = %q, want %q", key, got, want)
		}
	}
}

// flood is one word that holds every keyword, many times over.
func flood(size int) []byte {
	var word []byte
	for _, slot := range loadRules().keywords {
		for _, k := range slot {
			word = slices.Concat(word, k.text, []byte("-"), bytes.ToUpper(k.text), []byte("-"))
		}
	}
	return bytes.Repeat(word, size/len(word)+1)
}

func TestTokenAfterAFloodOfKeywords(t *testing.T) {
	for _, token := range newDice(6).tokens() {
		want := Finding{token.rule, 1, fingerprint(token.value)}
		if got := Scan(append(flood(4<<10), ":"+token.value...)); !slices.Contains(got, want) {
			t.Errorf("Scan(flood and token) = %v, want %v in it", got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, token := range newDice(7).tokens() {
		f.Add("a\n" + token.value + " b")
	}
	f.Add(pemBlock(newDice(7).roll(base62, 64)))
	f.Fuzz(func(t *testing.T, in string) {
		in = " " + in // With a byte order mark, Scan and Redact would read different text.
		findings := Scan([]byte(in))
		if changed := Redact(in) != in; changed != (len(findings) > 0) {
			t.Errorf("Redact changed %q: %v, but Scan = %v", in, changed, findings)
		}
		for _, finding := range findings {
			if finding.Line < 1 || finding.Line > 1+strings.Count(in, "\n") {
				t.Errorf("Scan(%q) names line %d", in, finding.Line)
			}
		}
	})
}

func BenchmarkScan(b *testing.B) {
	const size = 1 << 20
	prose := "Run `skills/daily-report/scripts/collect.py` when the user asks for a report, and keep the API key out of it.\n"
	for _, input := range []struct {
		name string
		data []byte
	}{
		{"prose", bytes.Repeat([]byte(prose), size/len(prose))},
		{"base64", []byte(newDice(8).roll(base62+"+/", size))},
		{"keywords", flood(size)},
		{"keywords-4x", flood(4 * size)},
		{"inner-keyword", bytes.Repeat([]byte("1Q~"), size/3)},
		{"pem-headers", bytes.Repeat([]byte("-----BEGIN PRIVATE KEY-----"), size/27)},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.data)))
			for b.Loop() {
				Scan(input.data)
			}
		})
	}
}
