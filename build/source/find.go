// Package source finds the skills in a folder and the files that each one
// publishes, by the same rules on disk and at any commit. It never leaves the
// folder, and never reads a generated site back in.
package source

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/skill"
)

// Root is the folder of a skill that is the catalogue's folder itself.
const Root = "."

// View is the catalogue's folder at one moment.
type View interface {
	// Under lists, in order, the file at a path or the files below it.
	Under(path string) []git.Entry
	// Load returns files with the ID, Size and Data of each one's Origin. The
	// Data of a symbolic link is its target.
	Load(files skill.Tree) (skill.Tree, error)
	// Describe fills in what is known of each file's Size and ID without reading
	// it, and reports whether every ID is.
	Describe(files skill.Tree) (identified bool)
}

// Found is what a search of a view turned up.
type Found struct {
	Folders     []string // The skills that the filter admits, in order.
	Excluded    []string // Those that it does not.
	Diagnostics []diag.Diagnostic
}

// Find returns the folders that are skills of their own.
func (f Filter) Find(view View) (Found, error) {
	entries := view.Under(Root)
	mains, err := mainFiles(view, entries)
	if err != nil {
		return Found{}, err
	}
	var found Found
	shelves := map[string]bool{Root: len(mains) == 0} // The folders in which skills stand.
	for _, folder := range slices.Sorted(maps.Keys(mains)) {
		switch {
		case IsSupporting(folder, func(outer string) bool { return mains[outer].Path != "" }):
		case f.Admits(mains[folder].Path):
			found.Folders, shelves[path.Dir(folder)] = append(found.Folders, folder), true
		default:
			found.Excluded = append(found.Excluded, folder)
		}
	}
	for _, entry := range entries {
		if entry.Mode == git.Submodule && f.Publishes(entry.Path) {
			found.Diagnostics = append(found.Diagnostics, diag.Diagnostic{
				Rule: "submodule", Path: entry.Path, Line: 1, Message: "this is another git repository, and its files are left out",
				Hint: "copy its skills into this repository, or add the folder to exclude in skillmanac.yaml",
			})
		} else if parent := path.Dir(entry.Path); entry.Mode == git.Symlink && shelves[parent] && mains[parent].Path == "" && f.Publishes(entry.Path) {
			// A link beside skills is usually an alias, which adds nothing, but
			// one that leads out may be a skill that its author expects to see.
			if target, err := resolve(view, entry); err != nil {
				return Found{}, err
			} else if target == "" {
				found.Diagnostics = append(found.Diagnostics, linkLeftOut(entry.Path))
			}
		}
	}
	misnamed, err := f.misnamed(view, mains)
	found.Diagnostics = append(found.Diagnostics, misnamed...)
	return found, err
}

// misnamed reports the files that would be a skill.yaml but for their spelling.
func (f Filter) misnamed(view View, mains map[string]git.Entry) (found []diag.Diagnostic, err error) {
	isSkill := func(folder string) bool { return mains[folder].Path != "" }
	for _, entry := range view.Under(Root) {
		name := path.Base(entry.Path)
		isNear := strings.EqualFold(name, "skill.yml") || strings.EqualFold(name, skill.YAMLFile) && name != skill.YAMLFile
		if !isNear || entry.Mode == git.Submodule || !f.Admits(entry.Path) || isSkill(path.Dir(entry.Path)) || IsSupporting(path.Dir(entry.Path), isSkill) {
			continue
		}
		if content, _, err := mainContent(view, entry); err != nil {
			return nil, err
		} else if skill.IsSkillYAML(content) {
			found = append(found, diag.Diagnostic{
				Rule: "main-file-case", Path: entry.Path, Line: 1,
				Message: "the folder is not read as a skill, because the file is named " + name, Hint: "rename it to " + skill.YAMLFile,
			})
		}
	}
	return found, nil
}

// mainFiles returns the file that defines each skill among entries, by folder.
func mainFiles(view View, entries []git.Entry) (map[string]git.Entry, error) {
	mains := map[string]git.Entry{}
	for _, entry := range entries {
		if rank := skill.MainRank(path.Base(entry.Path)); rank > 0 && entry.Mode != git.Submodule && clutter(entry.Path) == "" {
			if folder := path.Dir(entry.Path); rank > skill.MainRank(path.Base(mains[folder].Path)) {
				mains[folder] = entry
			}
		}
	}
	for folder, main := range mains {
		if path.Base(main.Path) != skill.YAMLFile {
			continue
		}
		if content, readable, err := mainContent(view, main); err != nil {
			return nil, err
		} else if readable && !skill.IsSkillYAML(content) {
			delete(mains, folder)
		}
	}
	return mains, nil
}

// mainContent returns the bytes of a main file, or of the file that it links to.
// One that is too large or leads to no file is not readable. That is no error,
// since it costs only its own skill.
func mainContent(view View, main git.Entry) (content []byte, readable bool, err error) {
	if main.Mode == git.Symlink {
		target, err := resolve(view, main)
		entries := view.Under(target)
		if target == "" || entries[0].Path != target || entries[0].Mode == git.Submodule {
			return nil, false, err
		}
		main = entries[0]
	}
	described := skill.Tree{fileOf(main, main.Path)}
	if view.Describe(described); described[0].Size > skill.MaxMainBytes {
		return nil, false, nil
	}
	content, err = Content(view, main)
	return content, err == nil, err
}

var supportingFolders = []string{"references", "assets", "templates", "examples", "tests"}

// IsSupporting reports whether the skill in folder is only material of a skill
// around it, because it lies under that skill's references, assets, templates,
// examples or tests.
func IsSupporting(folder string, isSkill func(folder string) bool) bool {
	supporting := false
	for folder != Root {
		supporting = supporting || slices.Contains(supportingFolders, path.Base(folder))
		if folder = path.Dir(folder); supporting && isSkill(folder) {
			return true
		}
	}
	return false
}

// Content returns the bytes of one entry.
func Content(view View, entry git.Entry) ([]byte, error) {
	loaded, err := view.Load(skill.Tree{fileOf(entry, entry.Path)})
	if err != nil {
		return nil, err
	}
	return loaded[0].Data, nil
}

// Listing is entries in order of path.
type Listing []git.Entry

// Under lists the file at a path or the files below it.
func (l Listing) Under(name string) []git.Entry {
	return Below(l, name, func(entry git.Entry) string { return entry.Path })
}

// Below returns the part of a list, sorted by path, that is at or below name.
func Below[T any](sorted []T, name string, pathOf func(T) string) []T {
	if name == Root {
		return sorted
	}
	search := func(name string) (int, bool) {
		return slices.BinarySearchFunc(sorted, name, func(item T, name string) int { return cmp.Compare(pathOf(item), name) })
	}
	start, _ := search(name + "/")
	end, _ := search(name + "0") // The character after the slash.
	if at, isFile := search(name); isFile {
		return append([]T{sorted[at]}, sorted[start:end]...)
	}
	return sorted[start:end:end]
}

// FolderName returns the last part of a skill's folder, or rootName for a skill at the root.
func FolderName(folder, rootName string) string {
	if folder == Root {
		return rootName
	}
	return path.Base(folder)
}

// Within reports whether name is folder or lies below it, and returns the rest.
func Within(folder, name string) (rest string, within bool) {
	if folder == Root {
		return name, true
	} else if name == folder {
		return Root, true
	}
	return strings.CutPrefix(name, folder+"/")
}
