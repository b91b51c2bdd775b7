// Package archive packs skills into zips whose bytes depend only on the files'
// paths, modes and content. Clients pin the digests, so the layout, the
// compression level and the library's version are all part of the format.
package archive

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io/fs"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/skill"
)

const (
	level        = 3
	zipVersion   = 20
	utf8Flag     = 0x800
	firstDOSDate = 1<<5 | 1 // 1 January 1980.
	memoBytes    = 32 << 20
)

// Download is an archive in a site.
type Download struct {
	Path   string // Relative to the site's root.
	SHA256 string // Bare hex.
	Size   int64
}

// Digest returns the bare hex SHA-256 of an archive.
func Digest(archive []byte) string {
	sum := sha256.Sum256(archive)
	return hex.EncodeToString(sum[:])
}

// Folder is a skill's files under a name. With no name they are at the archive's root.
type Folder struct {
	Name  string
	Files skill.Tree
}

// Packer makes archives, compressing a file once however many of them hold it.
// It is safe for concurrent use.
type Packer struct {
	packed      *cache.Recent[packedFile]
	compressors sync.Pool
}

type packedFile struct {
	data   []byte
	method uint16
	crc    uint32
}

// NewPacker returns a Packer that remembers a bounded amount of compressed data.
func NewPacker() *Packer {
	return &Packer{packed: cache.NewRecent(memoBytes, func(f packedFile) int { return len(f.data) })}
}

// Pack returns a zip of the folders. It has no entries for folders, since
// installers count those against their limit.
func (p *Packer) Pack(folders ...Folder) ([]byte, error) {
	var headers []*zip.FileHeader
	var contents [][]byte
	size := 0
	for _, folder := range folders {
		for _, f := range folder.Files {
			packed := p.packed.Get(f.ID, func() packedFile { return p.compress(f.Data) })
			entry := header(folder.Name, f, packed)
			headers, contents = append(headers, entry), append(contents, packed.data)
			const headerBytes = 100
			size += len(packed.data) + 2*len(entry.Name) + headerBytes
		}
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	writer := zip.NewWriter(out)
	for i, entry := range headers {
		w, err := writer.CreateRaw(entry)
		if err == nil {
			_, err = w.Write(contents[i])
		}
		if err != nil {
			return nil, fmt.Errorf("pack %s: %w", entry.Name, err)
		}
	}
	err := writer.Close()
	return out.Bytes(), err
}

func header(folder string, f skill.File, packed packedFile) *zip.FileHeader {
	entry := &zip.FileHeader{
		Name: f.Path, Method: packed.method, CRC32: packed.crc, ReaderVersion: zipVersion, CreatorVersion: zipVersion,
		CompressedSize64: uint64(len(packed.data)), UncompressedSize64: uint64(len(f.Data)),
		ModifiedDate: firstDOSDate, //nolint:staticcheck // CreateRaw ignores Modified.
	}
	if folder != "" {
		entry.Name = folder + "/" + f.Path
	}
	if utf8.ValidString(entry.Name) {
		entry.Flags = utf8Flag
	}
	mode := fs.FileMode(0o644)
	if f.Executable {
		mode = 0o755
	}
	entry.SetMode(mode)
	return entry
}

func (p *Packer) compress(content []byte) packedFile {
	// The level is valid and a buffer takes every write, so nothing here fails.
	out := bytes.NewBuffer(make([]byte, 0, len(content)/2))
	compressor, reused := p.compressors.Get().(*flate.Writer)
	if !reused {
		compressor, _ = flate.NewWriter(nil, level)
	}
	defer p.compressors.Put(compressor)
	compressor.Reset(out)
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	if out.Len() >= len(content) {
		return packedFile{data: content, method: zip.Store, crc: crc32.ChecksumIEEE(content)}
	}
	return packedFile{data: out.Bytes(), method: zip.Deflate, crc: crc32.ChecksumIEEE(content)}
}
