package highlight

import (
	"reflect"
	"sync"

	"github.com/alecthomas/chroma/v2"

	"github.com/skillmanac/skillmanac/build/highlight/pattern"
)

// A grammar is one of chroma's rule tables. Each state, and each rule, is
// compiled when code first reaches it.
type grammar struct {
	index  *index
	config *chroma.Config
	states map[string]*state
	rules  map[string]func() []*rule // By state, with includes spelled out.
}

// A rule says which tokens a match gives, and how it changes the state.
type rule struct {
	pattern *pattern.Pattern
	kind    chroma.TokenType // The kind of the whole match, when emit is nil.
	emit    emitter
	moves   []move
}

// A move pops states or pushes one. The zero move pushes the current state.
type move struct {
	pop  int
	push *state
}

// An emitter adds the tokens for the groups of a match in a piece.
type emitter func(s *scanner, p piece, groups []pattern.Range)

// newGrammar panics on a table that is not valid. The tables are part of the
// program, and a test compiles them all.
func newGrammar(x *index, stock *chroma.RegexLexer) *grammar {
	g := &grammar{x, stock.Config(), map[string]*state{}, map[string]func() []*rule{}}
	// The exported Rules method would also compile every pattern for chroma's driver.
	table, err := field[func() (chroma.Rules, error)](stock, "fetchRulesFunc")()
	if err != nil {
		panic(err)
	}
	for name, rules := range table {
		g.states[name] = &state{grammar: g, names: []string{name}}
		g.rules[name] = sync.OnceValue(func() []*rule { return g.compile(rules) })
	}
	return g
}

func (g *grammar) rulesOf(states []string) (rules []*rule) {
	for _, name := range states {
		rules = append(rules, g.rules[name]()...)
	}
	return rules
}

func (g *grammar) compile(table []chroma.Rule) (rules []*rule) {
	for _, stock := range table {
		if mutatorKind(stock.Mutator) == "include" {
			rules = append(rules, g.rules[field[string](stock.Mutator, "State")]()...)
			continue
		}
		r := &rule{kind: chroma.Ignore, moves: g.moves(stock.Mutator)}
		if kind, ok := stock.Type.(chroma.TokenType); ok {
			r.kind = kind
		} else if stock.Type != nil {
			r.emit = g.emitter(stock.Type)
		}
		var err error
		if r.pattern, err = pattern.Compile(g.withFlags(stock.Pattern), r.emit != nil); err != nil {
			panic(err)
		}
		rules = append(rules, r)
	}
	return rules
}

func (g *grammar) withFlags(expression string) string {
	flags := ""
	if !g.config.NotMultiline {
		flags += "m"
	}
	if g.config.CaseInsensitive {
		flags += "i"
	}
	if g.config.DotAll {
		flags += "s"
	}
	return "(?" + flags + ":" + expression + ")"
}

// moves leaves out mutators written in Go, which need chroma's own driver. Apart
// from Raku, that is only the one for Haxe's conditional compilation.
func (g *grammar) moves(mutator chroma.Mutator) (moves []move) {
	switch mutatorKind(mutator) {
	case "pop":
		if depth := field[int](mutator, "Depth"); depth > 0 {
			return []move{{pop: depth}}
		}
	case "combined":
		return []move{{push: &state{grammar: g, names: field[[]string](mutator, "States")}}}
	case "push":
		for _, name := range field[[]string](mutator, "States") {
			if name == "#pop" {
				moves = append(moves, move{pop: 1})
			} else {
				moves = append(moves, move{push: g.state(name)})
			}
		}
		if moves == nil {
			return []move{{}}
		}
	case "mutators":
		for _, each := range field[[]chroma.Mutator](mutator, "Mutators") {
			moves = append(moves, g.moves(each)...)
		}
	}
	return moves
}

// state returns a state with no rules for a name that the table fails to define.
func (g *grammar) state(name string) *state {
	if st := g.states[name]; st != nil {
		return st
	}
	return &state{grammar: g}
}

func mutatorKind(mutator chroma.Mutator) string {
	if known, ok := mutator.(chroma.SerialisableMutator); ok {
		return known.MutatorKind()
	}
	return ""
}

func (g *grammar) emitter(stock chroma.Emitter) emitter {
	known, ok := stock.(chroma.SerialisableEmitter)
	if !ok {
		return g.standIn(stock)
	}
	switch known.EmitterKind() {
	case "bygroups":
		return byGroups(g.emitters(stock))
	case "usingbygroup":
		label, code := field[int](stock, "SublexerNameGroup"), field[int](stock, "CodeGroup")
		return g.index.labelled(label, code, g.emitters(stock))
	case "using":
		return g.index.using(field[string](stock, "Lexer"))
	case "usingself":
		return inline(g.state(field[string](stock, "State")).lex)
	}
	return whole(stock.(chroma.TokenType))
}

func (g *grammar) emitters(parent chroma.Emitter) (emitters []emitter) {
	for _, stock := range field[chroma.Emitters](parent, "Emitters") {
		if stock == nil {
			stock = chroma.Ignore
		}
		emitters = append(emitters, g.emitter(stock))
	}
	return emitters
}

// field reads a field of the struct that v points to. Chroma exports neither
// the types of its mutators and emitters nor the parts of its lexers.
func field[T any](v any, name string) T {
	f := reflect.ValueOf(v).Elem().FieldByName(name)
	return *reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Interface().(*T)
}
