package usage

import (
	"strings"
	"unicode/utf8"
)

// Role is what a piece of text does for someone who is choosing a skill.
type Role uint8

// The roles.
const (
	Describes Role = iota // It says what the skill does, or how.
	Invites               // It says when to use the skill.
	Excludes              // It says what the skill is not for.
)

// cue is the wording that gives a clause its role, such as "use when".
type cue struct {
	role       Role
	start, end int // The clause starts at start; what the cue introduces, at end.
}

// opens reports whether there is a cue and it starts the text.
func (c cue) opens() bool {
	return c.role != Describes && c.start == 0
}

// findCue returns the first cue in a sentence.
func findCue(sentence string) cue {
	for start := range clauseStarts(sentence) {
		clause := sentence[start:]
		role, size := englishCue(clause, start == 0)
		if role == Describes {
			role, size = chineseCue(clause)
		}
		if role != Describes {
			return cue{role, start, start + size}
		}
	}
	return cue{}
}

// clauseStarts yields 0 and each place after a pause, outside quotations.
func clauseStarts(s string) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		paused := true
		for at := 0; at < len(s); {
			r, size := utf8.DecodeRuneInString(s[at:])
			if isPause(r) || (r == '-' && at > 0 && strings.ContainsRune(" -", rune(s[at-1]))) {
				paused = true
			} else if r != ' ' {
				if paused && !yield(at) {
					return
				}
				paused = false
				if _, end := quotation(s, at); end > 0 {
					size = end - at
				}
			}
			at += size
		}
	}
}

func isPause(r rune) bool {
	switch r {
	case ',', ';', ':', '(', '—', '–', '，', '；', '：', '（':
		return true
	}
	return false
}

// wordReader reads the first words of a clause in lower case. Any sign but a space is a word of its own.
type wordReader struct {
	clause string
	word   string
	end    int // Of the word before this one.
	next   int
}

func newWordReader(clause string) *wordReader {
	r := &wordReader{clause: clause}
	r.advance()
	return r
}

func (r *wordReader) advance() {
	r.end = r.next
	rest := strings.TrimLeft(r.clause[r.end:], " *_")
	size := strings.IndexFunc(rest, func(c rune) bool { return !isInWord(c) && c != '\'' && c != '’' })
	if size < 0 {
		size = len(rest)
	} else if size == 0 {
		_, size = utf8.DecodeRuneInString(rest)
	}
	r.word = strings.ReplaceAll(strings.ToLower(rest[:size]), "’", "'")
	r.next = len(r.clause) - len(rest) + size
}

// take steps over the word if it is in a list that has a space around each entry.
func (r *wordReader) take(list string) bool {
	found := isListed(list, r.word)
	if found {
		r.advance()
	}
	return found
}

func (r *wordReader) skip(list string) (skipped bool) {
	for r.take(list) {
		skipped = true
	}
	return skipped
}

func isListed(list, word string) bool {
	for word != "" {
		at := strings.Index(list, word)
		if at <= 0 || at+len(word) == len(list) {
			break
		}
		if list[at-1] == ' ' && list[at+len(word)] == ' ' {
			return true
		}
		list = list[at+strings.IndexByte(list[at:], ' '):]
	}
	return false
}

// The English cues follow one pattern, as in "this skill should not be used for":
// lead-ins, perhaps a negator, a verb, objects and a connective.
const (
	leadIns     = " and but so also always only this the it skill you must should can may is are be do does will make sure to please especially particularly proactively automatically auto - typical common example best most "
	negators    = " not never don't doesn't shouldn't isn't avoid "
	verbs       = " use used useful invoke invoked activate activates activated activation trigger triggers triggered load loaded apply applies applicable "
	adjectives  = " ideal perfect suitable suited intended meant designed appropriate "
	objects     = " this it me skill workflow only also even especially proactively automatically explicitly immediately first always directly independently instead "
	connectives = " when whenever for if on before after during any anytime while where at to in with as by include includes : ： "
	listNouns   = " phrase phrases keyword keywords word words term terms "
	limitVerbs  = " cover covers handle handles replace "
	conditions  = " when whenever for if : ： "
)

