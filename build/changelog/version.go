package changelog

import (
	"cmp"
	"slices"
	"strings"
)

// A version is one that can be put in order. Its numbers stay text, so that none
// is too long to hold.
type version struct {
	numbers []string
	stage   []string // The words and numbers of a suffix such as "rc.1".
	build   string
}

// SameVersion reports whether a and b name one version: "v1.2", "1.2" and
// "1.2.0" do. An empty string names none.
func SameVersion(a, b string) bool {
	x, xOK := parseVersion(a)
	y, yOK := parseVersion(b)
	if xOK && yOK {
		return x.compare(y) == 0 && x.build == y.build
	}
	return normalVersion(a) != "" && normalVersion(a) == normalVersion(b)
}

// CompareVersions returns -1, 0 or 1 as a comes before, with or after b, by the
// rules of Semantic Versioning stretched to any count of numbers and to dates.
// Words such as "latest" have no order, nor has a date against a plain number.
func CompareVersions(a, b string) (order int, ordered bool) {
	x, xOK := parseVersion(a)
	y, yOK := parseVersion(b)
	if !xOK || !yOK || x.startsWithYear() != y.startsWithYear() {
		return 0, SameVersion(a, b)
	}
	return x.compare(y), true
}

// normalVersion returns s in lower case and without a leading "v" or "version".
func normalVersion(s string) string {
	s = strings.ToLower(strings.TrimSpace(fold(s)))
	for _, prefix := range [...]string{"version", "版本", "v"} {
		rest := strings.TrimLeft(strings.TrimPrefix(s, prefix), " .:")
		if strings.IndexAny(strings.TrimPrefix(rest, "v"), digits) == 0 {
			s = rest
		}
	}
	return s
}

func parseVersion(s string) (version, bool) {
	s = normalVersion(s)
	if day, ok := ParseDate(s); ok && !strings.Contains(s, ":") {
		s = day.Format("2006.1.2")
	}
	if len(s) > maxLabel {
		return version{}, false
	}
	m := patterns().versionParts.FindStringSubmatch(s)
	if m == nil {
		return version{}, false
	}
	v := version{numbers: strings.Split(m[1], "."), build: m[4]}
	for last := len(v.numbers) - 1; last > 0 && strings.Trim(v.numbers[last], "0") == ""; last-- {
		v.numbers = v.numbers[:last]
	}
	for part := range strings.FieldsFuncSeq(m[2]+m[3], func(r rune) bool { return r == '.' || r == '-' }) {
		// People mean "rc10" to come after "rc9".
		if word := strings.TrimRight(part, digits); word != "" && word != part {
			v.stage, part = append(v.stage, word), part[len(word):]
		}
		v.stage = append(v.stage, part)
	}
	return v, true
}

func (v version) startsWithYear() bool {
	first := v.numbers[0]
	return len(first) == 4 && (first[:2] == "19" || first[:2] == "20")
}

func (v version) compare(w version) int {
	return cmp.Or(
		slices.CompareFunc(v.numbers, w.numbers, comparePart),
		cmp.Compare(v.side(), w.side()),
		slices.CompareFunc(v.stage, w.stage, comparePart),
	)
}

// side says whether v comes before its numbers' release, is it, or comes after.
func (v version) side() int {
	switch {
	case len(v.stage) == 0:
		return 0
	case v.stage[0] == "post":
		return 1
	}
	return -1
}

// comparePart puts numbers in order of value, and before words.
func comparePart(a, b string) int {
	aIsNumber, bIsNumber := strings.Trim(a, digits) == "", strings.Trim(b, digits) == ""
	switch {
	case aIsNumber && bIsNumber:
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return strings.Compare(a, b)
}
