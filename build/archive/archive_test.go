package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"testing"

	"github.com/skillmanac/skillmanac/build/skill"
)

// Clients pin digests, so a change to these makes every installed skill look updated.
func TestDigestsNeverChange(t *testing.T) {
	var table []byte // It spans several of the compressor's blocks.
	for i := range 20_000 {
		table = fmt.Appendf(table, "harbour %d,%d\n", i*i%977, i*7919%10007)
	}
	files := skill.Tree{
		{Path: "SKILL.md", ID: "1", Data: bytes.Repeat([]byte("List the tides.\n"), 20)},
		{Path: "empty", ID: "2"},
		{Path: "scripts/run.sh", ID: "3", Data: []byte("#!/bin/sh\n"), Executable: true},
		{Path: "潮汐.csv", ID: "4", Data: table},
	}
	packer := NewPacker()
	for name, want := range map[string]string{
		"":      "e9079f42fef9bfd66b51bce2b1a17996fba71c6e87ccac001a2e729dbb14e459",
		"tides": "50334d52808627e849e78712d146deee4716b68a832e4d5ba85ae9c9a59f9a1f",
	} {
		packed, err := packer.Pack(Folder{name, files})
		if got := Digest(packed); err != nil || got != want {
			t.Errorf("the digest under %q = %s, %v, want %s", name, got, err, want)
		}
		reader, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		if err != nil || len(reader.File) != len(files) {
			t.Fatalf("the standard library reads %v, %v", reader, err)
		}
		for i, f := range files {
			entry := reader.File[i]
			content, err := fs.ReadFile(reader, path.Join(name, f.Path))
			if err != nil || !bytes.Equal(content, f.Data) || (entry.Mode() == 0o755) != f.Executable || entry.NonUTF8 {
				t.Errorf("%s is unpacked as %+v, %v", f.Path, entry.FileHeader, err)
			}
		}
	}
}
