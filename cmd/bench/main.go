//go:build unix

// Command bench times skillmanac beside Hugo, Pagefind, zip and tar on folders of
// skills. It works on a copy, so the folders stay as they are. docs/performance.md
// says what each side does.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

type options struct {
	Dirs    []string `arg:"" type:"existingdir" help:"Folders of skills."`
	Program string   `required:"" type:"existingfile" help:"The skillmanac to time."`
	Runs    int      `default:"3" help:"How many runs each median is of."`
	NoPeer  bool     `help:"Time skillmanac alone."`
	Scale   int      `help:"Instead, time cold builds of the skills and of this many distinct copies of them."`
}

func main() {
	var o options
	parser := kong.Parse(&o, kong.Name("bench"))
	for _, dir := range o.Dirs {
		parser.FatalIfErrorf(o.bench(dir))
	}
}

// bench is one folder's measurements. After a failure it runs nothing more.
type bench struct {
	options
	scratch string
	dir     string   // The copy of the folder.
	skills  []string // The outermost folders in it that hold a SKILL.md.
	err     error
}

func (o options) bench(dir string) error {
	scratch, err := os.MkdirTemp("", "skillmanac-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{options: o, scratch: scratch}
	if b.copy(dir); b.err != nil {
		return b.err
	} else if len(b.skills) == 0 {
		return fmt.Errorf("no folder in %s has a SKILL.md", dir)
	}
	fmt.Printf("\n%s: %d skills, the median of %d runs\n", dir, len(b.skills), o.Runs)
	if o.Scale > 0 {
		b.growth()
		return b.err
	}
	cold := b.coldBuild(b.dir)
	if !o.NoPeer {
		b.compare(cold)
	}
	b.otherCommands(cold)
	b.preview()
	return b.err
}

// copy takes the whole repository that the folder is in, for its history.
func (b *bench) copy(dir string) {
	top, prefix := dir, ""
	if out, err := command(dir, "git", "rev-parse", "--show-toplevel", "--show-prefix").Output(); err == nil {
		top, prefix, _ = strings.Cut(strings.TrimSuffix(string(out), "\n"), "\n")
	}
	b.dir = filepath.Join(b.scratch, "input", prefix)
	b.run(command("", "cp", "-a", top+"/.", filepath.Join(b.scratch, "input")))
	b.keep(filepath.WalkDir(b.dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		} else if _, err := os.Stat(filepath.Join(name, "SKILL.md")); err == nil {
			b.skills = append(b.skills, name)
			return fs.SkipDir
		}
		return nil
	}))
}

func (b *bench) keep(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *bench) report(what string, m measure, remark string, values ...any) {
	if b.err != nil {
		return
	}
	memory := ""
	if m.peakBytes > 0 {
		memory = fmt.Sprintf("%d MB", m.peakBytes/1e6)
	}
	fmt.Printf("  %-26s %8.3f s %8s  %s\n", what, m.wall.Seconds(), memory, fmt.Sprintf(remark, values...))
}