// englishCue returns the role and size of the cue that starts a clause.
func englishCue(clause string, isFirst bool) (Role, int) {
	r := newWordReader(clause)
	if r.word == "when" || r.word == "whenever" || r.word == "if" {
		r.advance()
		if r.skip(" the a an "); isFirst && r.take(" user users someone you asked ") {
			return Invites, r.end
		}
		return Describes, 0
	}
	if isFirst && r.take(" exclude excludes refuse refuses ") {
		return Excludes, r.end
	}
	r.skip(leadIns)
	switch {
	case r.take(negators):
		r.skip(" be to a an ")
		if r.take(limitVerbs) || r.take(" for when ") {
			return Excludes, r.end
		}
		if (r.take(verbs) || r.take(adjectives) || r.take(" using ")) && (r.skip(objects) || isListed(connectives, r.word)) {
			r.take(connectives)
			return Excludes, r.end
		}
	case r.take(" skip "):
		if r.skip(objects); r.take(conditions) {
			return Excludes, r.end
		}
	case r.take(" out "):
		if r.take(" of ") && r.take(" scope ") {
			return Excludes, r.end
		}
	case r.take(" keywords "):
		if r.take(" : ： - ") {
			return Invites, r.end
		}
	case r.take(verbs):
		// After a pause, "used in" and "triggers on" mostly go on describing something.
		isPlain := r.skip(objects+listNouns[1:]) || isFirst
		if r.take(" when whenever if ") || (isPlain && (r.take(connectives) || r.take(` - — – " ' “ `))) {
			return Invites, r.end
		}
	case isFirst && r.take(" ideal perfect "):
		if r.take(conditions) {
			return Invites, r.end
		}
	}
	return Describes, 0
}

// The Chinese cues. A clause may have a subject or a conjunction before one.
const (
	chineseLeadIns  = "但是 但 本技能 此技能 该技能 这个技能 也可 也 仅 只 特别 尤其 主要 典型 常见 关键 并"
	chineseExcludes = "不适用于 不适用 不适合 不用于 不要用于 不应用于 不可用于 请勿用于 勿用于 不要使用此 不要使用本 不触发 不要触发 不负责 不处理"
	chineseInvites  = "触发关键词 触发短语 触发词 触发场景 触发条件 触发信号 触发： 触发: 关键词： 关键词: 适用场景 使用场景 适用于 适合 当用户 当你 当您 当需要 当被 在用户 用户说 用户提到"
)

func chineseCue(clause string) (Role, int) {
	if clause[0] < utf8.RuneSelf {
		return Describes, 0
	}
	rest := clause
	for lead := range strings.FieldsSeq(chineseLeadIns) {
		if !strings.HasPrefix(rest, "关键词") {
			rest = strings.TrimPrefix(rest, lead)
		}
	}
	for role, cues := range [...]string{Invites: chineseInvites, Excludes: chineseExcludes} {
		for wording := range strings.FieldsSeq(cues) {
			if strings.HasPrefix(rest, wording) {
				return Role(role), len(clause) - len(rest) + len(wording)
			}
		}
	}
	return Describes, 0
}

// closingRole returns the role that a sentence has from wording beyond its
// clauses' starts: Chinese "…时使用", or "For X, see other-skill".
func closingRole(sentence string) Role {
	switch {
	case isReferral(sentence) || strings.Contains(sentence, "请改用"):
		return Excludes
	case !strings.Contains(sentence, "时"):
	case containsAny(sentence, "时不要使用 时请勿使用 时不使用 时不适用 时不触发"):
		return Excludes
	case containsAny(sentence, "时使用 时触发 时激活 时调用 时启用 时加载 时，使用此 时，使用本"):
		return Invites
	}
	return Describes
}

// isReferral reports whether a sentence sends some requests to another skill.
func isReferral(sentence string) bool {
	if !newWordReader(sentence).take(" for ") {
		return false
	}
	for _, verb := range []string{" see ", " use ", " prefer "} {
		if _, target, found := strings.Cut(sentence, verb); found && !strings.HasPrefix(target, "this") {
			name, _, _ := strings.Cut(strings.TrimPrefix(target, "the "), " ")
			isFile := strings.Contains(name, "/") || strings.Contains(name, ".md")
			return !isFile && (verb == " see " || strings.Contains(name, "-") || containsAny(target, "instead skill"))
		}
	}
	return false
}

// containsAny reports whether s holds any of the space-separated parts.
func containsAny(s, parts string) bool {
	for part := range strings.FieldsSeq(parts) {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
