package search

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// field is a part of a skill that has its own weight.
type field uint8

const (
	nameField field = iota
	descriptionField
	phraseField
	tagField
	whenField
	headingField
	proseField
	codeField
	excludedField // What the skill says that it is not for.
	fieldCount
)

// counts holds a number of words for each field.
type counts [fieldCount]int32

// inHeader reports whether any word is in what an agent reads before it chooses a skill.
func (c *counts) inHeader() bool {
	return c[nameField]+c[descriptionField]+c[phraseField] > 0
}

// Terms is the analysed text of one skill. It refers to nothing outside itself,
// so it can be cached between builds of one version and one language.
//
// It holds the length of each field, the number of terms, each term (those of
// the header first) and then the pairs of neighbouring terms, all as varints.
type Terms string

// term is a stem in one skill.
type term struct {
	stem   string
	forms  string // The words, other than the stem, that gave it; a space follows each.
	counts counts
}

// pair is two terms that stand side by side, by their places in Terms.
type pair struct {
	first, second int32
	field         field
}

func appendNumber[N int | int32 | field](dst []byte, n N) []byte {
	return binary.AppendUvarint(dst, uint64(n))
}

func appendCounts(dst []byte, c *counts) []byte {
	present := 0
	for f, n := range c {
		if n > 0 {
			present |= 1 << f
		}
	}
	dst = appendNumber(dst, present)
	for _, n := range c {
		if n > 0 {
			dst = appendNumber(dst, n)
		}
	}
	return dst
}

func appendTerms(dst []byte, lengths *counts, terms []term, pairs []pair) []byte {
	dst = appendNumber(appendCounts(dst, lengths), len(terms))
	for i := range terms {
		t := &terms[i]
		dst = append(appendNumber(dst, len(t.stem)), t.stem...)
		dst = append(appendNumber(dst, len(t.forms)), t.forms...)
		dst = appendCounts(dst, &t.counts)
	}
	for _, p := range pairs {
		dst = appendNumber(appendNumber(appendNumber(dst, p.first), p.second), p.field)
	}
	return dst
}

// termsDecoder reads the parts of a Terms in order. Past the end it reads zeros.
type termsDecoder struct {
	rest    string
	lengths counts
}

func (t Terms) decoder() *termsDecoder {
	d := &termsDecoder{rest: string(t)}
	d.lengths = d.counts()
	return d
}

func (d *termsDecoder) number() (n int) {
	for shift := 0; d.rest != ""; shift += 7 {
		c := d.rest[0]
		d.rest = d.rest[1:]
		n |= int(c&0x7F) << shift
		if c < 0x80 {
			break
		}
	}
	return n
}

func (d *termsDecoder) text() (s string) {
	size := d.number()
	s, d.rest = d.rest[:size], d.rest[size:]
	return s
}

func (d *termsDecoder) counts() (c counts) {
	for present := uint(d.number()); present != 0; present &= present - 1 {
		c[bits.TrailingZeros(present)] = int32(d.number())
	}
	return c
}

// terms yields each term. The value is only valid until the next.
func (d *termsDecoder) terms() iter.Seq[*term] {
	return func(yield func(*term) bool) {
		var t term
		for range d.number() {
			if t = (term{d.text(), d.text(), d.counts()}); !yield(&t) {
				return
			}
		}
	}
}

// pairs yields the pairs, once all the terms have been read.
func (d *termsDecoder) pairs() iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for d.rest != "" && yield(pair{int32(d.number()), int32(d.number()), field(d.number())}) {
		}
	}
}
