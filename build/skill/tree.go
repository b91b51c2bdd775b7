package skill

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"
)

// File is one file of a skill, from the disk or from git alike.
type File struct {
	Path       string // Relative to the skill's folder, with forward slashes.
	Origin     string // Where it is read from, relative to the catalogue's folder; "" if generated.
	ID         string // Git's hash of the content.
	Size       int64
	Executable bool
	Data       []byte // The author's bytes; nil in a tree that is only a listing.
}

// Tree is the files of a skill, sorted by path.
type Tree []File

// Sorted puts files in the order that a Tree needs.
func Sorted(files []File) Tree {
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func (t Tree) search(name string) (int, bool) {
	return slices.BinarySearchFunc(t, name, func(f File, name string) int { return strings.Compare(f.Path, name) })
}

// Find returns the file with the given path.
func (t Tree) Find(name string) (File, bool) {
	if i, found := t.search(name); found {
		return t[i], true
	}
	return File{}, false
}

// HasFolder reports whether any file lies below the given folder.
func (t Tree) HasFolder(folder string) bool {
	i, _ := t.search(folder + "/")
	return i < len(t) && strings.HasPrefix(t[i].Path, folder+"/")
}

// Size returns the bytes of all files together.
func (t Tree) Size() (size int64) {
	for _, f := range t {
		size += f.Size
	}
	return size
}

// Listing returns the tree without its content, cheap to keep.
func (t Tree) Listing() Tree {
	listing := slices.Clone(t)
	for i := range listing {
		listing[i].Data = nil
	}
	return listing
}

// Digest is equal for two trees exactly when their paths, modes and content are.
func (t Tree) Digest() string {
	var manifest []byte
	for _, f := range t {
		mode := byte('-')
		if f.Executable {
			mode = 'x'
		}
		manifest = append(append(append(manifest, f.Path...), 0, mode), f.ID...)
	}
	sum := sha256.Sum256(manifest)
	return hex.EncodeToString(sum[:])
}

// Escapes reports whether Windows, which also parts paths at a backslash, would
// unpack the file outside the skill's folder.
func (f File) Escapes() bool {
	return strings.HasPrefix(f.Path, `\`) || strings.Contains("/"+strings.ReplaceAll(f.Path, `\`, "/")+"/", "/../")
}

// IsMarkdown reports whether the file is rendered as Markdown.
func (f File) IsMarkdown() bool {
	ext := strings.ToLower(path.Ext(f.Path))
	return ext == ".md" || ext == ".markdown"
}

var scriptExtensions = []string{
	".py", ".sh", ".bash", ".zsh", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".ps1", ".bat", ".cmd", ".r", ".lua", ".exe",
}

// IsScript reports whether the file is a program that an agent may run. The
// mode says little: most real scripts are not marked executable, and many
// documents are.
func (f File) IsScript() bool {
	ext := strings.ToLower(path.Ext(f.Path))
	if bytes.HasPrefix(f.Data, []byte("#!")) || bytes.HasPrefix(f.Data, []byte("\x7fELF")) {
		return true // No name hides these.
	} else if ext == "" {
		return f.Size > 0 && (strings.HasPrefix(f.Path, "scripts/") || strings.HasPrefix(f.Path, "bin/")) &&
			!strings.HasPrefix(path.Base(f.Path), ".")
	}
	return slices.Contains(scriptExtensions, ext)
}

// IsExample reports whether the file is one of the skill's worked examples.
func (f File) IsExample() bool {
	name := strings.ToLower(f.Path)
	folder, _, nested := strings.Cut(name, "/")
	return nested && (folder == "examples" || folder == "example" || folder == "示例") ||
		slices.Contains([]string{"examples.md", "example.md", "示例.md"}, path.Base(name))
}
