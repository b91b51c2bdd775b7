package site

import (
	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/discovery"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/theme"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// Options is what all pages share. It is part of the cache key of every skill's
// pages, so it holds nothing that changes when one skill does.
type Options struct {
	Settings    config.Settings // Its BaseURL is "" or ends in a slash.
	Forge       forge.Forge
	Marketplace discovery.Marketplace

	theme.Files
	Intro skill.File // Like the others, it has its Data, and no Origin if it was not named.
}

// SkillInput is all that one skill's pages are made from.
type SkillInput struct {
	Entry     *catalogue.Entry
	Skill     *skill.Skill // Every file has its Data.
	Past      history.Past // It has no entries if the folder has no commits.
	Downloads discovery.Downloads
}

// CatalogueInput is all that the other pages are made from. The functions are
// costly, so they are called only while a page that needs them is rendered.
type CatalogueInput struct {
	Entries  []*catalogue.Entry
	Groups   []catalogue.Shelf
	Tags     []catalogue.Shelf
	Overlaps []catalogue.Overlap

	Timelines []history.Timeline // One for each entry.
	Changes   []history.Change   // Newest first.
	// Moved gives the skill that each former id now leads to.
	Moved map[string]*catalogue.Entry

	Routing func() trigger.Report
	// Collection returns the archive of a group, or of everything for "". It is
	// zero if the skills are too large together.
	Collection func(group string) (archive.Download, error)
}
