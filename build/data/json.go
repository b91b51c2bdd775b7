package data

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// ParseJSON reads one JSON value whose first line has the number firstLine.
func ParseJSON(source string, firstLine int) (Node, *SyntaxError) {
	if err := json.Unmarshal([]byte(source), new(json.RawMessage)); err != nil {
		offset := len(source)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = max(int(syntax.Offset)-1, 0)
		}
		line := firstLine + strings.Count(source[:offset], "\n")
		if strings.HasSuffix(err.Error(), "exceeded max depth") {
			return Node{}, tooDeep(line)
		}
		return Node{}, &SyntaxError{Line: line, Cause: err.Error()}
	}
	reader := jsonReader{Decoder: json.NewDecoder(strings.NewReader(source)), source: source, line: firstLine}
	reader.UseNumber()
	return reader.value(0)
}

// jsonReader walks a document that is known to be valid.
type jsonReader struct {
	*json.Decoder
	source       string
	offset, line int
}

func (r *jsonReader) next() json.Token {
	token, _ := r.Token()
	end := int(r.InputOffset())
	r.line += strings.Count(r.source[r.offset:end], "\n")
	r.offset = end
	return token
}

func (r *jsonReader) value(depth int) (Node, *SyntaxError) {
	token := r.next()
	node := Node{Line: r.line}
	switch token := token.(type) {
	case string:
		node.Kind, node.Text = String, token
	case json.Number:
		node.Kind, node.Text = Number, token.String()
	case bool:
		node.Kind, node.Text = Bool, strconv.FormatBool(token)
	case json.Delim:
		if node.Kind = List; token == '{' {
			node.Kind = Map
		}
		return r.children(node, depth+1)
	}
	return node, nil
}

func (r *jsonReader) children(parent Node, depth int) (Node, *SyntaxError) {
	if depth > MaxDepth {
		return parent, tooDeep(parent.Line)
	}
	for r.More() {
		var key string
		if parent.Kind == Map {
			key, _ = r.next().(string)
		}
		line := r.line
		child, err := r.value(depth)
		if err != nil {
			return parent, err
		}
		if parent.Kind == Map {
			parent.Fields = append(parent.Fields, Field{Key: key, Line: line, Value: child})
		} else {
			parent.Items = append(parent.Items, child)
		}
	}
	r.next()
	return parent, nil
}
