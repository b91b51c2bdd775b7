//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// growth times one copy of the skills and many, each in a repository of one commit.
func (b *bench) growth() {
	var builds []measure
	for _, copies := range []int{1, b.Scale} {
		dir := b.fresh()
		for n := range copies {
			for _, folder := range b.skills {
				b.keep(b.vary(folder, dir, fmt.Sprintf("-c%d", n)))
			}
		}
		for _, args := range []string{"init", "add --all", "-c user.name=Bench -c user.email= -c gc.auto=0 commit --quiet --message Start", "repack -d"} {
			b.run(command(dir, strings.Fields("git "+args)...))
		}
		fmt.Printf("  %d skills:\n", copies*len(b.skills))
		builds = append(builds, b.coldBuild(dir))
	}
	b.report("the larger build", builds[1], "%.1f times the time for %d times the skills", ratio(builds[1].wall, builds[0].wall), b.Scale)
}

var nameLine = regexp.MustCompile(`(?m)^name:[ \t]*["']?[\w-]+`)

// vary copies a skill under another name. Every text file differs too, so that no work can be shared.
func (b *bench) vary(folder, into, suffix string) error {
	return filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(name)
		content := string(data)
		if entry.Name() == skill.MainFile {
			content = nameLine.ReplaceAllString(content, "${0}"+suffix)
		}
		if !text.IsBinary(data) {
			content += "\n" + suffix + "\n"
		}
		b.write(filepath.Join(into, strings.TrimPrefix(folder, b.dir)+suffix, strings.TrimPrefix(name, folder)), content)
		return err
	})
}
