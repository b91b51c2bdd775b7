package build

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/discovery"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/site"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// plan is every file of a site, in parts that are worked out only when asked
// for. It is safe for concurrent use.
type plan struct {
	*State
	site        *site.Site
	marketplace discovery.Marketplace
	teller      *history.Teller
	pastKey     string // Stands for all that shapes every skill's history.

	routing func() trigger.Report

	skills      []unit // One for each entry.
	collections map[string]unit
}

// unit is a folder of the site whose content depends only on its key.
type unit struct {
	folder string
	size   int64 // Of its input, so that large ones can start first.
	key    func() string
	make   func() ([]output.File, summary, error)
}

// summary is what the rest of the site must know of a unit.
type summary struct {
	discovery.Downloads
	Withheld int // The revisions that hold a secret.
}

func (s *State) plan() (*plan, error) {
	options, err := s.project.siteOptions(s.view, s.Settings)
	if err != nil {
		return nil, err
	}
	p := &plan{State: s, marketplace: options.Marketplace, collections: map[string]unit{}}
	p.routing = sync.OnceValue(func() trigger.Report { return s.route(s.Cases) })
	if p.site, err = site.New(options); err != nil {
		return nil, err
	}
	unpublished := s.UnpublishedNames(slices.Concat(s.excluded, hiddenNames(s.departures)))
	p.teller = s.log.Teller(s.Settings, s.rootName, unpublished)
	p.pastKey = keyOf(s.Settings.History, s.Settings.Secrets, filterOf(s.Settings), unpublished)
	siteKey := keyOf(options, p.pastKey)
	for _, e := range s.Entries {
		p.skills = append(p.skills, unit{
			folder: e.Route().Page(), size: e.Files.Size(),
			key:  sync.OnceValue(func() string { return keyOf(siteKey, e, contentOf(s.bundled(e))) }),
			make: func() ([]output.File, summary, error) { return p.skillFiles(e) },
		})
	}
	for _, group := range append([]catalogue.Shelf{{Entries: s.Entries}}, s.Groups...) {
		if size := sizeOf(group.Entries); size > 0 && size <= MaxCollectionBytes {
			p.collections[group.Name] = unit{
				folder: route.Collection(group.Name), size: size,
				key:  func() string { return keyOf(group.Name, contentOf(group.Entries)) },
				make: func() ([]output.File, summary, error) { return p.collectionFiles(group) },
			}
		}
	}
	return p, nil
}

func hiddenNames(departures []history.Departure) (names []string) {
	for _, gone := range departures {
		if gone.Hidden {
			names = append(names, gone.Name, gone.Folder)
		}
	}
	return names
}

// contentOf stands for the ids and files of skills.
func contentOf(entries []*catalogue.Entry) (keys []string) {
	for _, e := range entries {
		keys = append(keys, e.ID, e.FactsKey)
	}
	return keys
}

// files makes a unit, and keeps its summary for when its files come from the cache.
func (p *plan) files(u unit) ([]output.File, error) {
	files, made, err := u.make()
	if err == nil {
		_, err = p.project.summaries.Get(u.key(), func() (summary, error) { return made, nil })
	}
	return files, err
}

func (p *plan) summary(u unit) (summary, error) {
	return p.project.summaries.Get(u.key(), func() (summary, error) {
		_, made, err := u.make()
		return made, err
	})
}

func (p *plan) summaries(ctx context.Context) ([]summary, error) {
	return parallel.Map(ctx, len(p.skills), func(i int) (summary, error) { return p.summary(p.skills[i]) })
}

func (p *plan) timeline(e *catalogue.Entry) (history.Timeline, error) {
	return p.project.timelines.Get(cache.Key(p.pastKey, e.Folder, e.FactsKey, e.PastKey), func() (history.Timeline, error) {
		return p.teller.Timeline(e.Current(), math.MaxInt)
	})
}

