package cache

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/testenv"
)

func put(c *Cache, key string, content []byte) {
	c.PutBlob(key, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func TestKeyKeepsPartsApart(t *testing.T) {
	seen := map[string][]string{}
	for _, parts := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"ab", ""}, {"a\x01b"}} {
		if other, taken := seen[Key(parts...)]; taken {
			t.Errorf("Key(%q) = Key(%q)", parts, other)
		}
		seen[Key(parts...)] = parts
	}
}

func TestABlobServesOnlyItsKeyAndProgram(t *testing.T) {
	c := Open(t.TempDir(), "catalogue")
	put(c, "a", []byte("content"))
	if _, found := (&Cache{dir: c.dir, program: "another"}).Blob("a"); found {
		t.Error("another program finds the blob")
	}
	if err := os.Rename(c.Path(blobFolder+"/a"), c.Path(blobFolder+"/b")); err != nil {
		t.Fatal(err)
	} else if _, found := c.Blob("b"); found {
		t.Error("the blob is found under another key")
	}
}

func FuzzBlob(f *testing.F) {
	c := Open(f.TempDir(), "catalogue")
	f.Add([]byte("content"), uint(3), byte(1))
	f.Add([]byte{}, uint(0), byte(0))
	f.Fuzz(func(t *testing.T, content []byte, at uint, flip byte) {
		put(c, "key", content)
		if got, found := c.Blob("key"); !found || !bytes.Equal(got, content) {
			t.Fatalf("Blob = %q, %t, want %q", got, found, content)
		}
		stored, _ := os.ReadFile(c.Path(blobFolder + "/key"))
		if at %= uint(len(stored)); flip == 0 {
			stored = stored[:at]
		} else {
			stored[at] ^= flip
		}
		testenv.Write(t, c.Path(blobFolder), testenv.Files{"key": string(stored)})
		if got, found := c.Blob("key"); found {
			t.Errorf("Blob = %q after damage to %q, want a miss", got, content)
		}
	})
}

func TestSweepRemovesTheCachesUsedLongestAgo(t *testing.T) {
	root := t.TempDir()
	half := strconv.Itoa(MaxBytes/2 + 1)
	testenv.Write(t, root, testenv.Files{"notes/blobs/a": "", "notes/size": half + "0"})
	own, recent, stale := Open(root, "own"), Open(root, "recent"), Open(root, "stale")
	for _, c := range []*Cache{own, recent, stale} {
		testenv.Write(t, c.dir, testenv.Files{sizeFile: half})
	}
	for _, name := range []string{sizeFile, blobFolder} {
		if err := os.Chtimes(stale.Path(name), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	own.Sweep()
	for dir, want := range map[string]bool{own.dir: true, recent.dir: true, stale.dir: false, filepath.Join(root, "notes"): true} {
		if _, err := os.Stat(dir); (err == nil) != want {
			t.Errorf("%s is kept: %t, want %t", dir, err == nil, want)
		}
	}
}

func TestATableKeepsWhatTheLastRunUsed(t *testing.T) {
	c := Open(t.TempDir(), "catalogue")
	for i, run := range []struct{ asked, computed string }{{"aab!", "ab!"}, {"", ""}, {"a!", "!"}, {"ab", "b"}, {"ba", ""}} {
		table, computed := NewTable[string](c, "letters"), ""
		for _, letter := range run.asked {
			key := string(letter)
			got, err := table.Get(key, func() (string, error) {
				if computed += key; key == "!" {
					return "", errors.New("failed")
				}
				return key + key, nil
			})
			if err == nil && got != key+key {
				t.Errorf("Get(%q) = %q", key, got)
			}
		}
		if table.Save(); computed != run.computed {
			t.Errorf("run %d computed %q, want %q", i, computed, run.computed)
		}
	}
}

func TestRecentKeepsWhatIsInUse(t *testing.T) {
	recent := NewRecent(100, func(int) int { return 10 })
	recent.Put("in use", 0)
	for i := range 100 {
		recent.Put(strconv.Itoa(i), i)
		if _, found := recent.Find("in use"); !found {
			t.Fatalf("a value in use is forgotten after %d others", i)
		}
	}
	if _, found := recent.Find("80"); found {
		t.Error("a value is remembered beyond the limit")
	}
}
