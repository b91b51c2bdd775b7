// Package highlight turns source code into compact HTML. The text of that HTML
// is always the code itself, and the same code always gives the same HTML.
package highlight

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// AppendBlock appends the inner HTML of a <pre><code> element for a fenced
// block. The label is the fence's language word, and may be unknown or empty.
func AppendBlock(dst []byte, label, code string) []byte {
	if label == "" {
		return appendSpans(dst, code, nil, false)
	}
	return appendSpans(dst, code, scan(lexers.Get(label), code), false)
}

// AppendFile appends the inner HTML of a <pre><code> element for a whole file.
// Each line starts with an empty link to itself, outside any token.
func AppendFile(dst []byte, path, code string) []byte {
	return appendSpans(dst, code, scan(lexers.Match(path), code), true)
}

// Language returns the display name of a file's language, or "" for plain text.
func Language(path, _ string) string {
	if lexer := lexers.Match(path); lexer != nil && lexer.Config().Name != "plaintext" {
		return lexer.Config().Name
	}
	return ""
}

func scan(lexer chroma.Lexer, code string) (spans []span) {
	if lexer == nil {
		return nil
	}
	tokens, _ := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, code)
	end := 0
	for _, token := range tokens {
		if !strings.HasPrefix(code[end:], token.Value) {
			break
		}
		end += len(token.Value)
		spans = append(spans, span{end, token.Type})
	}
	return spans
}

type span struct {
	end  int
	kind chroma.TokenType
}
