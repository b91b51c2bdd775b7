package site

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/diff"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/review"
	"github.com/skillmanac/skillmanac/build/text"
)

// maxReviewedFiles keeps a commit that imports a thousand files from making a huge page.
const maxReviewedFiles = 200

// revisionView is the view of revision.html.
type revisionView struct {
	Masthead      template.HTML
	Stamp         stamp
	Lang, Version string
	Cautions      []string
	Notes         []note
	Files         capped[changedFile]
	Newer, Older  string
}

// note is a highlight: a list of values, or a text with its changed words marked.
type note struct {
	Label   string
	Values  folded[string]
	Removed bool
	Words   []word
}

type word struct {
	Text           string
	Added, Removed bool
}

type changedFile struct {
	Path, Status, Remark string
	Added, Removed       int
	Diff                 template.HTML
}

func (k *skillPages) revision(p *page, e history.Entry) (any, error) {
	view := revisionView{
		Stamp: k.stamp(e.Stamp), Lang: k.language, Version: text.Visible(e.Version), Cautions: k.cautions(e),
		Notes: each(e.Review.Notes(), k.note), Files: limit(e.Review.Files, maxReviewedFiles, k.changedFile),
	}
	at := slices.IndexFunc(k.Past.Entries, func(other history.Entry) bool { return other.Commit == e.Commit })
	neighbour := func(i int) string {
		if i < 0 || i >= len(k.Past.Entries) || k.Past.Entries[i].Review == nil {
			return ""
		}
		return p.to(k.route.Revision(k.Past.Entries[i].Commit))
	}
	view.Newer, view.Older = neighbour(at-1), neighbour(at+1)
	if e.Base == "" && !e.Added {
		view.Cautions = append(view.Cautions, k.T("No earlier revision can be shown, so every file is listed as new."))
	} else if e.Base != "" && e.Base != k.Past.Entries[at+1].Commit {
		view.Cautions = append(view.Cautions, k.T("It is compared with %.7s, the last revision that can be shown.", e.Base))
	}
	var err error
	view.Masthead, err = k.begin(p, text.Shorten(view.Stamp.Subject, 60), k.route.Changelog())
	p.Hidden = true
	return view, err
}

func (k *skillPages) note(n review.Note) note {
	view := note{Label: k.T(n.Label), Values: fold(visible(n.Values), 8), Removed: n.Removed}
	if n.Change != nil {
		pieces := []diff.Piece{{Kind: diff.Removed, Text: n.Change.Before}, {Text: " → "}, {Kind: diff.Added, Text: n.Change.After}}
		if n.Label == "Description" {
			pieces = diff.Words(n.Change.Before, n.Change.After)
		}
		view.Words = each(pieces, func(piece diff.Piece) word {
			return word{text.Visible(piece.Text), piece.Kind == diff.Added, piece.Kind == diff.Removed}
		})
	}
	return view
}

func (k *skillPages) changedFile(f review.File) changedFile {
	view := changedFile{Path: text.Visible(f.Path)}
	switch f.Status {
	case review.Added:
		view.Status = k.T("added") + " · " + k.Size(f.SizeAfter)
	case review.Removed:
		view.Status = k.T("removed") + " · " + k.Size(f.SizeBefore)
	case review.Renamed:
		view.Status = k.T("renamed from %s", text.Visible(f.From))
	}
	sizes := fmt.Sprintf("%s → %s", k.Size(f.SizeBefore), k.Size(f.SizeAfter))
	switch {
	case f.Diff == nil && f.Binary && f.Status == review.Changed:
		view.Remark = k.T("A binary file changed: %s.", sizes)
	case f.Diff == nil:
	case f.Diff.TooLarge:
		view.Remark = k.T("The change is too large to show: %s.", sizes)
	case len(f.Diff.Hunks) == 0 && f.Status == review.Changed:
		view.Remark = k.T("Only the line ends or the encoding changed.")
	}
	if f.Diff != nil {
		view.Added, view.Removed, view.Diff = f.Diff.Added, f.Diff.Removed, f.Diff.HTML()
	}
	if f.ModeChanged {
		mode := map[bool]string{true: k.T("made executable"), false: k.T("no longer executable")}[f.Executable]
		view.Status = strings.TrimPrefix(view.Status+" · "+mode, " · ")
	}
	return view
}
