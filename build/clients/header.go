package clients

import (
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// header is a skill's header as the skills CLI reads it: with none of the
// forgiveness of package skill, and by the rules of npm's "yaml" 2.9, which
// follows YAML 1.2 where our own reader follows libyaml.
type header struct {
	data.Node
	failure *Reason
}

func unreadable(reason Reason) header { return header{failure: &reason} }

func invalidAt(line int) header { return unreadable(because(YAMLInvalid, line).at(line)) }

func readHeader(s *skill.Skill) header {
	if s.Fault != nil {
		return unreadable(because(Unpublished))
	}
	if main, _ := s.Files.Find(skill.MainFile); text.IsUTF16(main.Data) {
		return unreadable(because(UTF16))
	}
	rest, opens := strings.CutPrefix(s.Text, "---\n")
	if !opens {
		return unreadable(because(HeaderNotFound).at(s.Opening))
	}
	source, _, _ := strings.Cut(rest, "\n---") // Any line that starts so ends the header.
	const firstLine = 2
	node, tolerated := s.Header, tolerate(source)
	// Nearly always the header that package skill has parsed is the same one.
	if len(s.Repairs) > 0 || tolerated != source || firstLine+strings.Count(source, "\n")+2 != s.BodyLine {
		var err *data.SyntaxError
		if node, err = data.ParseYAML(tolerated, firstLine); err != nil {
			return invalidAt(err.Line)
		}
	}
	if repeated := node.Repeated(); len(repeated) > 0 {
		return invalidAt(repeated[0].Line)
	}
	strict := strictness{lines: strings.Split("\n\n"+tolerated, "\n")}
	if line := strict.firstFault(node); line > 0 {
		return invalidAt(line)
	}
	return header{Node: node}
}

// isString reports whether YAML 1.2 reads a value as a string. It has neither
// binary numbers nor digit separators.
func isString(value data.Node) bool {
	return value.Kind == data.String ||
		value.Kind == data.Number && (strings.Contains(value.Text, "_") || strings.HasPrefix(value.Text, "0b"))
}

// tolerate rewrites what npm's reader accepts and ours refuses, keeping the
// structure and the lines: control characters, Unicode line breaks, escaped
// surrogates, a "?" within a word, and tabs on a line with no content.
func tolerate(source string) string {
	var out strings.Builder
	out.Grow(len(source))
	for line := range strings.Lines(source) {
		if content := strings.TrimLeft(line, " \t"); strings.Contains(line[:len(line)-len(content)], "\t") &&
			(strings.TrimSpace(content) == "" || content[0] == '#') {
			line = content
		}
		for i, r := range line {
			isControl := r < ' ' && r != '\t' && r != '\n' || r >= 0x7F && r < 0xA0 || r == 0x2028 || r == 0x2029 || r|1 == 0xFFFF
			switch {
			case isControl, r == '?' && i > 0 && line[i-1] != ' ':
				r = 'x'
			case r|0x20 == 'd' && strings.HasSuffix(line[:i], `\u`):
				r = 'a'
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

// strictness finds what our reader accepts and npm's refuses.
type strictness struct {
	lines []string // Indexed by line number.
}

// firstFault returns the line of the first fault in a header, or 0.
func (s strictness) firstFault(header data.Node) int {
	ended := false
	for number, line := range s.lines {
		if content := strings.TrimSpace(line); ended && content != "" && content[0] != '#' {
			return number // A second document.
		}
		ended = ended || strings.TrimRight(line, " \t") == "..."
	}
	if strings.HasPrefix(s.rest(header.Line, 0), "{") {
		return 0
	}
	return s.block(header)
}

func (s strictness) rest(line, column int) string {
	if line >= len(s.lines) {
		return ""
	}
	return strings.TrimLeft(s.lines[line][min(column, len(s.lines[line])):], " \t")
}

// block checks the values of a block map or a block list.
func (s strictness) block(parent data.Node) int {
	for _, field := range parent.Fields {
		line := s.lines[min(field.Line, len(s.lines)-1)]
		indent := len(line) - len(strings.TrimLeft(line, " -"))
		colon := strings.Index(line, ": ")
		if fault := s.value(field.Value, field.Line, colon+1, indent); fault > 0 {
			return fault
		}
	}
	for _, item := range parent.Items {
		line := s.lines[min(item.Line, len(s.lines)-1)]
		dash := len(line) - len(strings.TrimLeft(line, " "))
		if !strings.HasPrefix(line[dash:], "- ") {
			continue
		}
		if fault := s.value(item, item.Line, dash+1, dash); fault > 0 {
			return fault
		}
	}
	return 0
}

// value checks a value whose key or dash, with the given indent, ends at a column of a line.
func (s strictness) value(value data.Node, line, column, indent int) int {
	if value.Line < line {
		return 0 // An alias, checked where its anchor is.
	}
	if value.Line > line {
		line, column = value.Line, 0
	}
	start := s.rest(line, column)
	isQuotedKey := value.Kind == data.Map && !strings.HasPrefix(start, "{")
	switch {
	case start == "" || isQuotedKey:
	case start[0] == ',', (start[0] == '>' || start[0] == '|') && len(s.lines[line])-len(start) <= indent:
		return line
	case strings.IndexByte(`"'[{`, start[0]) >= 0:
		return s.flow(start, line, indent)
	}
	return s.block(value)
}

// flow follows a quoted or bracketed value to its end. Each further line must
// be indented more than the key, but for the last closing bracket.
func (s strictness) flow(rest string, line, indent int) int {
	var scan flowScanner
	for !scan.read(rest) && line+1 < len(s.lines) {
		line++
		rest = strings.TrimLeft(s.lines[line], " ")
		needed := indent + 1
		if content := strings.TrimSpace(rest); content == "" || scan.quote == 0 && content[0] == '#' {
			continue
		} else if scan.quote == 0 && scan.depth == 1 && (content[0] == ']' || content[0] == '}') {
			needed = indent
		}
		if len(s.lines[line])-len(rest) < needed {
			return line
		}
	}
	if scan.faulty {
		return line
	}
	return 0
}

// flowScanner tracks quotes and brackets through YAML that is otherwise valid.
type flowScanner struct {
	quote  byte
	depth  int
	plain  bool // Within an unquoted scalar, where a quote is only a character.
	faulty bool
}

// read takes one line and reports whether the value, or the scan, has ended.
func (f *flowScanner) read(line string) (ended bool) {
	for i := 0; i < len(line); i++ {
		c, next := line[i], line[i+1:]
		switch {
		case f.quote == '"' && c == '\\':
			f.faulty = f.faulty || strings.HasPrefix(next, "'")
			i++
		case f.quote == '\'' && c == '\'' && strings.HasPrefix(next, "'"):
			i++
		case f.quote != 0:
			if c == f.quote {
				f.quote = 0
			}
		case c == '#' && (i == 0 || line[i-1] == ' '):
			return false
		case (c == '"' || c == '\'') && !f.plain:
			f.quote = c
		case c == '[' || c == '{':
			f.depth, f.plain = f.depth+1, false
		case c == ']' || c == '}':
			f.depth, f.plain = f.depth-1, false
		case c == ',' || c == ':':
			f.plain = false
		case c != ' ' && c != '\t':
			f.plain = true
		}
		if f.quote == 0 && f.depth == 0 {
			f.faulty = f.faulty || strings.HasPrefix(next, "#") // A comment needs a space before it.
			return true
		}
	}
	return f.faulty
}
