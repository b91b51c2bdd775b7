package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
)

// Disk is the catalogue's folder as it is now. Its entries have no ID, since
// only reading a file can tell.
type Disk struct {
	Listing
	Folders []string // Every folder that holds an entry, in no order.

	dir   string
	repo  *git.Repository
	files map[string]*diskFile
	taken time.Time
}

type diskFile struct {
	staged   string // The ID in git's index, if any.
	size     int64
	modified time.Time
	isLink   bool
	read     atomic.Pointer[skill.File] // Its ID and Size, once read.
}

// Scan lists dir: with a repository, what git tracks or would offer to add;
// without, everything. It passes over generated sites.
func Scan(ctx context.Context, dir string, repo *git.Repository) (*Disk, error) {
	d := &Disk{dir: dir, repo: repo, taken: time.Now()}
	list := d.walk
	if repo != nil {
		list = repo.Files
	}
	entries, err := list(ctx)
	if err != nil {
		return nil, fmt.Errorf("list the files in %s: %w", dir, err)
	}
	usable := map[string]bool{Root: true}
	for _, entry := range entries {
		if folder := path.Dir(entry.Path); path.Base(entry.Path) == route.Catalog && folder != Root && route.IsSite(d.locate(folder)) {
			usable[folder] = false
		}
	}
	entries = slices.DeleteFunc(entries, func(entry git.Entry) bool { return !d.isUsable(path.Dir(entry.Path), usable) })
	files, err := parallel.Map(ctx, len(entries), func(i int) (*diskFile, error) { return d.inspect(&entries[i]) })
	if err != nil {
		return nil, err
	}
	d.files = make(map[string]*diskFile, len(entries))
	for i, entry := range entries {
		if files[i] != nil {
			d.files[entry.Path], d.Listing = files[i], append(d.Listing, entry)
		}
	}
	return d, nil
}

func (d *Disk) locate(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (d *Disk) walk(ctx context.Context) ([]git.Entry, error) {
	var entries []git.Entry
	err := filepath.WalkDir(d.dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == d.dir {
			return err
		}
		if !entry.IsDir() || IsClutter(entry.Name()) {
			name, _ := filepath.Rel(d.dir, file)
			entries = append(entries, git.Entry{Path: filepath.ToSlash(name), Mode: git.Regular})
		}
		if entry.IsDir() && (IsClutter(entry.Name()) || route.IsSite(file)) {
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return git.Sorted(entries), err
}

// isUsable reports whether a folder is outside every site and is reached
// through no symbolic link. Git goes on listing a folder that a link replaced.
func (d *Disk) isUsable(folder string, known map[string]bool) bool {
	usable, seen := known[folder]
	if !seen {
		if usable = d.isUsable(path.Dir(folder), known); usable {
			info, err := os.Lstat(d.locate(folder))
			// Any other failure is reported for the file that it hides.
			usable = err == nil && info.IsDir() || err != nil && !isGone(err)
		}
		if known[folder] = usable; usable {
			d.Folders = append(d.Folders, folder)
		}
	}
	return usable
}

func isGone(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// inspect brings an entry up to date with the disk. It returns nil for one that
// is gone, or that is not a file at all.
func (d *Disk) inspect(entry *git.Entry) (*diskFile, error) {
	file := &diskFile{staged: entry.ID}
	if entry.ID = ""; entry.Mode == git.Submodule {
		return file, nil
	}
	info, err := os.Lstat(d.locate(entry.Path))
	if isGone(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	file.size, file.modified = info.Size(), info.ModTime()
	switch name := path.Base(entry.Path); {
	case name == ".git" || path.Ext(name) == route.WorkSuffix:
		return nil, nil
	case info.Mode()&fs.ModeSymlink != 0:
		entry.Mode, file.isLink = git.Symlink, true
	case !info.Mode().IsRegular() && !IsClutter(name):
		return nil, nil
	case d.repo != nil && !d.repo.FileMode:
		// Git's index has the mode, and a link is a file that holds its target.
	case info.Mode()&0o100 != 0:
		entry.Mode = git.Executable
	default:
		entry.Mode = git.Regular
	}
	return file, nil
}

// Recall takes over what an earlier scan learnt of the files that have not been
// touched since, so that a preview need not read them again.
func (d *Disk) Recall(earlier *Disk) {
	// A file's time may be too coarse to show a second write just after the first.
	settled := earlier.taken.Add(-2 * time.Second)
	for name, file := range d.files {
		if old := earlier.files[name]; old != nil && old.size == file.size && old.staged == file.staged &&
			old.modified.Equal(file.modified) && old.modified.Before(settled) {
			file.read.Store(old.read.Load())
		}
	}
}

// Describe fills in each file's Size, and its ID if it has been read.
func (d *Disk) Describe(files skill.Tree) (identified bool) {
	identified = true
	for i, f := range files {
		if read := d.files[f.Origin].read.Load(); read != nil {
			files[i].ID, files[i].Size = read.ID, read.Size
		} else {
			files[i].Size, identified = d.files[f.Origin].size, false
		}
	}
	return identified
}

// Load reads files. One whose ID is given must still have that content, or
// pages and archives would disagree.
func (d *Disk) Load(files skill.Tree) (skill.Tree, error) {
	loaded := slices.Clone(files)
	for i := range loaded {
		f := &loaded[i]
		content, id, err := d.read(f.Origin)
		if err != nil {
			return nil, err
		} else if f.ID != "" && f.ID != id {
			return nil, fmt.Errorf("%s changed while it was being read; run the command again", f.Origin)
		}
		f.Data, f.ID, f.Size = content, id, int64(len(content))
		d.files[f.Origin].read.Store(&skill.File{ID: id, Size: f.Size})
	}
	return loaded, nil
}

func (d *Disk) read(name string) (content []byte, id string, err error) {
	file := d.files[name]
	if file.isLink {
		target, err := os.Readlink(d.locate(name))
		return []byte(filepath.ToSlash(target)), "", err
	} else if file.size > skill.MaxFileBytes {
		return nil, "", fmt.Errorf("%s is larger than %d MiB", name, skill.MaxFileBytes>>20)
	}
	if content, err = os.ReadFile(d.locate(name)); err != nil {
		return nil, "", err
	}
	if id = d.repo.BlobID(content); file.staged != "" && id != file.staged {
		// Line ends that git changed on checkout are not the author's bytes.
		if committed := bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")); d.repo.BlobID(committed) == file.staged {
			return committed, file.staged, nil
		}
	}
	return content, id, nil
}
