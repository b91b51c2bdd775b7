package lint

import "github.com/skillmanac/skillmanac/build/diag"

func fileRules() []Rule {
	const guide, script = "tidy/references/guide.md", "tidy/scripts/merge.sh"
	const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:«64 letters»\nsize 48213\n"
	linked := withBody("Read the [guide](references/guide.md).\n")
	called := withBody("Run `./scripts/merge.sh notes/`.\n")
	return []Rule{{
		Name:    "link-broken",
		Summary: "A relative link leads to no file of the skill.",
		Why:     "The agent is sent to read something that is not there. The page shows the link as plain text.",
		Fails:   linked, Passes: linked.file(guide, "# Guide\n"),
	}, {
		Name:    "link-case",
		Summary: "A link or a named script differs from its file in case.",
		Why:     "It works on macOS and Windows, and fails on Linux.",
		Fails:   linked.file("tidy/references/Guide.md", "# Guide\n"), Passes: linked.file(guide, "# Guide\n"),
	}, {
		Name:    "link-outside",
		Summary: "A link leads out of the skill's folder.",
		Why:     "An install holds only that folder. A link into a skill that is declared as a dependency is fine. Each file gets one warning.",
		Fails:   withBody("Follow the [style guide](../style.md).\n").file("style.md", "# Style\n"),
		Passes:  withBody("Follow the [style guide](style.md).\n").file("tidy/style.md", "# Style\n"),
	}, {
		Name:    "anchor-missing",
		Summary: "A link names a heading that its file does not have.",
		Why:     "The reader lands at the top of the file, and the section may be gone.",
		Fails:   withBody("See [sorting](#sorting).\n\n## Order\n"), Passes: withBody("See [sorting](#sorting).\n\n## Sorting\n"),
	}, {
		Name:    "script-missing",
		Summary: "SKILL.md names a script of its own that the skill does not hold.",
		Why:     "The step fails, or the agent makes the script up.",
		Fails:   withBody("Run `python {baseDir}/scripts/merge.py`.\n"),
		Passes:  withBody("Run `python {baseDir}/scripts/merge.py`.\n").file("tidy/scripts/merge.py", "print(1)\n"),
	}, {
		Name:    "script-not-executable",
		Summary: "A script is called directly but lacks the execute bit.",
		Why:     "The call fails with \"permission denied\". `npx skills` drops the bit anyway, so naming the interpreter is safest.",
		Fails:   called.file(script, "#!/bin/sh\ncat \"$1\"*\n"), Passes: called.and(WriteExecutable, script, "#!/bin/sh\ncat \"$1\"*\n"),
	}, {
		Name:    "file-name-clash",
		Summary: "Two paths differ only in case or in Unicode form.",
		Why:     "On macOS and Windows one replaces the other.",
		Fails:   plain().file("tidy/Notes.md", "A\n").file("tidy/notes.md", "B\n"),
		Passes:  plain().file("tidy/old-notes.md", "A\n").file("tidy/notes.md", "B\n"),
	}, {
		Name:    "file-name-illegal",
		Summary: "A path cannot exist on Windows.",
		Why:     "Windows forbids `<>:\"\\|?*`, a final dot or space, and device names such as `aux`. The install fails there.",
		Fails:   plain().file("tidy/why?.md", "Because.\n"), Passes: plain().file("tidy/why.md", "Because.\n"),
	}, {
		Name: "file-name-escapes", Severity: diag.Error, Blocking: true,
		Summary: "A file's name would lead out of the skill's folder on Windows.",
		Why:     "Windows takes a backslash for the end of a folder's name, so unpacking the archive could overwrite other files.",
		Fails:   plain().file(`tidy/..\notes.md`, "A\n"), Passes: plain().file("tidy/notes.md", "A\n"),
	}, {
		Name:    "lfs-pointer",
		Summary: "A file is a Git LFS pointer.",
		Why:     "The archive would hold the pointer in place of the content.",
		Fails:   plain().file("tidy/words.csv", lfsPointer), Passes: plain().file("tidy/words.csv", "word,count\n"),
	}, {
		Name:    "not-utf8",
		Summary: "A Markdown file or a script is not UTF-8.",
		Why:     "Agents read files as UTF-8, so they see other text than the author wrote.",
		Fails:   withBody("Caf«byte E9» notes\n"), Passes: withBody("Café notes\n"),
	}, {
		Name:    "hidden-character",
		Summary: "A Markdown file or a script holds an invisible or direction-changing character.",
		Why:     "A model reads what a reviewer cannot see. Joiners that an emoji or a script needs are fine.",
		Fails:   withBody("Open «U+202E»txt.seton\n"), Passes: withBody("Open notes.txt\n"),
	}, {
		Name:    "npx-drops",
		Summary: "`npx skills` would drop the skill, for a reason that no other rule gives.",
		Why:     "It says nothing when a skill has over 1,000 files or 50 MiB, or spaces after the opening `---`.",
		Fails:   plain().and(WriteMany, "tidy/cards", "1000"), Passes: plain().and(WriteMany, "tidy/cards", "999"),
	}, {
		Name:    "file-left-out",
		Summary: "A `.env` file, `node_modules` or a cache lies in the skill.",
		Why:     "These are never published, so the skill must work without them.",
		Fails:   plain().file("tidy/.env", "NOTES=notes\n"), Passes: plain().file("tidy/.env.example", "NOTES=notes\n"),
	}, {
		Name:    "symlink-left-out",
		Summary: "A symbolic link is broken, or leads out of the catalogue or to a file that is not published.",
		Why:     "Archives hold the content that a link leads to, and this one has none to give.",
		Fails:   plain().and(MakeLink, "tidy/style.md", "../style.md"),
		Passes:  plain().and(MakeLink, "tidy/style.md", "../style.md").file("style.md", "# Style\n"),
	}, {
		Name:    "submodule",
		Summary: "The catalogue holds a git submodule.",
		Why:     "Its files belong to another repository and are not published.",
		Fails:   plain().commit().and(AddSubmodule, "tidy/vendor", ""), Passes: plain().file("tidy/vendor/words.txt", "note\n").commit(),
	}}
}

