package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
)

// tableTransformer is goldmark's reader of tables, except that it drops no cells
// from a row that has too many.
type tableTransformer struct{}

func (tableTransformer) Transform(node *ast.Paragraph, reader source.Reader, pc parser.Context) {
	s, lines := stateOf(pc), node.Lines()
	columns := 0
	for i := 1; i < lines.Len(); i++ {
		line := s.text[lines.At(i).Start:lines.At(i).Stop]
		if strings.TrimLeft(line, "|-: \t\r\n\v\f") == "" && strings.Contains(line, "-") {
			columns = max(columns, strings.Count(line, "|")+1)
		}
	}
	if columns == 0 {
		return
	}
	s.work.spend(columns*lines.Len(), cellWork)

	parent, next := node.Parent(), node.NextSibling()
	extension.NewTableParagraphTransformer().Transform(node, reader, pc)
	last := parent.LastChild()
	if next != nil {
		last = next.PreviousSibling()
	}
	if table, ok := last.(*gfm.Table); ok {
		for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
			keepSurplus(s.text, row)
		}
	}
}

// keepSurplus mends a row that has more cells than the header. The cause is mostly
// a bar in code, as in `ls | wc`, so those stop counting if that makes the row
// fit. Otherwise the last cell takes in the rest of the line.
func keepSurplus(text string, row ast.Node) {
	last := row.LastChild().Lines()
	if last.Len() == 0 {
		return
	}
	segment := last.At(0)
	rest, _, _ := strings.Cut(text[segment.Stop:], "\n")
	if rest = strings.TrimRight(rest, "| \t"); rest == "" {
		return
	}
	end := segment.Stop + len(rest)
	cells := cutOutsideCode(text, row.FirstChild().Lines().At(0).Start, end)
	if len(cells) != row.ChildCount() {
		last.Set(0, segment.WithStop(end))
		return
	}
	for cell := row.FirstChild(); cell != nil; cell, cells = cell.NextSibling(), cells[1:] {
		cell.Lines().Set(0, cells[0])
	}
}

// cutOutsideCode returns the cells of text[start:end], where a bar is plain text
// after a backslash or between runs of backticks of one length.
func cutOutsideCode(text string, start, end int) (cells []source.Segment) {
	add := func(stop int) {
		cell := strings.TrimLeft(text[start:stop], " \t")
		from := stop - len(cell)
		cells, start = append(cells, source.NewSegment(from, from+len(strings.TrimRight(cell, " \t")))), stop+1
	}
	open := 0
	for i := start; i < end; i++ {
		switch text[i] {
		case '`':
			run := end - i - len(strings.TrimLeft(text[i:end], "`"))
			switch i += run - 1; open {
			case 0:
				open = run
			case run:
				open = 0
			}
		case '|':
			if open == 0 && !strings.HasSuffix(text[:i], `\`) {
				add(i)
			}
		}
	}
	add(end)
	return cells
}
