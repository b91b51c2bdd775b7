// Package config reads skillmanac.yaml. The Settings struct is the only
// description of that file: the reader, the JSON Schema and the reference in
// the docs all come from its tags.
package config

import "time"

// File is the name of the settings, in the catalogue's folder.
const File = "skillmanac.yaml"

// MisnamedFile is what people call File by mistake.
const MisnamedFile = "skillmanac.yml"

// Settings is what a team may set. In a tag, "is" names a check on the value
// and "keys" one on a map's keys.
type Settings struct {
	Title       string   `key:"title" doc:"The catalogue's name. The default is the repository's, or else \"Skills\"."`
	Description string   `key:"description" doc:"One sentence under the title and in link previews."`
	Language    string   `key:"language" is:"interface" doc:"The language of the site's own words."`
	BaseURL     string   `key:"base_url" is:"url" doc:"The site's public address. --base-url overrides it."`
	Logo        string   `key:"logo" doc:"An image file (SVG, PNG, JPEG, WebP or GIF) for the header and the browser tab."`
	Accent      string   `key:"accent" is:"colour" doc:"The colour of links and buttons, such as \"#0b6e4f\". It is adjusted for contrast in each theme."`
	Links       []Link   `key:"links" doc:"Links in the header."`
	Intro       string   `key:"intro" doc:"A Markdown file shown on the catalogue page."`
	Stylesheet  string   `key:"stylesheet" doc:"A CSS file loaded after the built-in styles."`
	Templates   string   `key:"templates" doc:"A folder of templates that replace the built-in ones of the same name."`
	Repository  string   `key:"repository" is:"url" doc:"The repository's web address, for source, edit and commit links. The default comes from the origin remote."`
	Branch      string   `key:"branch" doc:"The branch that source and edit links name. The default is the one checked out."`
	Marketplace string   `key:"marketplace" is:"marketplace" doc:"The name in marketplace.json. The default is <owner>-<repository>."`
	Include     []string `key:"include" is:"pattern" doc:"Publish only the skills whose folders match one of these patterns."`
	Exclude     []string `key:"exclude" is:"pattern" doc:"Leave out the skills and files that match one of these patterns."`

	Search struct {
		Language string `key:"language" is:"analyser" doc:"Stems and stop words to use beside English and CJK."`
	} `key:"search"`
	History History `key:"history"`
	Secrets struct {
		Allow []string `key:"allow" is:"fingerprint" doc:"Fingerprints of findings that are not secrets, as check prints them."`
	} `key:"secrets"`
	Check struct {
		Profile string                       `key:"profile" is:"profile" doc:"\"spec\" makes every breach of the specification an error."`
		Rules   map[string]string            `key:"rules" keys:"rule" is:"level" doc:"A level for each rule named."`
		Skills  map[string]map[string]string `key:"skills" keys:"rule" is:"level" doc:"The same, for each skill named."`
	} `key:"check"`

	// Lines gives the line of each top-level key, for messages about its value.
	Lines map[string]int `json:"-"`
}

// Link is a link in the site's header.
type Link struct {
	Label string `key:"label" required:"true" doc:"The link's text."`
	URL   string `key:"url" is:"link" required:"true" doc:"Where it leads: an http, https or mailto address."`
}

// History bounds what a site keeps of each skill's past.
type History struct {
	Diffs    int       `key:"diffs" doc:"How many of a skill's latest revisions get a page of differences."`
	Releases int       `key:"releases" doc:"How many of a skill's latest releases get an archive."`
	Since    time.Time `key:"since" doc:"Show nothing that was committed before this date."`
}

// Default returns the settings of a catalogue that has no skillmanac.yaml.
func Default() Settings {
	settings := Settings{Language: "en", History: History{Diffs: 20, Releases: 5}}
	settings.Search.Language = "en"
	settings.Check.Profile = "default"
	return settings
}
