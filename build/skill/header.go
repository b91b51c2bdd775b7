package skill

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/text"
)

// Repair is a part of a header that is not valid YAML and was read as plain text.
type Repair struct {
	Key             string // "" for lines that belong to no key.
	Text            string // The value that was taken.
	Line, LastLine  int
	Cause           string // The YAML reader's complaint.
	SpacelessColon  bool   // The key ends in "：", or in ":" with no space after it.
	StructuredValue bool   // The author meant a list, a map or a block, so quoting would change its meaning.
}

var (
	keyLine     = lazyRegexp(`^["']?([\pL\pN_][\pL\pN_.-]*)["']?[ \t]*(:[ \t]+|:$|:|：)`)
	headerLater = lazyRegexp(`(?m)^---[ \t]*\n(?:.*\n){0,20}?(?:name|description)[ \t]*:`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func isDelimiter(line string) bool { return strings.TrimRight(line, " \t\r\n\u00A0\u3000") == "---" }

// readHeader splits Text into Header and Body.
func (s *Skill) readHeader() {
	var start, offset, number int
	for line := range strings.Lines(s.Text) {
		number++
		offset += len(line)
		switch {
		case s.Opening > 0 && isDelimiter(line):
			s.Body, s.BodyLine = s.Text[offset:], number+1
			s.parseHeader(s.Text[start : offset-len(line)])
			return
		case isDelimiter(line):
			s.Opening, start = number, offset
		case s.Opening == 0 && strings.TrimSpace(line) != "":
			s.failWithoutHeader()
			return
		}
	}
	if s.Opening == 0 {
		s.failWithoutHeader()
		return
	}
	s.fail("header-unclosed", s.Opening, `the header has no closing "---", so no agent finds it`,
		`add a line that holds only "---" after the last key`)
}

func (s *Skill) failWithoutHeader() {
	start := strings.TrimSpace(s.Text[:min(len(s.Text), 100)])
	first, _, _ := strings.Cut(start, "\n")
	switch {
	case strings.HasPrefix(strings.TrimPrefix(start, "\x00"), "-\x00-\x00-"):
		s.fail("header-missing", 1, "the file is UTF-16 with no byte order mark, so no agent finds its header", "save the file as UTF-8")
		return
	case first != "" && strings.Trim(first, "-–—－ \t") == "":
		s.fail("header-missing", 1, "the file starts with "+text.Quote(first)+`, not "---", so no agent finds its header`,
			"put the header between two lines of exactly three ASCII hyphens")
		return
	}
	if at := headerLater().FindStringIndex(s.Text[:min(len(s.Text), MaxHeaderBytes)]); at != nil {
		s.fail("header-misplaced", 1+strings.Count(s.Text[:at[0]], "\n"),
			"text or a code fence comes before the header, so no agent finds it",
			`remove or move what is above this line, so that the file starts with "---"`)
		return
	}
	s.fail("header-missing", 1, "the file has no header, so the skill has no description",
		fmt.Sprintf("start the file with these lines:\n---\nname: %s\ndescription: <what it does and when to use it>\n---",
			ID(s.Folder, s.Folder)))
}

func (s *Skill) parseHeader(source string) {
	var err *data.SyntaxError
	if s.Header, s.Repairs, err = parseForgiving(source, s.Opening+1); err != nil {
		s.fail("header-too-large", err.Line, "the header cannot be read: "+err.Cause, "move this data into a file of its own")
	}
}

// parseForgiving reads a YAML map. If that fails it reads each top-level key
// alone, and takes a key that still fails as plain text, as lenient agents do.
// Only a document past a limit is an error.
func parseForgiving(source string, firstLine int) (data.Node, []Repair, *data.SyntaxError) {
	if len(source) > MaxHeaderBytes {
		return data.Node{}, nil, &data.SyntaxError{Line: firstLine, Cause: fmt.Sprintf("it is larger than %d KiB", MaxHeaderBytes>>10)}
	}
	whole, wholeErr := parseMap(source, firstLine)
	if wholeErr == nil || wholeErr.Limit {
		return whole, nil, wholeErr
	}
	header := data.Node{Kind: data.Map, Line: firstLine}
	var repairs []Repair
	line, expanded := firstLine, 0
	for _, lines := range splitKeys(source) {
		part, err := parseMap(strings.Join(lines, ""), line)
		if err != nil && err.Limit {
			return header, nil, err
		}
		// Each key is read with an allowance of its own, so their sum needs a limit too.
		if expanded += len(part.String()); expanded > data.MaxAliasBytes {
			return header, nil, data.TooManyAliases(line)
		}
		header.Fields = append(header.Fields, part.Fields...)
		if err != nil {
			repair := repairKey(lines, line, err.Cause)
			if repairs = append(repairs, repair); repair.Key != "" {
				value := data.Node{Kind: data.String, Text: repair.Text, Line: line}
				header.Fields = append(header.Fields, data.Field{Key: repair.Key, Line: line, Value: value})
			}
		}
		line += len(lines)
	}
	if len(repairs) == 0 { // The keys are sound alone but not together.
		repairs = append(repairs, Repair{Line: wholeErr.Line, LastLine: wholeErr.Line, Cause: wholeErr.Cause})
	}
	return header, repairs, nil
}

// parseMap reads YAML that must be a map or empty.
func parseMap(source string, firstLine int) (data.Node, *data.SyntaxError) {
	node, err := data.ParseYAML(source, firstLine)
	if err != nil {
		return data.Node{}, err
	}
	sound := node.Kind == data.Map || node.Kind == data.Null
	for _, field := range node.Fields {
		sound = sound && !strings.Contains(field.Key, "：")
	}
	if !sound {
		return data.Node{}, &data.SyntaxError{Line: node.Line, Cause: `expected "key: value"`}
	}
	node.Kind = data.Map
	return node, nil
}

// splitKeys groups the lines of source by the top-level key that they belong to.
func splitKeys(source string) [][]string {
	var groups [][]string
	for line := range strings.Lines(source) {
		if len(groups) == 0 || keyLine().MatchString(strings.TrimSuffix(line, "\n")) && !isURL(line) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], line)
	}
	return groups
}

func isURL(line string) bool {
	return strings.HasPrefix(line, "http://") || strings.HasPrefix(line, "https://")
}

func repairKey(lines []string, firstLine int, cause string) Repair {
	repair := Repair{Line: firstLine, LastLine: firstLine, Cause: cause}
	first := strings.TrimSuffix(lines[0], "\n")
	if match := keyLine().FindStringSubmatch(first); match != nil {
		repair.Key, first = match[1], strings.TrimSpace(first[len(match[0]):])
		repair.SpacelessColon = match[2] == "：" || match[2] == ":" && first != ""
	}
	isBlock := first != "" && strings.ContainsRune("|>", rune(first[0])) && strings.Trim(first[1:], "+-") == ""
	repair.StructuredValue = first == "" || isBlock || first[0] == '{'
	var parts []string
	if first != "" && !isBlock {
		parts = append(parts, first)
	}
	for i, line := range lines[1:] {
		if part := strings.TrimSpace(line); part != "" && !strings.HasPrefix(line, "#") {
			parts, repair.LastLine = append(parts, part), firstLine+1+i
		}
	}
	repair.Text = strings.Join(parts, " ")
	if n := len(repair.Text); n >= 2 && repair.Text[0] == repair.Text[n-1] && strings.ContainsRune(`"'`, rune(repair.Text[0])) {
		repair.Text = repair.Text[1 : n-1]
	}
	return repair
}
