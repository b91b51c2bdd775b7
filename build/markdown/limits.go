package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
)

const (
	// MaxNesting is how deep blocks may nest. A quote counts one level and a
	// list two. Tags that nest deeper are shown as text.
	MaxNesting = 64

	// MaxWork is how many steps a document may cost for each of its bytes; one
	// shorter than 64 KiB counts as that long. Steps are counted, never timed,
	// ahead of each thing that goldmark is slow at in bulk. A mark (one of
	// * ~ [ ] < ` or a _ outside a word) costs the length of its paragraph, so
	// paragraphs may average 256 marks. Table cells, link definitions and lines
	// in nested blocks have prices too. The costliest of 7,255 documents in
	// public repositories of skills takes about a tenth of its allowance.
	MaxWork = 256

	minBudgetBytes = 64 << 10
	cellWork       = MaxWork     // Short rows are padded, so cells can outnumber bytes.
	containerWork  = MaxWork / 2 // Each line, even a blank one, visits each block around it.
	targetByteWork = 32          // A reference repeats its target in the page.
)

// A budget is the number of steps that a document has left.
type budget struct{ steps int64 }

// pastLimit is the panic that stops goldmark, which has no other way to stop.
type pastLimit struct{}

// withinLimits runs read, and cuts it short when the source passes a limit.
func withinLimits(text string, read func(*budget)) {
	defer func() {
		if cause := recover(); cause != nil && cause != (pastLimit{}) {
			panic(cause)
		}
	}()
	read(&budget{MaxWork * int64(max(len(text), minBudgetBytes))})
}

// spend pays for count things at the given price.
func (b *budget) spend(count, price int) {
	if b.steps -= int64(count) * int64(price); b.steps < 0 {
		panic(pastLimit{})
	}
}

// meteredInline charges for each mark that an inline parser is given.
type meteredInline struct{ parser.InlineParser }

func (m meteredInline) Parse(parent ast.Node, block source.Reader, pc parser.Context) ast.Node {
	if block.Peek() != '!' { // It is mostly prose, and an image pays at its "]".
		chargeMark(parent, pc)
	}
	return m.InlineParser.Parse(parent, block, pc)
}

// meteredLinks is meteredInline for a parser that must hear when a block ends.
type meteredLinks struct {
	meteredInline
	parser.CloseBlocker
}

func chargeMark(paragraph ast.Node, pc parser.Context) {
	lines := paragraph.Lines()
	stateOf(pc).work.spend(1, lines.At(lines.Len()-1).Stop-lines.At(0).Start)
}

// meteredContainer holds the parser of a block that can nest to both limits.
type meteredContainer struct{ parser.BlockParser }

func (m meteredContainer) Open(parent ast.Node, reader source.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	node, next := m.BlockParser.Open(parent, reader, pc)
	if node != nil && depth > MaxNesting {
		panic(pastLimit{})
	}
	return node, next
}

func (m meteredContainer) Continue(node ast.Node, reader source.Reader, pc parser.Context) parser.State {
	stateOf(pc).work.spend(1, containerWork)
	return m.BlockParser.Continue(node, reader, pc)
}