func catalogueRules() []Rule {
	const cases, sorts = "tidy/evals/evals.json", "Sorts a list by date."
	const merges = `Merges notes into one page. Use when the user says "merge my notes" or "tidy my notes".`
	release := func(e Example, version, body string) Example {
		return e.file(exampleMain, "---\n"+exampleName+exampleDescription+"metadata:\n  version: "+version+"\n---\n"+body).commit()
	}
	first := release(nil, "1.1.0", "Sort by date.\n")
	requires, replaced := withKeys("metadata:\n  requires: sort\n"), withKeys("metadata:\n  replaced-by: sort\n")
	return []Rule{{
		Name:    "duplicate-name",
		Summary: "Two different skills have one name.",
		Why:     "Both are published, one under a longer id, but an agent that has both loads only one.",
		Fails:   plain().skill("work/tidy", "tidy", sorts, ""), Passes: plain().skill("work/sort", "sort", sorts, ""),
	}, {
		Name:    "trigger-overlap",
		Summary: "Two skills claim the same requests.",
		Why:     "An agent picks between them by chance. Say in each description what it is not for, or merge them.",
		Fails:   withDescription(merges).skill("join", "join", merges, ""), Passes: withDescription(merges).skill("sort", "sort", sorts, ""),
	}, {
		Name:    "dependency-missing",
		Summary: "A declared dependency is not a published skill of the catalogue.",
		Why:     "Whoever installs the skill cannot get what it calls.",
		Fails:   requires, Passes: requires.skill("sort", "sort", sorts, ""),
	}, {
		Name:    "dependency-cycle",
		Summary: "Declared dependencies form a circle.",
		Why:     "The skills may hand a task round without end.",
		Fails:   requires.skill("sort", "sort", sorts, "metadata:\n  requires: tidy\n"), Passes: requires.skill("sort", "sort", sorts, ""),
	}, {
		Name:    "replacement-missing",
		Summary: "`replaced-by` names no published skill.",
		Why:     "The deprecated skill's page has nowhere to send its readers.",
		Fails:   replaced, Passes: replaced.skill("sort", "sort", sorts, ""),
	}, {
		Name:    "cases-unreadable",
		Summary: "A file of routing cases cannot be read.",
		Why:     "Its cases do not run, so nothing tests when the skill is chosen.",
		Fails:   plain().file(cases, `[{"query": "merge my notes", "should_trigger": true]`+"\n"),
		Passes:  plain().file(cases, `[{"query": "merge my notes", "should_trigger": true}]`+"\n"),
	}, {
		Name:    "cases-unknown-skill",
		Summary: "A routing case expects a skill that the catalogue does not have.",
		Why:     "The case can never pass. The skill was probably renamed.",
		Fails:   plain().file(cases, `[{"question": "merge my notes", "expected_skill": "neaten"}]`+"\n"),
		Passes:  plain().file(cases, `[{"question": "merge my notes", "expected_skill": "tidy"}]`+"\n"),
	}, {
		Name:    "version-not-bumped",
		Summary: "A skill changed but kept its version.",
		Why:     "One version then names two different archives.",
		Fails:   release(first, "1.1.0", "Sort by title.\n"), Passes: release(first, "1.2.0", "Sort by title.\n"),
	}, {
		Name:    "version-backward",
		Summary: "A skill's version is lower than its previous one.",
		Why:     "People who compare versions take the new release for an old one.",
		Fails:   release(first, "1.0.0", "Sort by title.\n"), Passes: release(first, "1.10.0", "Sort by title.\n"),
	}, {
		Name:    "shallow-clone",
		Summary: "The repository is a shallow clone.",
		Why:     "Dates, changelogs and releases come from history. Set `fetch-depth: 0` on GitHub, or `GIT_DEPTH: 0` on GitLab.",
		Fails:   plain().commit().commit().and(CloneShallow, "", ""), Passes: plain().commit().commit(),
	}, {
		Name:    "site-too-large",
		Summary: "The built site is over 900 MB.",
		Why: "GitHub Pages and GitLab Pages refuse one over 1 GB. Lower `history.diffs` and `history.releases`, or exclude large files. " +
			"Only `build` reports this, since `check` writes no site.",
	}}
}
