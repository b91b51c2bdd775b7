package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/testenv"
)

type files = testenv.Files

func versioned(name, version, body string) string {
	return testenv.Skill(name, "version: "+version, body)
}

// token returns something shaped like a GitHub token. It is put together here so
// that no scanner finds one in the source.
func token() string { return "gh" + "p_" + "Zq7Lm2Xv9Kd4Rt8Bn3" + "Wc6Hy1Fj5Gs0PaUeTo" }

func builtSite(t *testing.T, dir string, flags ...string) published {
	t.Helper()
	return openSite(t, buildSite(t, dir, flags...))
}

func wantIn(t *testing.T, what, content string, texts ...string) {
	t.Helper()
	for _, s := range texts {
		if !strings.Contains(content, s) {
			t.Errorf("%s lacks %q", what, s)
		}
	}
}

func wantReleases(t *testing.T, s catalogEntry, want ...string) {
	t.Helper()
	var got []string
	for _, release := range s.Releases {
		got = append(got, release.Version+"@"+release.Commit)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("releases of %s = %q, want %q", s.ID, got, want)
	}
}

func diffPage(s catalogEntry, commit string) string { return s.Changelog + commit[:12] + ".html" }

func TestAReleaseKeepsTheDigestThatItWasPublishedWith(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	first := repo.Commit("Add tides", files{"tides/SKILL.md": versioned("tides", "1.9", "Old."), "tides/run.sh": "#!/bin/sh\n"})
	then := builtSite(t, repo.Dir).skill("tides")
	second := repo.Commit("Reword", files{"tides/SKILL.md": versioned("tides", "1.10", "New.")})
	site := builtSite(t, repo.Dir)
	now := site.skill("tides")
	wantReleases(t, now, "1.10@"+second, "1.9@"+first)
	if now.Releases[1].Zip != then.Zip || now.Releases[0].Zip != now.Zip {
		t.Errorf("archives of the releases = %v, want %v and %v", now.Releases, now.Zip, then.Zip)
	}
	wantIn(t, "the old archive", unzip(t, site.get(then.Zip.URL))["SKILL.md"], "Old.")
	wantIn(t, "the changelog", site.get(now.Changelog), "Add tides", "Reword", "Test Author", "2025-01-02")
	wantIn(t, "the feed", site.get(now.Changelog+"feed.xml"), "Reword")
	wantIn(t, "the diff", site.get(diffPage(now, second)), "Old", "New")
}

func TestAReusedVersionIsOneReleaseAndAWarning(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	check := func() string { return succeed(t, command(t, repo.Dir, "check")) }
	repo.Commit("One", files{"tides/SKILL.md": versioned("tides", "1.0", "A.")})
	repo.Commit("Still one", files{"tides/SKILL.md": versioned("tides", "1.0", "B.")})
	wantIn(t, "check", check(), "version-not-bumped")
	two := repo.Commit("Two", files{"tides/SKILL.md": versioned("tides", "2.0", "C.")})
	wantIn(t, "check", check(), "no problems")
	repo.Git("revert", "--no-commit", "HEAD")
	revert := repo.Commit("Revert two", nil)
	wantIn(t, "check", check(), "version-backward")
	wantReleases(t, builtSite(t, repo.Dir).skill("tides"), "1.0@"+revert, "2.0@"+two)
}

func TestAMergedBranchIsOneRevision(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	first := repo.Commit("Add tides", files{"tides/SKILL.md": testenv.Skill("tides", "", "A.")})
	repo.Git("switch", "--create", "work")
	repo.Commit("Work in progress", files{"tides/SKILL.md": testenv.Skill("tides", "", "Half done.")})
	repo.Commit("Finish the work", files{"tides/SKILL.md": testenv.Skill("tides", "", "B.")})
	repo.Git("switch", "main")
	repo.Commit("Elsewhere", files{"README.md": "Hello."})
	repo.Git("merge", "--no-ff", "--message", "Merge the work", "work")
	site := builtSite(t, repo.Dir)
	wantReleases(t, site.skill("tides"), "2025-01-05@"+repo.Git("rev-parse", "HEAD"), "2025-01-01@"+first)
	site.wantNowhere("Work in progress", "Half done", "Elsewhere")
}

