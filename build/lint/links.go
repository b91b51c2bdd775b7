package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
)

// linkChecker follows the references in a skill's Markdown files.
type linkChecker struct {
	*checker
	documents map[string]*markdown.Document
	byBase    map[string]string // A file's path by its last part; "" if several share that.
}

func (c *checker) references() {
	l := linkChecker{c, map[string]*markdown.Document{skill.MainFile: c.in.Body}, map[string]string{}}
	for _, f := range c.Files {
		if _, taken := l.byBase[path.Base(f.Path)]; taken {
			l.byBase[path.Base(f.Path)] = ""
		} else {
			l.byBase[path.Base(f.Path)] = f.Path
		}
	}
	for _, f := range c.Files {
		if f.IsMarkdown() && (f.Path == skill.MainFile || l.isWorthParsing(f)) {
			for _, link := range l.document(f).Links() {
				l.check(f, link)
			}
		}
	}
}

func (l linkChecker) document(f skill.File) *markdown.Document {
	if l.documents[f.Path] == nil {
		l.documents[f.Path] = markdown.Parse(l.text(f), 1)
	}
	return l.documents[f.Path]
}

// isWorthParsing reports whether a file may hold a reference that is not
// plainly sound. Most do not, and parsing them would be most of Check's cost.
func (l linkChecker) isWorthParsing(f skill.File) bool {
	content := l.text(f)
	for _, opening := range []string{"](", "]:", "href=", "src="} {
		for rest, found := content, true; ; {
			if _, rest, found = strings.Cut(rest, opening); !found {
				break
			}
			if !l.isPlainlySound(f, strings.TrimLeft(rest, " \t\n\"'<")) {
				return true
			}
		}
	}
	return strings.Contains(content, "../")
}

// isPlainlySound reports whether the target that starts rest is remote, or a file with no fragment.
func (l linkChecker) isPlainlySound(from skill.File, rest string) bool {
	if strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://") {
		return true
	}
	const maxTarget = 256
	target, _, closed := strings.Cut(rest[:min(len(rest), maxTarget)], ")")
	if !closed || strings.ContainsAny(target, "#( ") {
		return false
	}
	kind := l.Files.Resolve(from.Path, target).Kind
	return kind == skill.ToFile || kind == skill.ToFolder
}

func (l linkChecker) check(from skill.File, link markdown.Link) {
	if !link.IsRelative() && !strings.HasPrefix(link.Target, "#") {
		return
	}
	at, target := place{from.Path, link.Line}, l.Files.Resolve(from.Path, link.Target)
	isMention := link.Kind == markdown.CodeSpan
	if target.Kind == skill.Outside && (!isMention || target.Path[0] != '/') {
		l.result.Outside = append(l.result.Outside, Outside{Path: from.Path, Line: link.Line, Target: target.Path, Mention: isMention})
	}
	switch {
	case isMention:
	case target.Kind == skill.Missing:
		l.missing(at, link, target)
	case target.Kind == skill.Outside:
		l.outside(at, link, target)
	case target.Kind == skill.ToFile && target.Fragment != "":
		l.anchor(at, target)
	}
}

func (l linkChecker) missing(at place, link markdown.Link, target skill.Target) {
	if l.wrongCase(at, target.Path) {
		return
	}
	hint := "add the file, or correct or remove the link"
	if moved := l.byBase[path.Base(target.Path)]; moved != "" {
		hint = fmt.Sprintf("did you mean the skill's file %s?", quote(moved))
	}
	l.report("link-broken", at, fmt.Sprintf("the link to %s leads to no file of the skill", quote(link.Target)), hint)
}

// wrongCase reports a missing path that names a file but for its case, and says whether it did.
func (c *checker) wrongCase(at place, name string) bool {
	actual, found := c.folded[fold(name)]
	if found {
		c.report("link-case", at, fmt.Sprintf("%s is spelled %s in the skill, so Linux does not find it", quote(name), quote(actual)),
			"spell both the same way")
	}
	return found
}

// siblingOf returns the folder beside the skill's that a path leads into.
func siblingOf(outside string) string {
	sibling, _, _ := strings.Cut(strings.TrimPrefix(outside, "../"), "/")
	return sibling
}

// isInDependency reports whether a path leads into a skill that is declared, and so installed beside this one.
func (c *checker) isInDependency(outside string) bool {
	return slices.ContainsFunc(c.result.Needs.Skills, func(s needs.Skill) bool { return s.Declared && s.Name == siblingOf(outside) })
}

func (l linkChecker) outside(at place, link markdown.Link, target skill.Target) {
	if l.isInDependency(target.Path) {
		return
	}
	sibling := siblingOf(target.Path)
	hint := "copy the file into the skill, or link to it by its full URL"
	if skill.IsPortableName(sibling) && path.Base(target.Path) == skill.MainFile {
		hint = fmt.Sprintf("declare that skill with %s under metadata, or name it without a link", quote("requires: "+sibling))
	}
	l.report("link-outside", at, fmt.Sprintf("the link to %s leads out of the skill, so an install lacks its target", quote(link.Target)), hint)
}

func (l linkChecker) anchor(at place, target skill.Target) {
	f, _ := l.Files.Find(target.Path)
	if !f.IsMarkdown() || target.Fragment == "top" || isLineNumber(target.Fragment) || l.document(f).Plain() {
		return
	}
	if _, found := l.document(f).Anchor(target.Fragment); !found {
		l.report("anchor-missing", at, fmt.Sprintf("%s has no heading for %s", quote(target.Path), quote("#"+target.Fragment)),
			"write the heading in lower case, with hyphens for spaces and no punctuation")
	}
}

// isLineNumber reports whether a fragment is like "L12" or "L12-L20".
func isLineNumber(fragment string) bool {
	return len(fragment) > 1 && fragment[0] == 'L' && strings.Trim(fragment, "L-0123456789") == ""
}
