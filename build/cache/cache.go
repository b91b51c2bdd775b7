// Package cache keeps the results of work between runs, under keys made from
// content and never from times or paths, so that it serves a fresh checkout. It
// only ever saves time: what cannot be written is skipped, and what is damaged
// is a miss. A catalogue's cache holds what its last run used and no more.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// MaxBytes is how much the caches of all other catalogues may hold together
// before the ones used longest ago are removed.
const MaxBytes = 2 << 30

const (
	// trashFolder is in every cache, and so also tells one from a folder that is not ours.
	trashFolder = "skillmanac-trash"
	sizeFile    = "size"
)

// Key returns a hash of parts that no other list of parts shares.
func Key(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
		_, _ = io.WriteString(hash, part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Cache is one catalogue's folder in the cache. A nil Cache stores nothing. It
// is safe for concurrent use, also by several processes.
type Cache struct {
	dir     string
	program string
}

// Open returns the cache, under root, of the catalogue with the given identity,
// or nil if there can be none. Entries serve only the program that wrote them.
func Open(root, identity string) *Cache {
	executable, err := os.Executable()
	if root == "" || err != nil {
		return nil
	}
	program, err := os.Open(executable)
	if err != nil {
		return nil
	}
	defer program.Close()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(sum, program)
	c := &Cache{dir: filepath.Join(root, Key(identity)), program: Key(string(sum.Sum(nil)), strconv.FormatInt(size, 10))}
	if err != nil || os.MkdirAll(filepath.Join(c.dir, trashFolder), 0o700) != nil {
		return nil
	}
	return c
}

// Path returns a place in the cache for the caller's own use, or "".
func (c *Cache) Path(name string) string {
	if c == nil {
		return ""
	}
	return filepath.Join(c.dir, name)
}

// Program identifies the running program.
func (c *Cache) Program() string {
	if c == nil {
		return ""
	}
	return c.program
}

// checksum starts from the entry's name and the program, so that a file from
// another place or program fails the same test as a damaged one.
func (c *Cache) checksum(name string) uint32 { return crc32.ChecksumIEEE([]byte(c.program + name)) }

func (c *Cache) read(name string) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	content, err := os.ReadFile(c.Path(name))
	end := len(content) - crc32.Size
	if err != nil || end < 0 || binary.BigEndian.Uint32(content[end:]) != crc32.Update(c.checksum(name), crc32.IEEETable, content[:end]) {
		return nil, false
	}
	return content[:end], true
}

// write needs no temporary file: a reader takes half an entry for a damaged one.
func (c *Cache) write(name string, content []byte) {
	if c != nil {
		_ = os.WriteFile(c.Path(name), binary.BigEndian.AppendUint32(content, crc32.Update(c.checksum(name), crc32.IEEETable, content)), 0o600)
	}
}

// Sweep records how many bytes the caller keeps in folders of this cache, and
// removes other catalogues' caches beyond MaxBytes.
func (c *Cache) Sweep(inFolders int64) {
	if c != nil {
		_ = os.WriteFile(c.Path(sizeFile), strconv.AppendInt(nil, inFolders, 10), 0o600)
		c.evictOthers()
	}
}

func (c *Cache) evictOthers() {
	type usage struct {
		dir  string
		size int64
		last time.Time
	}
	var others []usage
	siblings, _ := os.ReadDir(filepath.Dir(c.dir))
	for _, sibling := range siblings {
		other := usage{dir: filepath.Join(filepath.Dir(c.dir), sibling.Name())}
		if _, err := os.Stat(filepath.Join(other.dir, trashFolder)); err != nil || other.dir == c.dir || len(sibling.Name()) != len(Key()) {
			continue // Not a cache, and not ours to remove.
		}
		recorded, _ := os.ReadFile(filepath.Join(other.dir, sizeFile))
		other.size, _ = strconv.ParseInt(string(recorded), 10, 64)
		entries, _ := os.ReadDir(other.dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil {
				other.size += info.Size()
				other.last = slices.MaxFunc([]time.Time{other.last, info.ModTime()}, time.Time.Compare)
			}
		}
		others = append(others, other)
	}
	slices.SortFunc(others, func(a, b usage) int { return b.last.Compare(a.last) })
	var total int64
	for _, other := range others {
		if total += other.size; total > MaxBytes {
			// It is moved first, so that a build cannot take a folder from it that is half removed.
			_ = os.Rename(other.dir, filepath.Join(c.Path(trashFolder), filepath.Base(other.dir)))
		}
	}
	doomed, _ := os.ReadDir(c.Path(trashFolder))
	for _, entry := range doomed {
		_ = os.RemoveAll(filepath.Join(c.Path(trashFolder), entry.Name()))
	}
}
