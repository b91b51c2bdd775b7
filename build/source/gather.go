package source

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/skill"
)

const (
	// maxLinks is how many symbolic links one path may pass through.
	maxLinks = 8
	// maxFollowed bounds the work on links that lead to no file. Those that do
	// lead to files reach skill.MaxFiles first.
	maxFollowed = maxLinks * (skill.MaxFiles + 1)
)

// Gather lists the files that the skill in folder publishes, with symbolic
// links replaced by what they lead to. The diagnostics say what was left out.
// It stops listing once the skill has more files than skill.MaxFiles.
func (f Filter) Gather(view View, folder string) (skill.Tree, []diag.Diagnostic, error) {
	g := gatherer{filter: f, view: view, folder: folder}
	entries := view.Under(folder)
	mains, err := mainFiles(view, entries)
	if err != nil {
		return nil, nil, err
	}
	foreign, err := g.foreignFolders(mains)
	if err == nil {
		err = g.add(entries, folder, "", foreign, nil)
	}
	diag.Sort(g.diagnostics)
	return skill.Sorted(g.files), slices.Compact(g.diagnostics), err
}

type gatherer struct {
	filter      Filter
	view        View
	folder      string
	files       []skill.File
	diagnostics []diag.Diagnostic
	links       int
}

// foreignFolders returns those of the given skills whose files do not belong to
// the one being gathered: drafts, excluded skills and, for a skill at the root,
// all that stand on their own.
func (g *gatherer) foreignFolders(mains map[string]git.Entry) (map[string]bool, error) {
	foreign := map[string]bool{}
	for folder, main := range mains {
		supporting := IsSupporting(folder, func(outer string) bool { return mains[outer].Path != "" })
		if folder == g.folder {
			continue
		} else if !g.filter.Publishes(main.Path) || !supporting && (!g.filter.Admits(main.Path) || g.folder == Root) {
			foreign[folder] = true
			continue
		}
		content, _, err := mainContent(g.view, main)
		if err != nil {
			return nil, err
		}
		if skill.Read("", skill.Tree{{Path: path.Base(main.Path), Data: content}}).Hidden {
			foreign[folder] = true
		}
	}
	return foreign, nil
}

// add publishes the entries at or below from under the name to. followed holds
// the links that led here.
func (g *gatherer) add(entries []git.Entry, from, to string, foreign map[string]bool, followed []string) error {
	for _, entry := range entries {
		rest, _ := Within(from, entry.Path)
		name := path.Join(to, rest)
		switch junk := clutter(entry.Path); {
		case len(g.files) > skill.MaxFiles:
			return nil
		case entry.Mode == git.Submodule || matchesAny(g.filter.Exclude, entry.Path) || g.isForeign(entry.Path, foreign):
		case junk != "":
			g.diagnostics = append(g.diagnostics, diag.Diagnostic{
				Rule: "file-left-out", Path: junk, Line: 1,
				Message: fmt.Sprintf("%s is left out: credentials, installed packages and caches are never published", path.Base(junk)),
				Hint:    "add it to .gitignore and remove it from git",
			})
		case entry.Mode == git.Symlink:
			if err := g.follow(entry, name, followed); err != nil {
				return err
			}
		default:
			g.files = append(g.files, fileOf(entry, name))
		}
	}
	return nil
}

// isForeign reports whether a file lies in one of the foreign folders. Those
// around the skill itself do not count for the skill's own files.
func (g *gatherer) isForeign(file string, foreign map[string]bool) bool {
	for len(foreign) > 0 && file != Root && file != g.folder {
		if file = path.Dir(file); foreign[file] {
			return true
		}
	}
	return false
}

func (g *gatherer) follow(link git.Entry, name string, followed []string) error {
	before := len(g.files)
	target, err := resolve(g.view, link)
	if err != nil {
		return err
	}
	_, loops := Within(target, link.Path)
	if g.links++; target != "" && !loops && !slices.Contains(followed, link.Path) && len(followed) < maxLinks && g.links <= maxFollowed {
		foreign, err := g.foreignAround(target)
		if err != nil || g.folder == Root && foreign[target] { // An alias of a skill below the root adds nothing.
			return err
		} else if err := g.add(g.view.Under(target), target, name, foreign, append(followed, link.Path)); err != nil {
			return err
		}
	}
	if len(g.files) == before {
		g.diagnostics = append(g.diagnostics, linkLeftOut(link.Path))
	}
	return nil
}

// foreignAround is foreignFolders for the skills in and above a link's target.
func (g *gatherer) foreignAround(target string) (map[string]bool, error) {
	candidates := slices.Clone(g.view.Under(target))
	for folder := target; folder != Root; {
		folder = path.Dir(folder)
		for _, name := range []string{skill.MainFile, strings.ToLower(skill.MainFile), skill.YAMLFile} {
			candidates = append(candidates, g.view.Under(path.Join(folder, name))...)
		}
	}
	mains, err := mainFiles(g.view, candidates)
	if err != nil {
		return nil, err
	}
	// Shared files beside the skills are nobody's, even under a draft at the root.
	maps.DeleteFunc(mains, func(folder string, _ git.Entry) bool { return folder == Root })
	return g.foreignFolders(mains)
}

// resolve returns the path in the view that a link leads to, or "" if it is
// broken or leads out. Only the view is consulted, so a link cannot reach a
// file that git ignores.
func resolve(view View, link git.Entry) (string, error) {
	resolved, rest := path.Dir(link.Path), []string{path.Base(link.Path)}
	for hops := 0; len(rest) > 0; {
		resolved, rest = path.Join(resolved, rest[0]), rest[1:]
		if resolved == ".." {
			return "", nil
		} else if resolved == Root {
			continue
		}
		entries := view.Under(resolved)
		if len(entries) == 0 {
			return "", nil
		} else if entries[0].Path != resolved || entries[0].Mode != git.Symlink {
			continue
		}
		target, err := Content(view, entries[0])
		if hops++; err != nil || hops > maxLinks || path.IsAbs(string(target)) {
			return "", err
		}
		resolved, rest = path.Dir(resolved), append(strings.Split(string(target), "/"), rest...)
	}
	return resolved, nil
}

func fileOf(entry git.Entry, name string) skill.File {
	return skill.File{Path: name, Origin: entry.Path, ID: entry.ID, Executable: entry.Mode == git.Executable}
}

func linkLeftOut(link string) diag.Diagnostic {
	return diag.Diagnostic{
		Rule: "symlink-left-out", Path: link, Line: 1,
		Message: "this symbolic link is left out: it is broken, loops, or leads to something that is not published",
		Hint:    "point it at a published file inside the catalogue's folder, or copy the file here",
	}
}
