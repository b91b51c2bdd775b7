package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/testenv"
)

// editor makes random changes of every kind that a cache key has to cover.
type editor struct {
	*testenv.Repo
	t      *testing.T
	random *rand.Rand
}

func (e editor) pick(choices ...string) string { return choices[e.random.IntN(len(choices))] }

func (e editor) folder() string {
	return e.pick("sea/", "sky/") + e.pick("tides", "moon", "ferry", "stars")
}

func (e editor) edit() string {
	folder := e.folder()
	at := func(name string) string { return filepath.Join(e.Dir, filepath.FromSlash(name)) }
	// Some edits find nothing to work on, which is no matter.
	switch e.random.IntN(10) {
	case 0, 1, 2:
		header := e.pick("", "version: 1", "version: 2", "draft: true", "tags: [boats]", "replaced-by: moon", "requires: [tides]", "description:", "triggers: [high water]")
		body := e.pick("Plain.", "See [that](../moon/notes.md).", "Use the `ferry` skill.", "[Up](../../README.md)", token())
		testenv.Write(e.t, e.Dir, files{folder + "/SKILL.md": testenv.Skill(filepath.Base(folder), header, body)})
		return "write " + folder
	case 3:
		testenv.Write(e.t, e.Dir, files{folder + "/" + e.pick("notes.md", "run.sh", "CHANGELOG.md", ".env"): e.pick("one\n", "two\n", "## 1\n- A.\n")})
		return "add a file to " + folder
	case 4:
		_ = os.Chmod(at(folder+"/run.sh"), 0o755)
		_ = os.RemoveAll(at(e.folder() + e.pick("", "/notes.md")))
		return "change a mode and remove"
	case 5:
		_ = os.Rename(at(folder), at(e.folder()))
		return "move " + folder
	case 6:
		name := e.pick("README.md", "CODEOWNERS", ".gitignore", "eval_set.yaml")
		testenv.Write(e.t, e.Dir, files{name: e.pick("", "notes.md @a\n", "notes.md\n", "sea @b\n", "test_cases: [{input: high water, expect_skill: tides}]\n")})
		return "write " + name
	case 7:
		testenv.Write(e.t, e.Dir, files{"skillmanac.yaml": e.pick("", "title: Ours", "language: zh", "exclude: [moon]", "history: {diffs: 1, releases: 1}", "check: {rules: {name-folder: error}}")})
		return "write the settings"
	}
	e.Commit("Change "+filepath.Base(folder), nil)
	return "commit"
}

var elapsed = regexp.MustCompile(`in [\d.]+ s`)

func TestAWarmBuildEqualsAColdOne(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			e := editor{testenv.NewRepo(t), t, rand.New(rand.NewPCG(seed, 0))}
			e.Git("remote", "add", "origin", "https://github.com/team/skills")
			e.Commit("Start", files{
				"base/SKILL.md": testenv.Skill("base", "", "Use the `moon` skill."), "sea/tides/SKILL.md": testenv.Skill("tides", "", "A."),
				"sea/moon/SKILL.md": testenv.Skill("moon", "", "B."),
			})
			warmDir, coldDir, cache := t.TempDir(), t.TempDir(), t.TempDir()
			run := func(dir, cache string) (outputs []outcome, site map[string]string) {
				for _, args := range [][]string{{"build", e.Dir}, {"check", e.Dir}} {
					cmd := command(t, dir, args...)
					cmd.Env = append(cmd.Env, cacheVariable+"="+cache)
					got := finish(t, cmd)
					got.stdout = elapsed.ReplaceAllString(got.stdout, "")
					outputs = append(outputs, got)
				}
				return outputs, readTree(t, filepath.Join(dir, "public"))
			}
			for step := range 12 {
				t.Log(e.edit(), e.edit())
				if step%5 == 4 { // As in CI, where only the cache is restored.
					warmDir = t.TempDir()
				}
				warm, warmSite := run(warmDir, cache)
				cold, coldSite := run(coldDir, t.TempDir())
				if fmt.Sprint(warm) != fmt.Sprint(cold) || warm[0].code == exitFault {
					t.Fatalf("warm output = %+v\nwant %+v", warm, cold)
				}
				wantSameTree(t, warmSite, coldSite)
			}
		})
	}
}

func TestADamagedCacheOrSiteIsIgnored(t *testing.T) {
	t.Parallel()
	dir, cache := t.TempDir(), t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "skills"), os.DirFS(sample+"/skills")); err != nil {
		t.Fatal(err)
	}
	build := func() map[string]string {
		cmd := command(t, dir, "build")
		cmd.Env = append(cmd.Env, cacheVariable+"="+cache)
		succeed(t, cmd)
		return readTree(t, filepath.Join(dir, "public"))
	}
	want := build()
	for _, damage := range []func([]byte) []byte{
		func(content []byte) []byte { return content[:len(content)/2] },
		func(content []byte) []byte { return []byte(strings.ReplaceAll(string(content), "report", "resort")) },
	} {
		build()
		for _, root := range []string{cache, filepath.Join(dir, "public", "skills")} {
			for name, content := range readTree(t, root) {
				if err := os.WriteFile(filepath.Join(root, name), damage([]byte(content)), fs.ModePerm); err != nil {
					t.Fatal(err)
				}
			}
		}
		wantSameTree(t, build(), want)
	}
}

func TestTheCacheDoesNotGrowWithEdits(t *testing.T) {
	t.Parallel()
	dir, cache := t.TempDir(), t.TempDir()
	var sizes []int
	for i := range 10 {
		testenv.Write(t, dir, files{"tides/SKILL.md": testenv.Skill("tides", "", fmt.Sprint("Edit ", i))})
		cmd := command(t, dir, "build")
		cmd.Env = append(cmd.Env, cacheVariable+"="+cache)
		succeed(t, cmd)
		sizes = append(sizes, len(fmt.Sprint(readTree(t, cache))))
	}
	if sizes[9] > sizes[2]*102/100 {
		t.Errorf("the cache's size after each edit = %v, want it level", sizes)
	}
}