func TestHistoryFollowsARenameAndTheOldURLRedirects(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	body := "1. Look up the harbour that the user names.\n2. List its high and low tides for the day.\n3. Give each height in metres."
	first := repo.Commit("Add tides", files{"tides/SKILL.md": versioned("tides", "1", body)})
	repo.Git("rm", "-r", "tides")
	second := repo.Commit("Move and rename", files{"sea/tide-table/SKILL.md": versioned("tide-table", "2", body)})
	site := builtSite(t, repo.Dir)
	wantReleases(t, site.skill("tide-table"), "2@"+second, "1@"+first)
	wantIn(t, "the old page", site.get("skills/tides/"), `http-equiv="refresh"`, "../tide-table/")
	wantIn(t, "the old feed", site.get("skills/tides/changelog/feed.xml"), "Move and rename")
	for page, archive := range map[string]catalogZip{"": site.skill("tide-table").Zip, "releases/1/": site.skill("tide-table").Releases[1].Zip} {
		wantIn(t, "the old index", site.get("skills/tides/"+page+".well-known/agent-skills/index.json"), `"name":"tides"`, "../"+strings.TrimPrefix(archive.URL, "skills/"))
	}
}

func TestTheOlderOfTwoSkillsKeepsTheName(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("First", files{"office/plan/SKILL.md": testenv.Skill("plan", "", "Lunch.")})
	repo.Commit("Second", files{"home/plan/SKILL.md": testenv.Skill("plan", "", "Dinner.")})
	if site := builtSite(t, repo.Dir); site.skill("plan").Path != "office/plan" || site.skill("home-plan").Path != "home/plan" {
		t.Errorf("skills = %v, want office/plan to keep its name", site.Skills)
	}
}

func TestARemovedSkillLeavesOnlyItsName(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("Add two", files{
		"tides/SKILL.md": testenv.Skill("tides", "deprecated: true\nreplaced-by: sea", "A."), "sea/SKILL.md": testenv.Skill("sea", "", "B."),
		"comets/SKILL.md": testenv.Skill("comets", "", "Halley returns."),
	})
	repo.Git("rm", "-r", "comets")
	repo.Commit("Tidy up", nil)
	site := builtSite(t, repo.Dir)
	wantIn(t, "the changes", site.get("changes/"), "Tidy up", "comets")
	wantIn(t, "the deprecated skill", strings.ToLower(site.get("skills/tides/")), "deprecated", `href="../sea/"`)
	site.wantNowhere("Halley", "Does the work of comets")
}

func TestDraftsAndExcludedSkillsAppearNowhere(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("Start takeover and payroll", files{
		"skillmanac.yaml":   "exclude: [payroll, '*.private']",
		"tides/SKILL.md":    testenv.Skill("tides", "draft: true", "Rough thoughts."),
		"tides/a.private":   "Excluded file.",
		"takeover/SKILL.md": testenv.Skill("takeover", "metadata: {internal: true}", "Buy them."),
		"payroll/SKILL.md":  testenv.Skill("payroll", "", "Salaries."),
		"layoffs/SKILL.md":  testenv.Skill("layoffs", "status: draft", "Names."),
		"big-deal/SKILL.md": testenv.Skill("big-deal", "draft: true", "Terms."),
	})
	repo.Git("rm", "-r", "layoffs")
	ready := repo.Commit("Publish tides, not takeover, payroll, the Big Deal or layoffs", files{"tides/SKILL.md": testenv.Skill("tides", "", "Ready.")})
	site := builtSite(t, repo.Dir)
	wantReleases(t, site.skill("tides"), "2025-01-02@"+ready)
	site.wantNowhere("takeover", "Buy them", "Big Deal", "payroll", "Salaries", "layoffs", "Rough thoughts", "Excluded file", "a.private")
}

func TestARemovedSecretIsInNoFile(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	first := repo.Commit("Add tides", files{"tides/SKILL.md": versioned("tides", "1", "A."), "moon/SKILL.md": testenv.Skill("moon", "", "B.")})
	leak := repo.Commit("Use the key "+token(), files{"tides/SKILL.md": versioned("tides", "2", "A."), "tides/run.py": "KEY = '" + token() + "'\n"})

	out := filepath.Join(t.TempDir(), "site")
	for _, args := range [][]string{{"build", "-o", out}, {"check", "--format", "sarif"}} {
		got := finish(t, command(t, repo.Dir, args...))
		if output := got.stdout + got.stderr; got.code != 1 || !strings.Contains(output, "tides/run.py") || strings.Contains(output, token()[4:20]) {
			t.Errorf("%q = %+v, want an error that names the file and not the value", args, got)
		}
	}
	if site := openSite(t, out); !slices.Equal(site.ids(), []string{"moon"}) {
		t.Errorf("skills = %q, want only moon", site.ids())
	}

	mended := repo.Commit("Read the key from the environment", files{"tides/SKILL.md": versioned("tides", "3", "A."), "tides/run.py": "KEY = 'your_api_key_here'\n"})
	wantIn(t, "the summary", succeed(t, command(t, repo.Dir, "build", "-o", out)), "1 old revision that held a secret")
	site := openSite(t, out)
	site.wantNowhere(token()[4:20])
	wantReleases(t, site.skill("tides"), "3@"+mended, "1@"+first)
	wantIn(t, "the changelog", strings.ToLower(site.get(site.skill("tides").Changelog)), "withheld")
	if review := succeed(t, command(t, repo.Dir, "diff", leak)); strings.Contains(review, token()[4:20]) {
		t.Errorf("diff shows the secret:\n%s", review)
	}
}

