package source

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillmanac/skillmanac/build/route"
)

// Filter is the one rule for what is published, on pages, in archives and in
// history alike. Its patterns read like lines of a .gitignore.
type Filter struct {
	Include []string // If there are any, a skill's folder must match one.
	Exclude []string
}

// IsPattern reports whether a Filter can use pattern.
func IsPattern(pattern string) bool {
	return doublestar.ValidatePattern(pattern) && !strings.HasPrefix(pattern, "!") && !strings.Contains(pattern, `\`)
}

// Publishes reports whether a file may be published.
func (f Filter) Publishes(file string) bool {
	return clutter(file) == "" && !matchesAny(f.Exclude, file)
}

// Admits reports whether the skill whose main file is given may be published.
func (f Filter) Admits(main string) bool {
	return f.Publishes(main) && (len(f.Include) == 0 || matchesAny(f.Include, main))
}

func matchesAny(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Pattern(pattern).Matches(file) })
}

// Pattern is a glob as in .gitignore and CODEOWNERS: with no inner slash it
// matches at any depth.
type Pattern string

// Matches reports whether the pattern matches a file or a folder above it.
func (p Pattern) Matches(file string) bool {
	glob := strings.TrimRight(string(p), "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	if !strings.ContainsAny(glob, `*?[{\`) {
		return strings.HasPrefix(file, glob) && (len(file) == len(glob) || file[len(glob)] == '/')
	}
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

// clutter returns the leading part of a path that names something no skill
// should ship (credentials, installed packages, caches), or "".
func clutter(file string) string {
	end := 0
	for name := range strings.SplitSeq(file, "/") {
		if end += len(name); IsClutter(name) {
			return file[:end]
		}
		end++
	}
	return ""
}

// IsClutter reports whether a file or folder of this name is never published.
func IsClutter(name string) bool {
	switch name = strings.ToLower(name); name {
	case ".git", ".hg", ".svn", ".env", ".venv", "node_modules", "__pycache__", "__macosx", ".ds_store", "thumbs.db",
		".cache", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints":
		return true
	}
	extension := path.Ext(name)
	if strings.HasPrefix(name, ".env.") {
		return !slices.Contains([]string{".example", ".sample", ".template", ".dist"}, extension)
	}
	return extension == ".pyc" || extension == route.WorkSuffix
}
