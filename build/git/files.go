package git

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Mode is the kind of an entry in a tree.
type Mode uint8

// The modes. An entry that a commit deletes is Absent.
const (
	Absent Mode = iota
	Regular
	Executable
	Symlink
	Submodule
)

// Entry is a file as git records it.
type Entry struct {
	Path string
	ID   string // "" for a file that git does not track.
	Mode Mode
}

func parseMode(octal string) Mode {
	switch octal {
	case "000000":
		return Absent
	case "100755":
		return Executable
	case "120000":
		return Symlink
	case "160000":
		return Submodule
	}
	return Regular
}

// records yields the NUL-terminated records of out.
func records(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}

// Files lists, by path, what git tracks or would offer to add.
func (r *Repository) Files(ctx context.Context) ([]Entry, error) {
	out, err := r.run(ctx, nil, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, record := range records(out) {
		if name, untracked := strings.CutPrefix(record, "? "); !untracked {
			stage, name, _ := strings.Cut(record, "\t")
			fields := strings.Fields(stage) // Status, mode, hash and stage.
			entries = append(entries, Entry{Path: name, Mode: parseMode(fields[1]), ID: fields[2]})
		} else if folder, isRepository := strings.CutSuffix(name, "/"); isRepository {
			entries = append(entries, Entry{Path: folder, Mode: Submodule})
		} else {
			entries = append(entries, Entry{Path: name, Mode: Regular})
		}
	}
	// A file with a merge conflict is listed once for each side.
	return slices.CompactFunc(Sorted(entries), func(a, b Entry) bool { return a.Path == b.Path }), nil
}

// Tree lists, by path, the files of a commit.
func (r *Repository) Tree(ctx context.Context, commit string) ([]Entry, error) {
	return r.listTree(ctx, commit)
}

func (r *Repository) listTree(ctx context.Context, args ...string) ([]Entry, error) {
	out, err := r.run(ctx, nil, append([]string{"ls-tree", "-r", "-z"}, args...)...)
	var entries []Entry
	for _, record := range records(out) {
		object, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(object) // Mode, type and hash.
		entries = append(entries, Entry{Path: name, Mode: parseMode(fields[0]), ID: fields[2]})
	}
	return Sorted(entries), err
}

// Sorted puts entries in order of path.
func Sorted(entries []Entry) []Entry {
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries
}

// Ignored returns those of the paths that the repository's ignore files match.
// The user's own list does not count, since it differs between machines.
func (r *Repository) Ignored(ctx context.Context, paths []string) (map[string]bool, error) {
	ignored, linked := map[string]bool{}, map[string]bool{".": false}
	// Git refuses the whole question if one path leads through a symbolic link.
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return r.isLinked(path.Dir(name), linked) })
	if len(paths) == 0 {
		return ignored, nil
	}
	// The leading "./" stops a name that starts with ":" from being read as magic.
	request := []byte("./" + strings.Join(paths, "\x00./") + "\x00")
	out, err := r.run(ctx, request, "-c", "core.excludesFile="+os.DevNull, "check-ignore", "--no-index", "-z", "--stdin")
	for _, name := range records(out) {
		ignored[strings.TrimPrefix(name, "./")] = true
	}
	return ignored, unlessNone(err)
}

// isLinked reports whether a folder on disk is a symbolic link or lies below one.
func (r *Repository) isLinked(folder string, known map[string]bool) bool {
	if _, seen := known[folder]; !seen {
		info, err := os.Lstat(filepath.Join(r.Dir, filepath.FromSlash(folder)))
		known[folder] = err == nil && info.Mode().Type() == os.ModeSymlink || r.isLinked(path.Dir(folder), known)
	}
	return known[folder]
}
