package data

import (
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

var yamlErrorPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// ParseYAML reads a YAML document whose first line has the number firstLine.
func ParseYAML(source string, firstLine int) (Node, *SyntaxError) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		return Node{}, &SyntaxError{
			Line:  firstLine + failingLine(source, err),
			Cause: yamlErrorPrefix.ReplaceAllString(err.Error(), ""),
		}
	}
	if len(document.Content) == 0 {
		return Node{}, nil
	}
	reader := yamlReader{offset: firstLine - 1}
	return reader.convert(document.Content[0], 0, false)
}

// failingLine returns the index of the line at fault. The library names the
// line where the enclosing block began, or none, so this looks for the shortest
// prefix of the document that fails in the same way.
func failingLine(source string, failure error) int {
	lines := strings.SplitAfter(source, "\n")
	return sort.Search(len(lines)-1, func(i int) bool {
		err := yaml.Unmarshal([]byte(strings.Join(lines[:i+1], "")), new(yaml.Node))
		return err != nil && (err.Error() == failure.Error() || isUnclosed(err) && isUnclosed(failure))
	})
}

// isUnclosed reports whether err is about a quote or bracket left open.
func isUnclosed(err error) bool {
	return strings.Contains(err.Error(), "unexpected end of stream") || strings.Contains(err.Error(), "expected ',' or")
}

type yamlReader struct {
	offset     int
	aliasBytes int
}

func (r *yamlReader) convert(from *yaml.Node, depth int, aliased bool) (Node, *SyntaxError) {
	node := Node{Line: from.Line + r.offset}
	if depth > MaxDepth {
		return node, tooDeep(node.Line)
	}
	if aliased {
		const nodeBytes = 16
		if r.aliasBytes += nodeBytes + len(from.Value); r.aliasBytes > MaxAliasBytes {
			cause := fmt.Sprintf("aliases expand to more than %d MiB", MaxAliasBytes>>20)
			return node, &SyntaxError{Line: node.Line, Cause: cause, Limit: true}
		}
	}
	children := make([]Node, len(from.Content))
	for i, child := range from.Content {
		var err *SyntaxError
		if children[i], err = r.convert(child, depth+1, aliased); err != nil {
			return node, err
		}
	}
	switch from.Kind {
	case yaml.AliasNode:
		return r.convert(from.Alias, depth+1, true)
	case yaml.SequenceNode:
		node.Kind, node.Items = List, children
	case yaml.MappingNode:
		node.Kind = Map
		for i := 0; i+1 < len(children); i += 2 {
			node.Fields = append(node.Fields, Field{Key: children[i].String(), Line: children[i].Line, Value: children[i+1]})
		}
	default:
		if node.Kind = scalarKind(from.ShortTag()); node.Kind != Null {
			node.Text = from.Value
		}
		if from.Style == 0 {
			node.Comment = from.LineComment
		}
	}
	return node, nil
}

func scalarKind(tag string) Kind {
	switch tag {
	case "!!null":
		return Null
	case "!!int", "!!float":
		return Number
	case "!!bool":
		return Bool
	default:
		return String // YAML 1.2 has no dates.
	}
}

// Quote returns s as a double-quoted YAML scalar on one line. Every escape
// that Go writes for valid UTF-8 means the same in YAML.
func Quote(s string) string { return strconv.QuoteToGraphic(s) }
