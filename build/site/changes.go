package site

import (
	"fmt"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/feed"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
)

const (
	changesPerPage  = 50
	skillsPerChange = 12
)

// change is one commit, however many skills it touched.
type change struct {
	Stamp   stamp
	Skills  capped[touched]
	Removed capped[string]
}

type changeDay struct {
	Date    string
	Changes []change
}

type touched struct {
	link
	Detail string // That it is new, or its new version.
}

func (c cataloguePages) changePages() []output.File {
	return paginate(c.Site, route.Changes, "changes.html", c.Changes, changesPerPage, func(p *page, shown []history.Change, pages *pager) (any, error) {
		if p.Title = c.T("Changes"); len(c.Changes) > 0 {
			p.Feed = p.to(route.Feed)
		}
		var days []changeDay
		for _, one := range p.changes(shown, skillsPerChange) {
			if len(days) == 0 || days[len(days)-1].Date != one.Stamp.Date {
				days = append(days, changeDay{Date: one.Stamp.Date})
			}
			days[len(days)-1].Changes = append(days[len(days)-1].Changes, one)
		}
		return struct {
			Days     []changeDay
			Pager    *pager
			Feed     string
			Activity *chart
		}{days, pages, p.Feed, c.chart(each(c.Changes, func(c history.Change) time.Time { return c.Date }))}, nil
	})
}

func (p *page) changes(all []history.Change, skillsEach int) []change {
	return each(all, func(c history.Change) change {
		return change{
			Stamp: p.site.stamp(c.Stamp), Removed: limit(c.Removed, skillsEach, text.Visible),
			Skills: limit(c.Skills, skillsEach, func(t history.Touched) touched {
				return touched{link{text.Visible(t.Name), p.to(route.Skill(t.ID).Changelog()) + "#" + rowID(c.Commit)}, p.site.detail(t.Revision)}
			}),
		}
	})
}

// rowID names a revision in a skill's changelog. Other pages link there, since
// whether it has a page of its own is known only once its content is read.
func rowID(commit string) string { return fmt.Sprintf("sm-%.12s", commit) }

func (s *Site) detail(r history.Revision) string {
	if r.Added {
		return s.T("new")
	} else if r.PreviousVersion != "" {
		return text.Visible(text.Shorten(r.Version, 24))
	}
	return ""
}

func (c cataloguePages) feed() ([]byte, error) {
	f := c.newFeed(route.Feed, route.Changes, c.title)
	for _, commit := range c.Changes[:min(len(c.Changes), feed.MaxEntries)] {
		entry := feed.Entry{Stamp: commit.Stamp, Page: f.Page}
		if len(commit.Skills) == 1 {
			entry.Page = c.address(route.Feed, route.Skill(commit.Skills[0].ID).Changelog()) + "#" + rowID(commit.Commit)
		}
		names := firstOf(append(
			each(commit.Skills, func(t history.Touched) string { return strings.TrimSuffix(t.Name+" ("+c.detail(t.Revision)+")", " ()") }),
			each(commit.Removed, func(name string) string { return name + " (" + c.T("removed") + ")" })...,
		), skillsPerChange)
		if entry.Summary = strings.Join(names.Items, ", "); names.More > 0 {
			entry.Summary += " " + c.T("and %d more", names.More)
		}
		f.Entries = append(f.Entries, entry)
	}
	return f.Atom()
}