func (p *plan) searchFiles() []output.File {
	var files []output.File
	for _, f := range p.index().Files {
		if f.Name == p.index().Manifest {
			files = append(files, output.Static(route.SearchIndex, f.Data))
		} else {
			files = append(files, output.Static(route.Search+f.Name, f.Data))
		}
	}
	return files
}

// indexFiles returns what installers and scripts read about the whole catalogue.
func (p *plan) indexFiles(ctx context.Context) []output.File {
	summaries := sync.OnceValues(func() ([]summary, error) { return p.summaries(ctx) })
	index := func(path string, render func([]discovery.Downloads) ([]byte, error)) output.File {
		return output.File{Path: path, Render: func() ([]byte, error) {
			all, err := summaries()
			if err != nil {
				return nil, err
			}
			downloads := make([]discovery.Downloads, len(all))
			for i := range all {
				downloads[i] = all[i].Downloads
			}
			return render(downloads)
		}}
	}
	files := []output.File{
		index(route.Catalog, func(downloads []discovery.Downloads) ([]byte, error) { return discovery.Catalog(p.Entries, downloads) }),
		index(route.Discovery(route.Home), func(downloads []discovery.Downloads) ([]byte, error) {
			var offers []discovery.Offer
			for i, e := range p.Entries {
				if clients.Find(e.Clients, clients.NPXSkills).OK {
					offers = append(offers, discovery.Offer{ID: e.ID, Description: e.Description, Zip: downloads[i].Zip})
				}
			}
			return discovery.Index(route.Home, offers...)
		}),
	}
	if p.marketplace.Name != "" {
		files = append(files, index(route.Marketplace, func(downloads []discovery.Downloads) ([]byte, error) {
			return p.marketplace.JSON(p.Entries, downloads)
		}))
	}
	return files
}

// pageFiles returns the pages that are about no one skill.
func (p *plan) pageFiles(ctx context.Context) ([]output.File, error) {
	timelines, err := parallel.Map(ctx, len(p.Entries), func(i int) (history.Timeline, error) { return p.timeline(p.Entries[i]) })
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{} // An id that a skill with an error holds is not free either.
	for _, e := range slices.Concat(p.Entries, p.LeftOut) {
		taken[e.ID] = true
	}
	named, moved := make([]history.Named, len(p.Entries)), map[string]*catalogue.Entry{}
	for i, e := range p.Entries {
		named[i] = history.Named{ID: e.ID, Name: e.Name, Timeline: timelines[i]}
		for _, id := range timelines[i].FormerIDs(e.ID) {
			if !taken[id] {
				moved[id], taken[id] = e, true
			}
		}
	}
	forwarded, err := p.formerIndexes(moved)
	return append(forwarded, p.site.CataloguePages(site.CatalogueInput{
		Entries: p.Entries, Groups: p.Groups, Tags: p.Tags, Overlaps: p.Overlaps, Timelines: timelines, Moved: moved,
		Changes: p.teller.Changes(named, p.departures, func(id string) bool { return taken[id] }),
		Routing: p.routing,
		Collection: func(group string) (archive.Download, error) {
			if u, fits := p.collections[group]; fits {
				made, err := p.summary(u)
				return made.Zip, err
			}
			return archive.Download{}, nil
		},
	})...), err
}

// formerIndexes keeps a renamed skill's install addresses working, pinned
// releases included. They offer it under the name by which it was installed.
func (p *plan) formerIndexes(moved map[string]*catalogue.Entry) ([]output.File, error) {
	former := p.shelf("")
	for id, e := range moved {
		made, err := p.summary(p.skills[slices.Index(p.Entries, e)])
		if err != nil {
			return nil, err
		}
		page := route.Skill(id).Page()
		if clients.Find(e.Clients, clients.NPXSkills).OK {
			former.offer(page, discovery.Offer{ID: id, Description: e.Description, Zip: made.Zip})
		}
		for _, release := range made.Releases {
			if rest, installs := strings.CutPrefix(release.Install, e.Route().Page()); installs {
				former.offer(page+rest, discovery.Offer{ID: id, Description: e.Description, Zip: release.Zip})
			}
		}
	}
	return former.files, nil
}
