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

	// MaxWork is how many steps a document may cost for each of its bytes, and
	// one that is shorter than 64 KiB counts as that long. Steps are charged
	// ahead of each thing that goldmark can take quadratic time over: a mark
	// (one of * _ ~ [ ] < and `) costs the length of its paragraph, and table
	// cells and link definitions have a price too. So a document of 64 KiB may
	// be one paragraph with 256 marks, or paragraphs of any size with up to 256
	// each; a paragraph of 4 KiB may be nothing but marks.
	MaxWork = 256

	minBudgetBytes = 64 << 10
	cellWork       = MaxWork // Short rows are padded, so cells can outnumber bytes.
	targetByteWork = 32      // A reference repeats its target in the page.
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
	lines := parent.Lines()
	stateOf(pc).work.spend(1, lines.At(lines.Len()-1).Stop-lines.At(0).Start)
	return m.InlineParser.Parse(parent, block, pc)
}

func (m meteredInline) CloseBlock(parent ast.Node, block source.Reader, pc parser.Context) {
	if closer, ok := m.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// shallowBlock holds the parser of a container block to MaxNesting.
type shallowBlock struct{ parser.BlockParser }

func (s shallowBlock) Open(parent ast.Node, reader source.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	node, next := s.BlockParser.Open(parent, reader, pc)
	if node != nil && depth > MaxNesting {
		panic(pastLimit{})
	}
	return node, next
}
