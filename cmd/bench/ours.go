//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/skill"
)

// contentErrors is the exit code for mistakes in the skills, which real repositories have.
const contentErrors = 1

// skillmanac returns a call of the program that keeps its cache in the named scratch folder.
func (b *bench) skillmanac(dir, cache string, args ...string) *exec.Cmd {
	cmd := command(dir, append([]string{b.Program}, args...)...)
	cmd.Env = append(os.Environ(), "SKILLMANAC_CACHE="+filepath.Join(cache, "cache"))
	return cmd
}

// fresh returns an empty folder for a site and its cache.
func (b *bench) fresh() string {
	dir, err := os.MkdirTemp(b.scratch, "run")
	b.keep(err)
	return dir
}

func (b *bench) build(dir, work string) measure {
	return b.run(b.skillmanac(dir, work, "build", "--keep-going", "--timings", "-o", filepath.Join(work, "site")))
}

// coldBuild times builds with default settings, an empty cache and no old site.
func (b *bench) coldBuild(dir string) measure {
	var work string
	cold := b.median(func(int) measure {
		work = b.fresh()
		return b.build(dir, work)
	})
	b.report("cold build", cold, "a site of %.0f MB", b.megabytesIn(filepath.Join(work, "site")))
	for _, stage := range regexp.MustCompile(`(?m)^(\w+ing) +([\d.]+) s$`).FindAllStringSubmatch(cold.output, -1) {
		fmt.Printf("    %-24s %8s s\n", strings.ToLower(stage[1]), stage[2])
	}
	return cold
}

// edit adds a line to the skill in the middle, and returns that line and the skill's page.
func (b *bench) edit() (line, page string) {
	folder := b.skills[len(b.skills)/2]
	name := filepath.Join(folder, skill.MainFile)
	content, err := os.ReadFile(name)
	b.keep(err)
	line = fmt.Sprintf("Edited at %d.", time.Now().UnixNano())
	b.write(name, string(content)+"\n\n"+line+"\n")
	read := skill.Read(filepath.Base(folder), skill.Tree{{Path: skill.MainFile, Data: content}})
	return line, "skills/" + skill.ID(read.Name, read.Folder) + "/"
}

func (b *bench) otherCommands(cold measure) {
	share := func(what string, m measure) {
		b.report(what, m, "%.0f%% of a cold build", 100*ratio(m.wall, cold.wall))
	}
	rebuild := func(work string) measure {
		b.edit()
		return b.build(b.dir, work)
	}
	var work string
	share("first build after an edit", b.median(func(int) measure {
		work = b.fresh()
		b.build(b.dir, work)
		return rebuild(work)
	}))
	share("later builds after an edit", b.median(func(int) measure { return rebuild(work) }))
	share("the same with no old site", b.median(func(int) measure {
		b.keep(os.Rename(filepath.Join(work, "site"), filepath.Join(b.fresh(), "site")))
		return rebuild(work)
	}))
	calls := [][]string{{"check"}, {"test"}, {"search", "turn these notes into a report"}}
	if command(b.dir, "git", "rev-parse", "HEAD~").Run() == nil {
		calls = append(calls, []string{"diff", "HEAD~"})
	}
	for _, args := range calls {
		share(args[0]+", cold", b.median(func(int) measure { return b.run(b.skillmanac(b.dir, b.fresh(), args...), contentErrors) }))
		share(args[0]+", warm", b.median(func(int) measure { return b.run(b.skillmanac(b.dir, work, args...), contentErrors) }))
	}
}

// preview times the way from a save to the new page, as an open page would go it:
// it waits for the server's event, then fetches itself again.
func (b *bench) preview() {
	server := b.skillmanac(b.dir, b.fresh(), "serve", "--port", "0")
	stdout, err := server.StdoutPipe()
	if b.keep(err); b.err != nil {
		return
	}
	_, page := b.edit()
	started := time.Now()
	if b.keep(server.Start()); b.err != nil {
		return
	}
	defer server.Wait()                       //nolint:errcheck // It is being stopped.
	defer server.Process.Signal(os.Interrupt) //nolint:errcheck // Likewise.
	first, _ := bufio.NewReader(stdout).ReadString('\n')
	go io.Copy(io.Discard, stdout) //nolint:errcheck // It only keeps the pipe from filling.
	address := regexp.MustCompile(`http://\S+/`).FindString(first)
	shown := b.get(address + page)
	b.report("serve, to the first page", measure{wall: time.Since(started)}, "")

	b.report("serve, save to reload", b.median(func(int) measure {
		time.Sleep(time.Second) // Nobody saves twice in an instant.
		started := time.Now()
		for line, _ := b.edit(); b.err == nil && !strings.Contains(shown, line); shown = b.get(address + page) {
			b.get(address + ".preview/events" + regexp.MustCompile(`\?edition=\w+`).FindString(shown))
		}
		return measure{wall: time.Since(started)}
	}), "")
}

func (b *bench) get(address string) string {
	response, err := (&http.Client{Timeout: time.Minute}).Get(address)
	if b.keep(err); err != nil {
		return ""
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	b.keep(err)
	return string(body)
}