func TestAnAllowedFindingIsPublished(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, dir, files{"tides/SKILL.md": testenv.Skill("tides", "", token())})
	_, hint, _ := strings.Cut(finish(t, command(t, dir, "check")).stdout, `add "`)
	testenv.Write(t, dir, files{"skillmanac.yaml": "secrets:\n  allow: ['" + hint[:16] + "']\n"})
	site := builtSite(t, dir)
	wantIn(t, "the page", site.get(site.skill("tides").Page), token())
}

func TestNothingPrivateReachesTheSite(t *testing.T) {
	t.Parallel()
	outside := t.TempDir()
	testenv.Write(t, outside, files{"diary.txt": "Dear diary."})
	repo := testenv.NewRepo(t)
	repo.Git("remote", "add", "origin", "https://deploy:hunter2@github.com/team/skills.git")
	repo.Commit("Add tides", files{
		"tides/SKILL.md": testenv.Skill("tides", "", "A."), "tides/notes.txt": "Taken back.", "tides/.env": "PASSWORD=swordfish",
		"CODEOWNERS": "* @team/sea owner@mail.example",
	})
	repo.Git("rm", "--cached", "tides/notes.txt")
	for link, target := range map[string]string{"out.txt": filepath.Join(outside, "diary.txt"), "folder": outside, "ignored.txt": "notes.txt"} {
		if err := os.Symlink(target, filepath.Join(repo.Dir, "tides", link)); err != nil {
			t.Skipf("no symbolic links here: %v", err)
		}
	}
	head := repo.Commit("Thanks to helper@mail.example", files{".gitignore": "notes.txt\n", "tides/SKILL.md": testenv.Skill("tides", "", "B.")})
	site := builtSite(t, repo.Dir, "--base-url", "https://team.github.io/skills")
	site.wantNowhere("Dear diary", "Taken back", "swordfish", "hunter2", "mail.example", outside, repo.Dir)
	wantIn(t, "the changelog", site.get(site.skill("tides").Changelog), "https://github.com/team/skills/commit/"+head)
	wantIn(t, "the page", site.get(site.skill("tides").Page), "@team/sea")
}

func TestABuildRunsNothingFromTheRepository(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	ran := filepath.Join(t.TempDir(), "ran")
	repo.Commit("Add", files{
		"tides/SKILL.md": testenv.Skill("tides", "", "A."), "trap.sh": "#!/bin/sh\ntouch " + ran + "\n", ".gitattributes": "* diff=trap filter=trap",
	})
	repo.Commit("Edit", files{"tides/SKILL.md": testenv.Skill("tides", "", "B.")})
	testenv.Write(t, repo.Dir, files{"tides/SKILL.md": testenv.Skill("tides", "", "C.")})
	for _, key := range []string{"core.fsmonitor", "core.pager", "diff.external", "diff.trap.textconv", "filter.trap.clean", "filter.trap.smudge"} {
		repo.Git("config", key, filepath.Join(repo.Dir, "trap.sh"))
	}
	buildSite(t, repo.Dir)
	succeed(t, command(t, repo.Dir, "diff", "HEAD~"))
	if _, err := os.Stat(ran); err == nil {
		t.Error("a program that the repository names was run")
	}
}

func TestHistoryIsBounded(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	var commits []string
	for i := range 6 {
		commits = append(commits, repo.Commit(fmt.Sprint("Edit ", i), files{"tides/SKILL.md": versioned("tides", fmt.Sprint(i), fmt.Sprint("Text ", i))}))
	}
	testenv.Write(t, repo.Dir, files{"skillmanac.yaml": "history: {diffs: 1, releases: 2, since: 2025/1/3}"})
	site := builtSite(t, repo.Dir)
	s := site.skill("tides")
	wantReleases(t, s, "5@"+commits[5], "4@"+commits[4])
	wantIn(t, "the changelog", site.get(s.Changelog), "Edit 2")
	if site.get(diffPage(s, commits[5])); site.files[diffPage(s, commits[4])] != "" {
		t.Error("the second revision has a page of differences, want only the first")
	}
	site.wantNowhere("Edit 1", "Text 3")
}

