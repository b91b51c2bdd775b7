package site

import (
	"cmp"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/discovery"
	"github.com/skillmanac/skillmanac/build/feed"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/review"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// changelogView is the view of changelog.html.
type changelogView struct {
	Masthead  template.HTML
	Lang      string
	Intro     template.HTML
	Chapters  []chapter
	Truncated bool
	Written   link // The author's own changelog.
	Feed      string
	Activity  *chart
}

type chapter struct {
	Title, Date string
	Remark      string // What the author's heading says beyond the version and the date.
	Note        template.HTML
	Revisions   []revisionRow
}

// stamp is the view of stamp.html: who made a commit, and when.
type stamp struct {
	Subject, Author, Date string
	Commit                link
}

type revisionRow struct {
	Stamp    stamp
	ID       string
	Href     string // Its page of differences, if it has one.
	Badges   []string
	Cautions []string
	Release  *release
}

type release struct {
	download
	Command *command
}

func (s *Site) stamp(commit history.Stamp) stamp {
	if commit.Commit == "" {
		return stamp{Subject: s.T("Changes not yet committed")}
	}
	const shortHash = 7
	return stamp{
		Subject: text.Visible(cmp.Or(commit.Subject, s.T("(no subject)"))), Author: text.Visible(commit.Author),
		Date: day(commit.Date), Commit: link{commit.Commit[:shortHash], s.options.Forge.Commit(commit.Commit)},
	}
}

func (k *skillPages) changelog(p *page) (any, error) {
	top, err := k.begin(p, k.T("Changelog"), k.route.Changelog())
	log, file := history.Written(k.Skill, k.body)
	notes := 0
	render := func(source string) template.HTML {
		if notes++; strings.TrimSpace(source) == "" {
			return ""
		}
		return k.render(p, file, k.document(file).Excerpt(source), markdown.Options{Shift: 2, IDPrefix: "n" + strconv.Itoa(notes) + "-"})
	}
	view := changelogView{Masthead: top, Lang: k.language, Intro: render(log.Intro), Truncated: k.Past.Truncated}
	if written, found := k.Skill.Files.Find(file); found {
		view.Truncated = view.Truncated || file != skill.MainFile && written.Size > history.MaxWrittenBytes
		view.Written = p.link(file, k.paths[file].Page)
	}
	if k.hasFeed() {
		p.Feed = p.to(k.route.Feed())
		view.Feed, view.Activity = p.Feed, k.chart(each(k.Past.Entries, func(e history.Entry) time.Time { return e.Date }))
	}
	for _, c := range history.Chapters(k.Past.Entries, log.Entries) {
		shown := chapter{Title: c.Version, Date: c.Date, Revisions: each(c.Entries, func(e history.Entry) revisionRow { return k.revisionRow(p, e) })}
		if c.Note != nil {
			shown.Title, shown.Note = cmp.Or(c.Version, c.Note.Version), render(c.Note.Body)
			shown.Remark = text.Visible(remarkIn(c.Note.Title, c.Note.Version, c.Note.Date))
		}
		if c.Unreleased {
			shown.Title, shown.Remark = k.T("Unreleased"), ""
		} else if shown.Title == "" {
			shown.Title, shown.Date = shown.Date, ""
		}
		shown.Title = text.Visible(cmp.Or(shown.Title, shown.Remark))
		view.Chapters = append(view.Chapters, shown)
	}
	return view, err
}

// remarkIn returns a heading, or "" if it is only a version and a date.
func remarkIn(heading, version, date string) string {
	rest := strings.Replace(strings.Replace(heading, date, "", 1), version, "", 1)
	if strings.Trim(rest, "vV[]()（）-–—:：/, ") == "" {
		return ""
	}
	return heading
}

func (k *skillPages) revisionRow(p *page, e history.Entry) revisionRow {
	row := revisionRow{Stamp: k.stamp(e.Stamp), ID: rowID(e.Commit), Cautions: k.cautions(e), Badges: k.badges(e)}
	if e.Review != nil {
		row.Href = p.to(k.route.Revision(e.Commit))
	}
	if i := slices.IndexFunc(k.Downloads.Releases, func(r discovery.Release) bool { return r.Commit == e.Commit }); i >= 0 {
		found := k.Downloads.Releases[i]
		row.Release = &release{download: p.download(".zip", found.Zip)}
		if found.Install != "" {
			row.Release.Command = k.addCommand(found.Install)
		}
	}
	return row
}

// badges names what a revision did to when the skill fires and what it may run.
func (k *skillPages) badges(e history.Entry) (badges []string) {
	if e.Added {
		return []string{k.T("New skill")}
	} else if e.Review == nil || e.Base == "" {
		return nil
	}
	for _, note := range e.Review.Notes() {
		switch {
		case note.Label == "Version": // The chapter's heading shows it.
		case note.Change != nil:
			badges = append(badges, k.T("%s changed", k.T(note.Label)))
		default:
			badges = append(badges, k.T(note.Label))
		}
	}
	return badges
}

func (k *skillPages) cautions(e history.Entry) (cautions []string) {
	switch e.Withheld {
	case history.HoldsSecret:
		cautions = append(cautions, k.T("Its content is withheld, because it held a secret."))
	case history.Unloadable:
		cautions = append(cautions, k.T("Its content is withheld, because no agent could load the skill."))
	case history.Unavailable:
		cautions = append(cautions, k.T("Its content is withheld, because it is too large or git lacks it."))
	}
	if e.MovedFrom != "" {
		cautions = append(cautions, k.T("Moved from %s to %s.", e.MovedFrom, e.Folder))
	} else if e.NotBumped {
		cautions = append(cautions, k.T("The content changed and the version did not."))
	}
	if e.Backward {
		cautions = append(cautions, k.T("The version went backward, from %s.", e.PreviousVersion))
	}
	return visible(cautions)
}

func (k *skillPages) hasFeed() bool {
	return slices.ContainsFunc(k.Past.Entries, func(e history.Entry) bool { return e.Commit != "" })
}

func (k *skillPages) feed() ([]byte, error) {
	f := k.newFeed(k.route.Feed(), k.route.Changelog(), k.Entry.Name+" · "+k.title)
	for _, e := range k.Past.Entries {
		if e.Commit == "" || len(f.Entries) == feed.MaxEntries {
			continue
		}
		entry := feed.Entry{Stamp: e.Stamp, Page: f.Page}
		summary := k.cautions(e)
		if e.Review != nil {
			entry.Page = k.address(k.route.Feed(), k.route.Revision(e.Commit))
			summary = slices.Concat(k.badges(e), summary, limit(e.Review.Files, 10, func(f review.File) string { return f.Path }).Items)
		}
		if e.Version != "" {
			summary = slices.Insert(summary, 0, e.Version)
		}
		entry.Summary = strings.Join(summary, " · ")
		f.Entries = append(f.Entries, entry)
	}
	return f.Atom()
}
