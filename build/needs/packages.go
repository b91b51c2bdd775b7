package needs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// The ecosystems.
const (
	PyPI = "pypi"
	NPM  = "npm"
)

// Package is a library that a skill declares.
type Package struct {
	Ecosystem string
	Name      string
	Spec      string // Extras and versions as written, such as "[pil]>=7.4" or "^5.0.0"; "" for any.
}

// manifestPackages returns what a file declares, if it is a manifest.
func manifestPackages(f skill.File) []Package {
	switch name := path.Base(f.Path); {
	case name == "package.json":
		return npmPackages(text.Decode(f.Data))
	case name == "pyproject.toml":
		_, project, _ := strings.Cut(text.Decode(f.Data), "[project]")
		project, _, _ = strings.Cut(project, "\n[")
		return tomlPackages(project)
	case strings.HasPrefix(name, "requirements") && strings.HasSuffix(name, ".txt") &&
		!strings.Contains(name, "dev") && !strings.Contains(name, "test"):
		return requirements(strings.Split(text.Decode(f.Data), "\n"))
	}
	return nil
}

func npmPackages(manifest string) []Package {
	document, err := data.ParseJSON(manifest, 1)
	if err != nil {
		return nil
	}
	var packages []Package
	for _, field := range document.Get("dependencies").Fields {
		packages = append(packages, Package{Ecosystem: NPM, Name: field.Key, Spec: field.Value.Text})
	}
	return packages
}

// requirements reads PEP 508 requirements. It skips options, paths and bare URLs.
func requirements(lines []string) []Package {
	var packages []Package
	for _, line := range lines {
		for _, end := range []string{"#", ";", " --", `\`} {
			line, _, _ = strings.Cut(line, end)
		}
		line = strings.TrimSpace(line)
		name := text.LeadingWord(line, '.', '-')
		spec := strings.TrimSpace(line[len(name):])
		if name != "" && text.IsWordByte(name[0]) && (spec == "" || strings.IndexByte("[(<>=!~@", spec[0]) >= 0) {
			packages = append(packages, Package{Ecosystem: PyPI, Name: name, Spec: spec})
		}
	}
	return packages
}

// inlinePackages reads a script's PEP 723 block.
func inlinePackages(script string) []Package {
	_, block, found := strings.Cut(script, "# /// script\n")
	if !found {
		return nil
	}
	block, _, _ = strings.Cut(block, "# ///")
	return tomlPackages(strings.ReplaceAll("\n"+block, "\n#", "\n"))
}

// tomlPackages reads the array of strings under the key "dependencies" of a TOML table.
func tomlPackages(table string) []Package {
	offset := 0
	for line := range strings.Lines(table) {
		if key, _, found := strings.Cut(line, "="); found && strings.TrimSpace(key) == "dependencies" {
			return requirements(tomlStrings(table[offset+len(key):]))
		}
		offset += len(line)
	}
	return nil
}

func tomlStrings(array string) (items []string) {
	for {
		item, rest, ok := quoted(strings.TrimLeft(array, "=[, \t\n"))
		switch {
		case ok:
			items, array = append(items, item), rest
		case strings.HasPrefix(rest, "#"):
			_, array, _ = strings.Cut(rest, "\n")
		default:
			return items
		}
	}
}

// tidyPackages sorts packages, and keeps of each the first declaration with a version.
func tidyPackages(packages []Package) []Package {
	packages = slices.DeleteFunc(packages, func(p Package) bool { return len(p.Name)+len(p.Spec) > MaxNameLength })
	compare := func(a, b Package) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	}
	slices.SortStableFunc(packages, func(a, b Package) int {
		return cmp.Or(compare(a, b), min(len(b.Spec), 1)-min(len(a.Spec), 1))
	})
	packages = slices.CompactFunc(packages, func(a, b Package) bool { return compare(a, b) == 0 })
	return packages[:min(len(packages), MaxItems)]
}
