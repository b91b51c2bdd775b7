package cache

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/testenv"
)

func TestKeyKeepsPartsApart(t *testing.T) {
	seen := map[string][]string{}
	for _, parts := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"ab", ""}, {"a\x01b"}} {
		if other, taken := seen[Key(parts...)]; taken {
			t.Errorf("Key(%q) = Key(%q)", parts, other)
		}
		seen[Key(parts...)] = parts
	}
}

func TestAnEntryServesOnlyItsKeyAndProgram(t *testing.T) {
	c := Open(t.TempDir(), "catalogue")
	c.write("a", []byte("content"))
	if _, found := (&Cache{dir: c.dir, program: "another"}).read("a"); found {
		t.Error("another program finds the entry")
	}
	if err := os.Rename(c.Path("a"), c.Path("b")); err != nil {
		t.Fatal(err)
	} else if _, found := c.read("b"); found {
		t.Error("the entry is found under another key")
	}
}

func FuzzEntry(f *testing.F) {
	c := Open(f.TempDir(), "catalogue")
	f.Add([]byte("content"), uint(3), byte(1))
	f.Add([]byte{}, uint(0), byte(0))
	f.Fuzz(func(t *testing.T, content []byte, at uint, flip byte) {
		c.write("key", bytes.Clone(content))
		if got, found := c.read("key"); !found || !bytes.Equal(got, content) {
			t.Fatalf("read = %q, %t, want %q", got, found, content)
		}
		stored, _ := os.ReadFile(c.Path("key"))
		if at %= uint(len(stored)); flip == 0 {
			stored = stored[:at]
		} else {
			stored[at] ^= flip
		}
		testenv.Write(t, c.dir, testenv.Files{"key": string(stored)})
		if got, found := c.read("key"); found {
			t.Errorf("read = %q after damage to %q, want a miss", got, content)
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
	for _, name := range []string{sizeFile, trashFolder} {
		if err := os.Chtimes(stale.Path(name), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	own.Sweep(0)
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
