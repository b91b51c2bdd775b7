package data

import (
	"cmp"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// ParseYAML reads a YAML document whose first line has the number firstLine.
func ParseYAML(source string, firstLine int) (Node, *SyntaxError) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		lines := strings.SplitAfter(source, "\n")
		index := failingLine(lines, err)
		line, cause := firstLine+index, strings.TrimPrefix(err.Error(), "yaml: ")
		if strings.HasPrefix(cause, "line ") {
			_, cause, _ = strings.Cut(cause, ": ")
		}
		if strings.HasPrefix(cause, "exceeded max depth") {
			return Node{}, tooDeep(line)
		}
		return Node{}, &SyntaxError{Line: line, Cause: cmp.Or(plainCause(lines[index]), cause)}
	}
	if len(document.Content) == 0 {
		return Node{}, nil
	}
	reader := yamlReader{lines: lineNumbers(source, firstLine)}
	return reader.convert(document.Content[0], 0, false)
}

// failingLine returns the index of the line at fault. The library names the
// line where the enclosing block began, or none, so this looks for the shortest
// prefix of the document that fails in the same way.
func failingLine(lines []string, failure error) int {
	return sort.Search(len(lines)-1, func(i int) bool {
		err := yaml.Unmarshal([]byte(strings.Join(lines[:i+1], "")), new(yaml.Node))
		return err != nil && (err.Error() == failure.Error() || isUnclosed(err) && isUnclosed(failure))
	})
}

// plainCause names the faults of a line that the library calls only "character
// that cannot start any token", or returns "".
func plainCause(line string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "it is indented with a tab, where YAML needs spaces"
	case strings.HasPrefix(line, "```"):
		return "a Markdown code fence (```) is not part of YAML"
	}
	return ""
}

// isUnclosed reports whether err is about a quote or bracket left open.
func isUnclosed(err error) bool {
	return strings.Contains(err.Error(), "unexpected end of stream") || strings.Contains(err.Error(), "expected ',' or")
}

// lineNumbers returns an editor's number for each line that the library counts.
// The library also ends a line at a lone CR and at the breaks of YAML 1.1.
func lineNumbers(source string, firstLine int) []int {
	numbers := []int{firstLine}
	for i, r := range source {
		switch last := numbers[len(numbers)-1]; {
		case r == '\n':
			numbers = append(numbers, last+1)
		case r == '\r' && !strings.HasPrefix(source[i:], "\r\n"), r == 0x85, r == 0x2028, r == 0x2029:
			numbers = append(numbers, last)
		}
	}
	return numbers
}

type yamlReader struct {
	lines      []int
	aliasBytes int
}

func (r *yamlReader) convert(from *yaml.Node, depth int, aliased bool) (Node, *SyntaxError) {
	node := Node{Line: r.lines[max(min(from.Line, len(r.lines)), 1)-1]}
	if depth > MaxDepth {
		return node, tooDeep(node.Line)
	}
	if aliased {
		const nodeBytes = 16
		if r.aliasBytes += nodeBytes + len(from.Value); r.aliasBytes > MaxAliasBytes {
			return node, TooManyAliases(node.Line)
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
