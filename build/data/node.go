// Package data reads YAML and JSON into one tree that keeps what the author
// typed: key order, line numbers, and scalars as text, so 1.10 is never 1.1.
// Reading is bounded in depth and size, whatever the input.
package data

import (
	"fmt"
	"slices"
	"strings"
)

// The limits on a document.
const (
	MaxDepth      = 64
	MaxAliasBytes = 1 << 20 // What aliases may add to a document when expanded.
)

// Kind is the type that a YAML 1.2 reader gives a value.
type Kind uint8

// The kinds. The zero Node is Null, so look-ups can be chained.
const (
	Null Kind = iota
	String
	Number
	Bool
	List
	Map
)

// Node is a value in a document.
type Node struct {
	Kind   Kind
	Text   string  // A scalar, as typed.
	Items  []Node  // A list's values.
	Fields []Field // A map's entries in file order, repeated keys included.
	Line   int
	// Comment is what follows " #" on the line of an unquoted YAML scalar.
	Comment string
}

// Field is an entry of a map.
type Field struct {
	Key   string
	Line  int
	Value Node
}

// SyntaxError says where and why a document cannot be read.
type SyntaxError struct {
	Line  int
	Cause string
	Limit bool // The document is well formed but past a limit.
}

// Field returns the entry with the given key. Of repeated keys the last wins.
func (n Node) Field(key string) (Field, bool) {
	for _, field := range slices.Backward(n.Fields) {
		if field.Key == key {
			return field, true
		}
	}
	return Field{}, false
}

// Get follows keys through nested maps. A missing key gives a Null node.
func (n Node) Get(keys ...string) Node {
	for _, key := range keys {
		field, _ := n.Field(key)
		n = field.Value
	}
	return n
}

// IsScalar reports whether n is a string, a number or a boolean.
func (n Node) IsScalar() bool { return n.Kind == String || n.Kind == Number || n.Kind == Bool }

// Truth reads n as a yes or a no, in the spellings that people use.
func (n Node) Truth() (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(n.Text)) {
	case "true", "yes", "on", "是":
		return true, true
	case "false", "no", "off", "否":
		return false, true
	}
	return false, false
}

// Strings returns the trimmed, non-empty scalars of a list, or of n itself.
func (n Node) Strings() []string {
	items := n.Items
	if n.IsScalar() {
		items = []Node{n}
	}
	var all []string
	for _, item := range items {
		if s := strings.TrimSpace(item.Text); s != "" {
			all = append(all, s)
		}
	}
	return all
}

// String returns n on one line for people to read, in YAML's flow style.
func (n Node) String() string {
	parts := make([]string, 0, len(n.Items)+len(n.Fields))
	for _, item := range n.Items {
		parts = append(parts, item.String())
	}
	for _, field := range n.Fields {
		parts = append(parts, field.Key+": "+field.Value.String())
	}
	switch n.Kind {
	case List:
		return "[" + strings.Join(parts, ", ") + "]"
	case Map:
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return n.Text
	}
}

// Repeated returns the entries, at any depth, whose key came earlier in the same map.
func (n Node) Repeated() []Field {
	var repeated []Field
	seen := make(map[string]bool, len(n.Fields))
	for _, field := range n.Fields {
		if seen[field.Key] {
			repeated = append(repeated, field)
		}
		seen[field.Key] = true
		repeated = append(repeated, field.Value.Repeated()...)
	}
	for _, item := range n.Items {
		repeated = append(repeated, item.Repeated()...)
	}
	return repeated
}

func tooDeep(line int) *SyntaxError {
	return &SyntaxError{Line: line, Cause: fmt.Sprintf("values are nested more than %d deep", MaxDepth), Limit: true}
}

// TooManyAliases returns the error for a document that is past MaxAliasBytes.
func TooManyAliases(line int) *SyntaxError {
	return &SyntaxError{Line: line, Cause: fmt.Sprintf("aliases expand to more than %d MiB", MaxAliasBytes>>20), Limit: true}
}
