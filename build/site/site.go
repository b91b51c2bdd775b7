// Package site turns skills into pages.
package site

import "github.com/skillmanac/skillmanac/build/output"

// Site renders pages.
type Site struct{}

// New prepares the templates and assets.
func New(Options) (*Site, error) { return &Site{}, nil }

// Assets lists the stylesheets, scripts and logo.
func (*Site) Assets() []output.File { return nil }

// Skill lists the pages of a skill.
func (*Site) Skill(SkillInput) []output.File { return nil }

// Catalogue lists the other pages.
func (*Site) Catalogue(CatalogueInput) []output.File { return nil }
