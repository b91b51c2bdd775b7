package discovery

import (
	"time"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/route"
)

// catalogFormat changes only when a reader of the old form would break.
const catalogFormat = 1

type catalogSkill struct {
	ID          string           `json:"id"`
	Name        string           `json:"name"`
	Description string           `json:"description"`
	Version     string           `json:"version"`
	Path        string           `json:"path"`
	Group       string           `json:"group,omitempty"`
	Deprecated  bool             `json:"deprecated,omitempty"`
	ReplacedBy  string           `json:"replaced_by,omitempty"`
	Tags        []string         `json:"tags"`
	Triggers    []string         `json:"triggers"`
	NotFor      []string         `json:"not_for"`
	Page        string           `json:"page"`
	Changelog   string           `json:"changelog"`
	Zip         catalogArchive   `json:"zip"`
	Bundle      catalogArchive   `json:"bundle"`
	Files       []catalogFile    `json:"files"`
	Releases    []catalogRelease `json:"releases"`
}

type catalogArchive struct {
	URL    string `json:"url"`
	SHA256 string `json:"sha256"`
	Size   int64  `json:"size"`
}

type catalogFile struct {
	Path string `json:"path"`
	Page string `json:"page"`
	Raw  string `json:"raw"`
}

type catalogRelease struct {
	Version string         `json:"version"`
	Date    string         `json:"date"`
	Commit  string         `json:"commit"`
	Zip     catalogArchive `json:"zip"`
	Install string         `json:"install,omitempty"`
}

// Catalog returns catalog.json. downloads has one value for each entry.
func Catalog(entries []*catalogue.Entry, downloads []Downloads) ([]byte, error) {
	skills := make([]catalogSkill, len(entries))
	for i, e := range entries {
		skills[i] = describe(e, downloads[i])
	}
	return encode(map[string]any{"format": catalogFormat, "skills": skills})
}

func describe(e *catalogue.Entry, downloads Downloads) catalogSkill {
	triggers := e.Usage.Phrases
	if len(triggers) == 0 {
		triggers = e.Usage.When
	}
	s := catalogSkill{
		ID: e.ID, Name: e.Name, Description: e.Description, Version: e.ShownVersion(), Path: e.Folder, Group: e.Group,
		Deprecated: e.Deprecated, Tags: list(e.Tags), Triggers: list(triggers), NotFor: list(e.Usage.NotFor),
		Page: route.URL(e.Route().Page()), Changelog: route.URL(e.Route().Changelog()),
		Zip: link(downloads.Zip), Bundle: link(downloads.Bundle), Releases: []catalogRelease{},
	}
	if e.Replacement != nil {
		s.ReplacedBy = e.Replacement.ID
	}
	paths := e.Route().Paths(e.Files)
	for _, f := range e.Files {
		s.Files = append(s.Files, catalogFile{f.Path, route.URL(paths[f.Path].Page), route.URL(paths[f.Path].Raw)})
	}
	for _, release := range downloads.Releases {
		s.Releases = append(s.Releases, catalogRelease{
			Version: catalogue.VersionOrDay(release.Version, release.Date), Date: release.Date.Format(time.RFC3339),
			Commit: release.Commit, Zip: link(release.Zip), Install: route.URL(release.Install),
		})
	}
	return s
}

func link(download archive.Download) catalogArchive {
	return catalogArchive{route.URL(download.Path), download.SHA256, download.Size}
}

// list never returns nil, which JSON would write as null.
func list(items []string) []string { return append([]string{}, items...) }
