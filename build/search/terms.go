package search

import (
	"encoding/binary"
	"iter"
	"strings"
)

// Terms is the analysed and scored text of one skill. It depends on no other
// skill, so it can be cached between builds of one version and one language.
//
// It holds the number of terms, each term (those of the header first) and then
// the pairs. Numbers are varints, and a text follows its length.
type Terms string

// term is a stem in one skill.
type term struct {
	stem        string
	forms       forms
	level       int // How much the skill is about it; 0 if it only stands in a "not for" clause.
	occurrences int
	inHeader    int // Its occurrences in what an agent reads before it chooses a skill.
}

// headerLimit bounds term.inHeader, so that it shares a byte with the occurrences.
const headerLimit = 4

// pair is two terms that stand side by side, by their places in Terms.
type pair struct {
	first, second, level int
}

// forms lists the words, other than the stem itself, that give a stem. Each is
// a control character that counts the bytes which it shares with the stem, then
// its other bytes, then a space.
type forms string

func newForm(stem, word string) forms {
	shared := min(commonPrefix(stem, word), ' '-1)
	return forms(string(rune(shared)) + word[shared:] + " ")
}

// union returns f and those of other that it lacks.
func (f forms) union(other forms) forms {
	for form := range strings.SplitAfterSeq(string(other), " ") {
		if !strings.Contains(string(f), form) {
			f += forms(form)
		}
	}
	return f
}

func (f forms) words(stem string) (words []string) {
	for rest := string(f); rest != ""; {
		end := strings.IndexByte(rest, ' ')
		words, rest = append(words, stem[:rest[0]]+rest[1:end]), rest[end+1:]
	}
	return words
}

func appendNumber(dst []byte, n int) []byte {
	return binary.AppendUvarint(dst, uint64(n))
}

func (t term) appendTo(dst []byte) []byte {
	dst = append(appendNumber(dst, len(t.stem)), t.stem...)
	dst = append(appendNumber(dst, len(t.forms)), t.forms...)
	return appendNumber(appendNumber(dst, t.level), t.occurrences*headerLimit+min(t.inHeader, headerLimit-1))
}

func (p pair) appendTo(dst []byte) []byte {
	return appendNumber(appendNumber(appendNumber(dst, p.first), p.second), p.level)
}

// termsDecoder reads the parts of a Terms in order. Past the end it reads zeros.
type termsDecoder struct {
	source Terms
	at     int
}

func (d *termsDecoder) number() (n int) {
	for shift := 0; d.at < len(d.source); shift += 7 {
		c := d.source[d.at]
		d.at++
		if n |= int(c&0x7F) << shift; c < 0x80 {
			break
		}
	}
	return n
}

func (d *termsDecoder) text() string {
	size := d.number()
	d.at += size
	return string(d.source[d.at-size : d.at])
}

func (d *termsDecoder) terms() iter.Seq[term] {
	return func(yield func(term) bool) {
		for range d.number() {
			stem, words, level, counts := d.text(), d.text(), d.number(), d.number()
			if !yield(term{stem, forms(words), level, counts / headerLimit, counts % headerLimit}) {
				return
			}
		}
	}
}

// pairs yields the pairs, once all the terms have been read.
func (d *termsDecoder) pairs() iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for d.at < len(d.source) {
			if !yield(pair{d.number(), d.number(), d.number()}) {
				return
			}
		}
	}
}
