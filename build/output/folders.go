package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// plainFile changes nothing about a file or folder on disk, but saves the four
// system calls with which Go would try to make it non-blocking.
const plainFile = syscall.O_NONBLOCK

// folders puts files below a root that exists, and asks the disk for each folder
// only once. It is safe for concurrent use.
type folders struct {
	root string
	made sync.Map
}

func newFolders(root string) *folders { return &folders{root: root} }

// place returns where a file of the site goes, and makes the folders above it.
func (f *folders) place(path string) (string, error) {
	name := filepath.Join(f.root, filepath.FromSlash(path))
	return name, f.make(filepath.Dir(name))
}

func (f *folders) make(folder string) error {
	if _, made := f.made.Load(folder); made || folder == f.root {
		return nil
	}
	if err := f.make(filepath.Dir(folder)); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	f.made.Store(folder, true)
	return nil
}

func (f *folders) put(file rendered) error {
	name, err := f.place(file.path)
	if err != nil {
		return err
	}
	// Never write into an existing file: it may be a hard link to the live site.
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|plainFile, 0o666)
	if err != nil {
		return err
	}
	_, err = out.Write(file.content)
	return errors.Join(err, out.Close())
}

// repeat gives the root the files or folders that another site has at paths.
func (f *folders) repeat(site string, paths []string) error {
	for _, path := range paths {
		original := filepath.Join(site, filepath.FromSlash(path))
		twin, err := f.place(path)
		if err == nil && os.Link(original, twin) != nil {
			err = mirror(original, twin)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