func TestABulkCommitIsOneEntry(t *testing.T) {
	t.Parallel()
	repo, many := testenv.NewRepo(t), files{}
	for i := range 300 {
		name := fmt.Sprint("skill-", i)
		many[name+"/SKILL.md"] = testenv.Skill(name, "", "A.")
	}
	repo.Commit("Import everything", many)

	// A launcher that counts its calls stands before the real git.
	bin := t.TempDir()
	testenv.Write(t, bin, files{"git": fmt.Sprintf("#!/bin/sh\necho >> %s/calls\n%s \"$@\"\n", bin, testenv.Tool(t, "git"))})
	out := filepath.Join(t.TempDir(), "site")
	cmd := command(t, repo.Dir, "build", "-o", out)
	cmd.Env = append(cmd.Env, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	succeed(t, cmd)
	if calls := len(readTree(t, bin)["calls"]); calls == 0 || calls > 12 {
		t.Errorf("git ran %d times for 300 skills, want 1 to 12", calls)
	}
	if entries := strings.Count(openSite(t, out).get("feed.xml"), "<entry"); entries != 1 {
		t.Errorf("the feed has %d entries, want 1", entries)
	}
}

func TestUncommittedChangesAreUnreleased(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	testenv.Write(t, repo.Dir, files{"tides/SKILL.md": versioned("tides", "1", "Before.")})
	wantReleases(t, builtSite(t, repo.Dir).skill("tides"))
	first := repo.Commit("Add tides", nil)
	testenv.Write(t, repo.Dir, files{"tides/SKILL.md": versioned("tides", "2", "After.")})
	site := builtSite(t, repo.Dir)
	wantReleases(t, site.skill("tides"), "1@"+first)
	wantIn(t, "the diff", site.get(site.skill("tides").Changelog+"unreleased.html"), "Before", "After")
}

func TestAShallowCloneWarnsAndInventsNoDates(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("Add tides", files{"tides/SKILL.md": testenv.Skill("tides", "", "A.")})
	repo.Commit("Elsewhere", files{"README.md": "Hello."})
	clone, out := t.TempDir(), filepath.Join(t.TempDir(), "site")
	repo.Git("clone", "--depth", "1", "file://"+filepath.ToSlash(repo.Dir), clone)
	wantIn(t, "the warning", finish(t, command(t, clone, "build", "-o", out)).stderr, "fetch-depth: 0")
	openSite(t, out).wantNowhere("2025-01-02", "Elsewhere")
}

func TestAPartialCloneBuildsWithoutFetching(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Git("config", "uploadpack.allowFilter", "true")
	repo.Commit("Add tides", files{"tides/SKILL.md": versioned("tides", "1", "Never fetched.")})
	head := repo.Commit("Reword", files{"tides/SKILL.md": versioned("tides", "2", "B.")})
	clone := t.TempDir()
	repo.Git("clone", "--filter=blob:none", "file://"+filepath.ToSlash(repo.Dir), clone)
	site := builtSite(t, clone)
	wantReleases(t, site.skill("tides"), "2@"+head)
	site.wantNowhere("Never fetched")
}

func TestTheSiteIsTheSameFromAnyCheckout(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	if err := os.CopyFS(filepath.Join(repo.Dir, "team"), os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	repo.Git("remote", "add", "origin", "https://github.com/team/skills")
	repo.Commit("Add the samples", files{"team/skillmanac.yaml": "branch: main"})
	repo.Commit("添加说明", files{"team/skills/daily-report/说明.md": "第一行\n第二行\n"})
	want := readTree(t, buildSite(t, filepath.Join(repo.Dir, "team")))

	clone, worktree, settings := t.TempDir(), filepath.Join(t.TempDir(), "tree"), t.TempDir()
	repo.Git("clone", "--config", "core.autocrlf=true", repo.Dir, clone) // As on Windows.
	succeed(t, exec.Command("git", "-C", clone, "remote", "set-url", "origin", "git@github.com:team/skills.git"))
	repo.Git("worktree", "add", "--detach", worktree)
	testenv.Write(t, settings, files{"gitconfig": `[log]
showSignature = true
follow = true
showRoot = false
date = relative
[diff]
renames = copies
noprefix = true
[color]
ui = always
[i18n]
logOutputEncoding = GBK
[format]
pretty = oneline
`})
	for _, dir := range []string{clone, worktree} {
		out := filepath.Join(t.TempDir(), "elsewhere")
		cmd := command(t, filepath.Join(dir, "team"), "build", "-o", out, "--no-cache")
		cmd.Env = append(cmd.Env, "GOMAXPROCS=7", "TZ=Asia/Shanghai", "GIT_CONFIG_GLOBAL="+filepath.Join(settings, "gitconfig"))
		succeed(t, cmd)
		wantSameTree(t, readTree(t, out), want)
	}
}
