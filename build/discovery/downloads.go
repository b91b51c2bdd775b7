package discovery

import (
	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/history"
)

// Downloads is the archives of one skill.
type Downloads struct {
	Zip    archive.Download // SKILL.md is at its root.
	Bundle archive.Download // The .skill file, with everything under the skill's id.
	// WithDependencies also holds the skills that this one uses, each in its
	// folder. It is zero if there are none or they are too large together.
	WithDependencies archive.Download
	Releases         []Release // Newest first.
}

// Release is the archive of a release.
type Release struct {
	history.Stamp
	Version string // "" for a skill without versions.
	Zip     archive.Download
	// Install is the route to give `npx skills add`, or "" if it would drop this release.
	Install string
}
