package site

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/feed"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
)

// cataloguePages is what the pages that are about no one skill share.
type cataloguePages struct {
	*Site
	CatalogueInput
}

// CataloguePages lists the pages that are about no one skill, and the files for crawlers.
func (s *Site) CataloguePages(in CatalogueInput) []output.File {
	c, settings := cataloguePages{s, in}, s.options.Settings
	files := slices.Concat(c.listings(), c.shelfPages(), c.changePages(), []output.File{
		s.file(route.Health, "health.html", c.health),
		s.file(route.NotFound, "missing.html", c.missing),
		{Path: route.LLMs, Render: func() ([]byte, error) {
			return feed.LLMs(s.title, settings.Description, settings.BaseURL, in.Entries), nil
		}},
	})
	if len(in.Changes) > 0 {
		files = append(files, output.File{Path: route.Feed, Render: c.feed})
	}
	if settings.BaseURL != "" {
		files = append(files, output.File{Path: route.Sitemap, Render: func() ([]byte, error) { return feed.Sitemap(settings.BaseURL, in.Entries) }})
	}
	for _, id := range slices.Sorted(maps.Keys(in.Moved)) {
		old, e := route.Skill(id), in.Moved[id]
		files = append(files, c.redirect(old.Page(), e, e.Route().Page()), c.redirect(old.Changelog(), e, e.Route().Changelog()),
			output.File{Path: old.Feed(), Render: func() ([]byte, error) { return c.formerFeed(old, e) }})
	}
	return files
}

func (c cataloguePages) redirect(from string, e *catalogue.Entry, to string) output.File {
	return c.file(from, "moved.html", func(p *page) (any, error) {
		p.Title, p.Refresh, p.Canonical, p.Hidden = e.Name, p.to(to), c.pageAt(to).Canonical, true
		return p.link(e.Name, to), nil
	})
}

// formerFeed goes on for those who subscribed before a rename, since a static host cannot redirect a feed.
func (c cataloguePages) formerFeed(old route.Skill, e *catalogue.Entry) ([]byte, error) {
	f := c.newFeed(old.Feed(), e.Route().Changelog(), e.Name+" · "+c.title)
	for _, r := range c.Timelines[slices.Index(c.Entries, e)].Revisions {
		if r.Commit != "" && len(f.Entries) < feed.MaxEntries {
			f.Entries = append(f.Entries, feed.Entry{Stamp: r.Stamp, Summary: r.Version, Page: f.Page + "#" + rowID(r.Commit)})
		}
	}
	return f.Atom()
}

// missing is the page that a host serves at any path that has none, so relative links would not do.
func (c cataloguePages) missing(p *page) (any, error) {
	p.Title, p.Canonical, p.Hidden, p.ownSearch = c.T("Page not found"), "", true, true
	base, err := url.Parse(c.options.Settings.BaseURL)
	if err != nil {
		return nil, err
	}
	p.root, p.lost = cmp.Or(base.EscapedPath(), p.root), base.Path == ""
	return searchBox{Root: p.root}, nil
}

// address returns the link from a feed to a route. Not every reader resolves a
// relative one, so it is absolute where it can be.
func (s *Site) address(from, to string) string {
	return cmp.Or(s.pageAt(to).Canonical, route.Relative(from, to))
}

func (s *Site) newFeed(path, page, title string) feed.Feed {
	// The repository comes first, so that entries stay the same when the site moves.
	home := cmp.Or(s.options.Forge.URL+s.options.Forge.Prefix, s.options.Settings.BaseURL, s.title)
	return feed.Feed{Scope: home + " " + path, Title: title, Language: s.Language, Self: s.address(path, path), Page: s.address(path, page)}
}
