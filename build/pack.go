package build

import (
	"cmp"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/discovery"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/site"
	"github.com/skillmanac/skillmanac/build/skill"
)

// The limits on archives of several skills, before compression. Past one, no
// such archive is offered. Every skill may have one with its dependencies, so
// those limits are the tighter.
const (
	MaxCollectionBytes = 25 << 20
	MaxBundledBytes    = 4 << 20
	MaxBundledSkills   = 20
)

func sizeOf(entries []*catalogue.Entry) (size int64) {
	for _, e := range entries {
		size += e.Files.Size()
	}
	return size
}

// bundled returns a skill and all that it uses, or nil if they make no download.
func (s *State) bundled(e *catalogue.Entry) []*catalogue.Entry {
	if all := s.WithDependencies(e, MaxBundledSkills); len(all) > 1 && sizeOf(all) <= MaxBundledBytes {
		return all
	}
	return nil
}

// shelf gathers the archives and indexes of one folder of the site. After a
// failure it adds nothing more.
type shelf struct {
	*State
	folder string
	files  []output.File
	packed map[string]bool // By path. A release often has the current archive.
	err    error
}

func (s *State) shelf(folder string) *shelf {
	return &shelf{State: s, folder: folder, packed: map[string]bool{}}
}

func (s *shelf) pack(stem, extension string, folders ...archive.Folder) archive.Download {
	if s.err != nil {
		return archive.Download{}
	}
	var content []byte
	content, s.err = s.project.packer.Pack(folders...)
	download := archive.Download{SHA256: archive.Digest(content), Size: int64(len(content))}
	if download.Path = s.folder + route.Hashed(stem, download.SHA256, extension); !s.packed[download.Path] {
		s.files, s.packed[download.Path] = append(s.files, output.Static(download.Path, content)), true
	}
	return download
}

// packTogether packs skills side by side, each under its id.
func (s *shelf) packTogether(stem string, entries []*catalogue.Entry) archive.Download {
	var folders []archive.Folder
	for _, e := range entries {
		read, err := s.read(e)
		if s.err = cmp.Or(s.err, err); err == nil {
			folders = append(folders, archive.Folder{Name: e.ID, Files: read.Files})
		}
	}
	return s.pack(stem, ".zip", folders...)
}

// offer adds the one-entry index that `npx skills add` reads for a page.
func (s *shelf) offer(page string, offer discovery.Offer) {
	s.files = append(s.files, output.File{Path: route.Discovery(page), Render: func() ([]byte, error) { return discovery.Index(page, offer) }})
}

func (s *shelf) release(e *catalogue.Entry, release history.Release) discovery.Release {
	packed := discovery.Release{Stamp: release.Stamp, Version: release.Version, Zip: s.pack(e.ID, ".zip", archive.Folder{Files: release.Skill.Files})}
	if clients.Find(clients.Judge(release.Skill, e.ID), clients.NPXSkills).OK {
		packed.Install = e.Route().Release(release.Label)
		s.offer(packed.Install, discovery.Offer{ID: e.ID, Description: release.Skill.Description, Zip: packed.Zip})
	}
	return packed
}

// skillFiles returns everything below a skill's page.
func (p *plan) skillFiles(e *catalogue.Entry) ([]output.File, summary, error) {
	current, past, err := p.readWithPast(e)
	if err != nil {
		return nil, summary{}, err
	}
	s := p.shelf(e.Route().Page())
	var made summary
	made.Zip = s.pack(e.ID, ".zip", archive.Folder{Files: current.Files})
	made.Bundle = s.pack(e.ID, ".skill", archive.Folder{Name: e.ID, Files: current.Files})
	if clients.Find(e.Clients, clients.NPXSkills).OK {
		s.offer(e.Route().Page(), discovery.Offer{ID: e.ID, Description: e.Description, Zip: made.Zip})
	}
	if bundled := p.bundled(e); bundled != nil {
		made.WithDependencies = s.packTogether(e.ID+"-with-dependencies", bundled)
	}
	for _, release := range past.Releases {
		made.Releases = append(made.Releases, s.release(e, release))
	}
	for _, entry := range past.Entries {
		if entry.Withheld == history.HoldsSecret {
			made.Withheld++
		}
	}
	paths := e.Route().Paths(current.Files)
	for _, f := range current.Files {
		s.files = append(s.files, output.Static(paths[f.Path].Raw, f.Data))
	}
	return append(p.site.SkillPages(site.SkillInput{Entry: e, Skill: current, Past: past, Downloads: made.Downloads}), s.files...), made, s.err
}

func (p *plan) readWithPast(e *catalogue.Entry) (*skill.Skill, history.Past, error) {
	current, err := p.read(e)
	if err != nil {
		return nil, history.Past{}, err
	}
	timeline, err := p.timeline(e)
	if err != nil {
		return nil, history.Past{}, err
	}
	past, err := p.teller.Past(timeline, e.Folder, current)
	return current, past, err
}

func (p *plan) collectionFiles(group catalogue.Shelf) ([]output.File, summary, error) {
	s := p.shelf(route.Collection(group.Name))
	var made summary
	made.Zip = s.packTogether(cmp.Or(skill.Slug(group.Name), "skills"), group.Entries)
	return s.files, made, s.err
}
