package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// linkChecker follows the references in a skill's Markdown files.
type linkChecker struct {
	*checker
	documents map[string]*markdown.Document
	braced    map[string]map[string]bool // The bracedAnchors of each document.
	byBase    map[string]string          // A file's path by its last part; "" if several share that.
}

func (c *checker) references() {
	l := linkChecker{c, map[string]*markdown.Document{skill.MainFile: c.in.Body}, map[string]map[string]bool{}, map[string]string{}}
	for _, f := range c.Files {
		if _, taken := l.byBase[path.Base(f.Path)]; taken {
			l.byBase[path.Base(f.Path)] = ""
		} else {
			l.byBase[path.Base(f.Path)] = f.Path
		}
	}
	for _, f := range c.Files {
		if f.IsMarkdown() && (f.Path == skill.MainFile || l.isWorthParsing(f)) {
			l.checkFile(f)
		}
	}
}

// checkFile reports each faulty target once, and all the links that leave the
// skill together: they are a habit, and one file may have a hundred.
func (l linkChecker) checkFile(from skill.File) {
	var leaving []markdown.Link
	seen := map[markdown.Link]bool{}
	for _, link := range l.document(from).Links() {
		key := markdown.Link{Kind: link.Kind, Target: link.Target}
		if seen[key] || !link.IsRelative() && !strings.HasPrefix(link.Target, "#") {
			continue
		}
		seen[key] = true
		at, target := place{from.Path, link.Line}, l.Files.Resolve(from.Path, link.Target)
		if target.Kind == skill.Missing && l.isNested(target.Path) {
			target.Kind = skill.Outside
		}
		isMention := link.Kind == markdown.CodeSpan
		if target.Kind == skill.Outside && (!isMention || target.Path[0] != '/') {
			l.result.Outside = append(l.result.Outside, Outside{Path: from.Path, Line: link.Line, Target: target.Path, Mention: isMention})
		}
		switch {
		case isMention && target.Kind == skill.Missing && from.Path == skill.MainFile && strings.Contains(target.Path, "/"):
			l.wrongCase(at, target.Path)
		case isMention:
		case target.Kind == skill.Missing:
			l.missing(at, link, target)
		case target.Kind == skill.Outside && !l.isInDependency(target.Path):
			leaving = append(leaving, link)
		case target.Kind == skill.ToFile && target.Fragment != "":
			l.anchor(at, target)
		}
	}
	if len(leaving) > 0 {
		l.outside(from, leaving)
	}
}

// isNested reports whether a path is in, or is a folder of, the skills that
// stand on their own inside this one.
func (c *checker) isNested(name string) bool {
	if i, _ := slices.BinarySearch(c.in.Nested, name+"/"); i < len(c.in.Nested) && strings.HasPrefix(c.in.Nested[i], name+"/") {
		return true
	}
	for ; name != path.Dir(name); name = path.Dir(name) {
		if _, found := slices.BinarySearch(c.in.Nested, name); found {
			return true
		}
	}
	return false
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
		for _, rest, found := strings.Cut(content, opening); found; _, rest, found = strings.Cut(rest, opening) {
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

func (l linkChecker) missing(at place, link markdown.Link, target skill.Target) {
	if l.wrongCase(at, target.Path) {
		return
	}
	hint := "add the file, or correct or remove the link"
	if moved := l.byBase[path.Base(target.Path)]; moved != "" && moved != skill.MainFile { // Every skill has one of those.
		hint = fmt.Sprintf("did you mean the skill's file %s?", text.Quote(moved))
	}
	l.report("link-broken", at, fmt.Sprintf("the link to %s leads to no file of the skill", text.Quote(link.Target)), hint)
}

// wrongCase reports a missing path that names a file but for its case, and says whether it did.
func (c *checker) wrongCase(at place, name string) bool {
	actual, found := c.folded[fold(name)]
	if key := (place{name, at.line}); found && !c.miscased[key] {
		c.miscased[key] = true
		c.report("link-case", at, fmt.Sprintf("%s is spelled %s in the skill, so Linux does not find it", text.Quote(name), text.Quote(actual)),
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
	return strings.HasPrefix(outside, "../") &&
		slices.ContainsFunc(c.result.Needs.Skills, func(s needs.Skill) bool { return s.Declared && s.Name == siblingOf(outside) })
}

func (l linkChecker) outside(from skill.File, links []markdown.Link) {
	first := links[0]
	message := fmt.Sprintf("the link to %s leads out of the skill, so an install lacks its target", text.Quote(first.Target))
	if len(links) > 1 {
		message += fmt.Sprintf("; it is the first of %d such targets in the file", len(links))
	}
	target := l.Files.Resolve(from.Path, first.Target).Path
	hint := "copy the file into the skill, or link to it by its full URL"
	if l.isNested(target) {
		hint = `a skill at the root does not hold the skills below it; name them without links, and declare them with "requires" under metadata`
	} else if sibling := siblingOf(target); skill.IsPortableName(sibling) && path.Base(target) == skill.MainFile {
		hint = fmt.Sprintf("declare that skill with %s under metadata, or name it without a link", text.Quote("requires: "+sibling))
	}
	l.report("link-outside", place{from.Path, first.Line}, message, hint)
}

func (l linkChecker) anchor(at place, target skill.Target) {
	f, _ := l.Files.Find(target.Path)
	if !f.IsMarkdown() || target.Fragment == "top" || isLineNumber(target.Fragment) || l.document(f).Plain() {
		return
	}
	if l.braced[f.Path] == nil {
		l.braced[f.Path] = bracedAnchors(l.document(f))
	}
	if _, found := l.document(f).Anchor(target.Fragment); found || l.braced[f.Path][target.Fragment] {
		return
	}
	l.report("anchor-missing", at, fmt.Sprintf("%s has no heading for %s", text.Quote(target.Path), text.Quote("#"+target.Fragment)),
		l.anchorHint(l.document(f).Headings(), target.Fragment))
}

// bracedAnchors returns the ids in headings such as "Order {#order}". Only some
// renderers know that form, but an agent finds the section.
func bracedAnchors(document *markdown.Document) map[string]bool {
	ids := map[string]bool{}
	for _, heading := range document.Headings() {
		if _, id, found := strings.Cut(heading.Text, "{#"); found {
			ids[strings.TrimSuffix(id, "}")] = true
		}
	}
	return ids
}

func (l linkChecker) anchorHint(headings []markdown.Heading, fragment string) string {
	const maxSearches = 200 // Each one reads every heading.
	if wanted := letters(fragment); len(l.result.Diagnostics) < maxSearches {
		for _, heading := range headings {
			if strings.Contains(letters(heading.ID), wanted) {
				return fmt.Sprintf("did you mean %s?", text.Quote("#"+heading.ID))
			}
		}
	}
	return "write the whole heading in lower case, with hyphens for spaces and no punctuation"
}

// letters returns an anchor without the separators that people get wrong.
func letters(anchor string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(anchor), "-", ""), "_", "")
}

// isLineNumber reports whether a fragment is like "L12" or "L12-L20".
func isLineNumber(fragment string) bool {
	return len(fragment) > 1 && fragment[0] == 'L' && strings.Trim(fragment, "L-0123456789") == ""
}
