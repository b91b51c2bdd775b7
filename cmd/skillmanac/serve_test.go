//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/testenv"
)

// startPreview runs serve until the test ends, and returns its address.
func startPreview(t *testing.T, dir string) string {
	cmd := command(t, dir, "serve", "--port", "0")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	} else if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = cmd.Process.Signal(os.Interrupt); cmd.Wait() != nil {
			t.Errorf("after Ctrl-C, serve ended with %v", cmd.ProcessState)
		}
	})
	lines := bufio.NewReader(stdout)
	first, _ := lines.ReadString('\n')
	go io.Copy(io.Discard, lines) //nolint:errcheck // It only keeps the pipe from filling.
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(first)
	if address == "" {
		t.Fatalf("serve printed %q, want its address", first)
	}
	return address
}

// reloadUntil does as an open page does, until that page has the wanted text.
func reloadUntil(t *testing.T, address, page, wanted string) (status int) {
	t.Helper()
	patient := http.Client{Timeout: time.Minute}
	for {
		status, body := httpGet(t, address+page)
		if strings.Contains(body, wanted) {
			return status
		}
		response, err := patient.Get(address + ".preview/events" + regexp.MustCompile(`\?edition=\w+`).FindString(body))
		if err == nil {
			_, err = io.ReadAll(response.Body)
			response.Body.Close()
		}
		if err != nil {
			t.Fatalf("%s never showed %q: %v", page, wanted, err)
		}
	}
}

func TestServeFollowsEditsAndSurvivesBrokenOnes(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("Start", files{"skills/tides/SKILL.md": testenv.Skill("tides", "", "First text."), "skills/moon/SKILL.md": testenv.Skill("moon", "", "B.")})
	if err := os.MkdirAll(filepath.Join(repo.Dir, "empty", "stars"), 0o777); err != nil {
		t.Fatal(err)
	}
	address := startPreview(t, repo.Dir)
	reloadUntil(t, address, "skills/tides/", "First text.")
	save := func(name, content, page, wanted string, wantStatus int) {
		t.Helper()
		testenv.Write(t, repo.Dir, files{name: content})
		if status := reloadUntil(t, address, page, wanted); status != wantStatus {
			t.Errorf("after saving %s, %q has status %d, want %d", name, page, status, wantStatus)
		}
	}
	save("skills/tides/SKILL.md", testenv.Skill("tides", "", "[Second](<gone>.md) [text](gone.md)."), "skills/tides/", "1 warning", http.StatusOK)
	save("skills/tides/SKILL.md", "---\nname: <b>tides\n", "skills/tides/", "skills/tides/SKILL.md:1", http.StatusNotFound)
	reloadUntil(t, address, "", "skills/tides/SKILL.md:1")
	save("skills/tides/SKILL.md", testenv.Skill("tides", "", "Mended."), "skills/tides/", "Mended.", http.StatusOK)
	save("skillmanac.yaml", "titel: Ours", "", "skillmanac.yaml:1", http.StatusInternalServerError)
	save("skillmanac.yaml", "title: Our own title", "", "Our own title", http.StatusOK)
	save("new/deep/ferry/SKILL.md", testenv.Skill("ferry", "", "A new skill."), "skills/ferry/", "A new skill.", http.StatusOK)
	save("empty/stars/SKILL.md", testenv.Skill("stars", "", "In an old folder."), "skills/stars/", "In an old folder.", http.StatusOK)
	repo.Git("rm", "-r", "skills/moon")
	repo.Commit("Drop the moon", nil)
	reloadUntil(t, address, "changes/", "Drop the moon")
	if status, _ := httpGet(t, address+"skills/moon/"); status != http.StatusNotFound {
		t.Errorf("a deleted skill has status %d, want 404", status)
	}
	if status := repo.Git("status", "--porcelain", "--ignored"); status != "" {
		t.Errorf("serve wrote into the repository:\n%s", status)
	}
}

func TestServeReloadsTheBrowserOnSave(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, dir, files{"tides/SKILL.md": testenv.Skill("tides", "", "First text.")})
	b := newTab(t, startPreview(t, dir))
	b.open("skills/tides/")
	testenv.Write(t, dir, files{"tides/SKILL.md": testenv.Skill("tides", "", "[Second](gone.md) text.")})
	b.await(textOf(".prose") + "?.includes('Second') && " + textOf(".preview") + "?.includes('gone.md')")
}

func TestServeGivesOutTheBuiltSiteAndNothingElse(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("Start", files{
		"tides/SKILL.md": testenv.Skill("tides", "", "A."), "tides/page.html": "<script>", "tides/page.bin": "<html><script>",
		"tides/.env": "PASSWORD=1", "private.txt": "Private.",
	})
	address := startPreview(t, repo.Dir)
	for name, want := range readTree(t, buildSite(t, repo.Dir, "--base-url", address)) {
		if _, got := httpGet(t, address+name); name != ".nojekyll" && !strings.HasPrefix(got, want) {
			t.Errorf("the preview of %s differs from the built file", name)
		}
	}
	for _, name := range []string{"private.txt", ".git/config", "tides/.env", "skills/tides/raw/.env", "skills/tides/raw/%2e%2e/%2e%2e/%2e%2e/private.txt", ".preview/serve.go"} {
		if status, _ := httpGet(t, address+name); status != http.StatusNotFound {
			t.Errorf("GET %s = %d, want 404", name, status)
		}
	}
	ask := func(host, name string) *http.Response {
		request, _ := http.NewRequest(http.MethodGet, address+name, nil)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		return response
	}
	for host, want := range map[string]int{"localhost:1": http.StatusOK, "rebound.example": http.StatusForbidden, "localhost.example": http.StatusForbidden} {
		if got := ask(host, "skills/tides").StatusCode; got != want { //nolint:bodyclose // ask closes it.
			t.Errorf("with Host %q the status = %d, want %d", host, got, want)
		}
	}
	for _, name := range []string{"page.html.txt", "page.bin"} {
		if got := ask("localhost", "skills/tides/raw/"+name); got.StatusCode != http.StatusOK || strings.Contains(got.Header.Get("Content-Type"), "html") { //nolint:bodyclose // ask closes it.
			t.Errorf("%s = %d %s, want a type that cannot run", name, got.StatusCode, got.Header.Get("Content-Type"))
		}
	}
}
