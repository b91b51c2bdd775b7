package site

import (
	"html/template"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// How much one page lists, so that none grows with the catalogue.
const (
	skillsPerPage  = 60
	shelvesPerPage = 600
	shelvesAside   = 16
	filterChoices  = 100
)

// listing is the view of listing.html: the catalogue page, or a group's or a tag's.
type listing struct {
	Kind, Heading, Description string
	Search                     searchBox
	Requests                   []link
	Intro                      template.HTML
	IntroLang                  string
	Count                      string
	Letters                    []link
	Cards                      []card
	Pager                      *pager

	Install      installBox
	Groups, Tags capped[shelf]
	Shelves      string // The link to all groups and tags.
	Recent       []change
	Changes      string
}

// searchBox is the view of search.html.
type searchBox struct {
	Root         string
	Groups, Tags []choice
}

type choice struct {
	Value, Label string
	Chosen       bool
}

type card struct {
	link
	Summary, Lang           string
	Version, Updated, Group string
	Deprecated              bool
}

type shelf struct {
	link
	Count int
}

// selection says which skills a listing has. With neither name, it has all.
type selection struct {
	first, group, tag string
	entries           []*catalogue.Entry
}

func (c cataloguePages) listings() []output.File {
	selections := []selection{{first: route.Home, entries: c.Entries}}
	for _, group := range c.Groups {
		selections = append(selections, selection{first: route.Group(group.Name), group: group.Name, entries: group.Entries})
	}
	for _, tag := range c.Tags {
		selections = append(selections, selection{first: route.Tag(tag.Name), tag: tag.Name, entries: tag.Entries})
	}
	largest := slices.SortedStableFunc(slices.Values(c.Groups), func(a, b catalogue.Shelf) int { return len(b.Entries) - len(a.Entries) })
	var files []output.File
	for _, chosen := range selections {
		files = append(files, paginate(c.Site, chosen.first, "listing.html", chosen.entries, skillsPerPage,
			func(p *page, entries []*catalogue.Entry, pages *pager) (any, error) {
				view, err := c.listing(p, chosen, largest)
				view.Cards, view.Pager = each(entries, p.card), pages
				return view, err
			})...)
	}
	return files
}

func (c cataloguePages) listing(p *page, chosen selection, groups []catalogue.Shelf) (view listing, err error) {
	view = listing{
		Heading: text.Visible(chosen.group + chosen.tag), Count: c.N(len(chosen.entries), "%d skill", "%d skills"), Letters: p.letters(chosen),
		Search: searchBox{Root: p.root}, Shelves: p.to(route.Tags),
		Groups: limit(groups, shelvesAside, p.shelf(route.Group)), Tags: limit(c.Tags, shelvesAside, p.shelf(route.Tag)),
	}
	p.Title, p.Description, p.ownSearch = chosen.group+chosen.tag, c.options.Settings.Description, true
	// Only the catalogue page offers every filter. The others have their own and the commonest.
	offered := shelvesAside
	if p.path == route.Home {
		offered = filterChoices
		c.introduce(p, &view)
	}
	view.Search.Groups, view.Search.Tags = choices(groups, chosen.group, offered), choices(c.Tags, chosen.tag, offered)
	var ways []way
	switch {
	case chosen.tag != "":
		view.Kind = c.T("Tag")
		return view, nil
	case chosen.group != "":
		view.Kind = c.T("Group")
	default:
		view.Heading, view.Description, ways = c.T("Find a skill by what you would say"), text.Visible(c.options.Settings.Description), c.ways()
	}
	together, err := c.Collection(chosen.group)
	if view.Install = c.box(ways); together.Path != "" {
		view.Install.Downloads = []download{p.download(c.T("All in one .zip"), together)}
	}
	return view, err
}

// ways returns the ways to install from the whole catalogue.
func (c cataloguePages) ways() (ways []way) {
	if slices.ContainsFunc(c.Entries, func(e *catalogue.Entry) bool { return clients.Find(e.Clients, clients.NPXSkills).OK }) {
		ways = append(ways, way{ID: clients.NPXSkills, Name: "npx", Command: c.addCommand(route.Home)})
	}
	if c.options.Marketplace.Name != "" {
		ways = append(ways, way{ID: clients.ClaudeCode, Name: "Claude Code", Command: c.marketplaceCommand("")})
	}
	return ways
}

// introduce adds what only the first page has.
func (c cataloguePages) introduce(p *page, view *listing) {
	view.Requests = each(sampleRequests(c.Entries), p.searchLink)
	if intro := text.Decode(c.options.Intro.Data); intro != "" {
		view.IntroLang = c.languageOf(intro)
		view.Intro = markdown.Parse(intro, 1).HTML(markdown.Options{Shift: 1, AlertTitles: c.alerts, Resolve: c.resolveInIntro})
	}
	if len(c.Changes) > 0 {
		const recent, skillsEach = 5, 3
		p.Feed, view.Changes = p.to(route.Feed), p.to(route.Changes)
		view.Recent = p.changes(c.Changes[:min(len(c.Changes), recent)], skillsEach)
	}
}

// resolveInIntro leads a link to a skill's folder or SKILL.md to its page.
func (c cataloguePages) resolveInIntro(reference markdown.Link) (string, bool) {
	name, _, _ := strings.Cut(reference.Target, "#")
	name = path.Join(path.Dir(c.options.Intro.Origin), name)
	for _, e := range c.Entries {
		if reference.Kind != markdown.Image && (name == e.Folder || name == path.Join(e.Folder, e.Authored)) {
			return route.URL(e.Route().Page()), true
		}
	}
	return "", false
}

// sampleRequests picks a few short requests from skills across the catalogue.
func sampleRequests(entries []*catalogue.Entry) []string {
	const wanted, shortest, longest = 4, 12, 56
	isHandy := func(request string) bool {
		return len(request) >= shortest && len(request)+utf8.RuneCountInString(request) <= 2*longest &&
			(strings.Count(request, " ") >= 2 || strings.ContainsFunc(request, text.IsCJK)) && !strings.ContainsAny(request, "<>[]{}`\n")
	}
	var all []string
	for _, e := range entries {
		requests := slices.Concat(each(e.Requests, func(c trigger.Case) string { return c.Query }), e.Usage.Phrases)
		if i := slices.IndexFunc(requests, isHandy); i >= 0 && !e.Deprecated {
			all = append(all, requests[i])
		}
	}
	picked := make([]string, min(len(all), wanted))
	for i := range picked {
		picked[i] = all[(2*i+1)*len(all)/(2*len(picked))]
	}
	return slices.Compact(picked)
}

func choices(shelves []catalogue.Shelf, chosen string, most int) []choice {
	var all []choice
	for i, s := range shelves {
		if i < most || s.Name == chosen {
			all = append(all, choice{s.Name, text.Visible(s.Name), s.Name == chosen})
		}
	}
	slices.SortFunc(all, func(a, b choice) int { return strings.Compare(strings.ToLower(a.Value), strings.ToLower(b.Value)) })
	return all
}

// letters leads to the page on which each initial starts, where there are many pages.
func (p *page) letters(chosen selection) (letters []link) {
	if len(chosen.entries) <= 3*skillsPerPage {
		return nil
	}
	for i, e := range chosen.entries {
		if initial := strings.ToUpper(e.ID[:1]); initial >= "A" && (i == 0 || e.ID[0] != chosen.entries[i-1].ID[0]) {
			letters = append(letters, link{initial, p.to(route.Paged(chosen.first, i/skillsPerPage+1))})
		}
	}
	if len(letters) < 3 {
		return nil
	}
	return letters
}

func (p *page) card(e *catalogue.Entry) card {
	return card{
		link: p.link(e.Name, e.Route().Page()), Summary: text.Visible(e.Usage.Summary), Lang: p.site.languageOf(e.Usage.Summary),
		Version: text.Visible(text.Shorten(e.Version, 24)), Updated: day(e.Updated), Group: text.Visible(e.Group), Deprecated: e.Deprecated,
	}
}

func (p *page) shelf(routeOf func(name string) string) func(catalogue.Shelf) shelf {
	return func(s catalogue.Shelf) shelf { return shelf{p.link(s.Name, routeOf(s.Name)), len(s.Entries)} }
}

// shelfPages lists every group and tag.
func (c cataloguePages) shelfPages() []output.File {
	all := slices.Concat(c.Groups, c.Tags)
	if len(all) == 0 {
		return nil
	}
	positions := make([]int, len(all))
	for i := range positions {
		positions[i] = i
	}
	return paginate(c.Site, route.Tags, "shelves.html", positions, shelvesPerPage, func(p *page, shown []int, pages *pager) (any, error) {
		p.Title = c.T("Groups and tags")
		start, end := shown[0], shown[0]+len(shown)
		firstTag := min(max(len(c.Groups), start), end)
		return struct {
			Groups, Tags []shelf
			Pager        *pager
		}{each(all[start:firstTag], p.shelf(route.Group)), each(all[firstTag:end], p.shelf(route.Tag)), pages}, nil
	})
}
