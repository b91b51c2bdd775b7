package git

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Git LFS commits a pointer in place of a file, and keeps the content in a
// folder under its SHA-256. Reading that folder runs no filter and fetches nothing.
const pointerStart = "version https://git-lfs.github.com/spec/v1\noid sha256:"

// IsPointer reports whether content only stands for a file that is kept in Git LFS.
func IsPointer(content []byte) bool {
	const maxPointerBytes = 1024
	return len(content) < maxPointerBytes && bytes.HasPrefix(content, []byte(pointerStart))
}

// largeFiles are the files that Git LFS has brought to this clone.
type largeFiles struct {
	byPointer func() map[string]*largeFile // By the ID of the pointer's blob.
	byContent sync.Map                     // Those that ContentID has named.
}

type largeFile struct {
	path string
	size int64
	id   func() string // Git's hash of the content; "" if that is damaged.
}

func (r *Repository) largeFiles() *largeFiles {
	return &largeFiles{byPointer: sync.OnceValue(func() map[string]*largeFile {
		files := map[string]*largeFile{}
		// What cannot be listed counts as not fetched.
		_ = filepath.WalkDir(filepath.Join(r.commonDir, "lfs", "objects"), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				if info, err := entry.Info(); err == nil {
					// A file has only one valid pointer, so no blob need be read to find it.
					pointer := fmt.Appendf(nil, "%s%s\nsize %d\n", pointerStart, entry.Name(), info.Size())
					files[r.BlobID(pointer)] = r.largeFile(path, info.Size())
				}
			}
			return nil
		})
		return files
	})}
}

func (r *Repository) largeFile(path string, size int64) *largeFile {
	f := &largeFile{path: path, size: size}
	f.id = sync.OnceValue(func() string {
		if content := f.read(); content != nil {
			return r.BlobID(content)
		}
		return ""
	})
	return f
}

// read returns nil for content that is gone or damaged.
func (f *largeFile) read() []byte {
	content, err := os.ReadFile(f.path)
	if sum := sha256.Sum256(content); err != nil || hex.EncodeToString(sum[:]) != filepath.Base(f.path) {
		return nil
	}
	return content
}

func (l *largeFiles) find(contentID string) (*largeFile, bool) {
	value, _ := l.byContent.Load(contentID)
	f, found := value.(*largeFile)
	return f, found
}

// ContentID returns the ID under which Read gives what a blob stands for. That is
// the blob's own, unless it points to a file in Git LFS that the clone has and
// that is within the limit.
func (b *Blobs) ContentID(id string, limit int64) string {
	f := b.large.byPointer()[id]
	if f == nil || f.size > limit || f.id() == "" {
		return id
	}
	b.large.byContent.Store(f.id(), f)
	return f.id()
}
