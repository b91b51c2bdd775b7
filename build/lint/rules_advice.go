package lint

func descriptionRules() []Rule {
	const what, when = "Merges short notes into one page.", " Use when the user wants to combine notes."
	return []Rule{{
		Name:    "description-no-what",
		Summary: "The description does not say what the skill does.",
		Why:     "Words that only repeat the name give an agent nothing to weigh against other skills.",
		Fails:   withDescription("Use when working with tidy."), Passes: plain(),
	}, {
		Name:    "description-no-when",
		Summary: "The description does not say when to use the skill.",
		Why:     "An agent reads the body only after choosing, so triggers there come too late.",
		Fails:   plain(), Passes: withDescription(what + when),
	}, {
		Name:    "description-no-limit",
		Summary: "The description does not say when not to use the skill.",
		Why:     "A stated limit keeps a skill from taking its neighbours' requests.",
		Fails:   withDescription(what + when), Passes: withDescription(what + when + " Not for PDF files."),
	}, {
		Name:    "description-praise",
		Summary: "The description praises the skill.",
		Why:     "Words such as \"powerful\" and 强大 cost tokens in every conversation and match no request.",
		Fails:   withDescription("A powerful tool that merges short notes."), Passes: plain(),
	}, {
		Name:    "trigger-catch-all",
		Summary: "A trigger fits almost any request.",
		Why:     "\"When the user needs help\" and 当用户需要帮助时 load the skill where it has no business.",
		Fails:   withDescription(what + " Use when the user needs help."), Passes: withDescription(what + when),
	}, {
		Name:    "trigger-too-many",
		Summary: "The description lists 10 or more situations.",
		Why:     "A skill that does so many things is chosen less exactly than several small ones.",
		Fails: withDescription(what + " Use when the user wants to merge notes, sort a list, split a file, rename some photos, print a page, " +
			"translate a letter, encrypt a folder, publish a post, count the words, or restore a backup."),
		Passes: withDescription(what + when),
	}, {
		Name:    "name-generic",
		Summary: "The name is made only of words such as \"helper\" and \"utils\".",
		Why:     "It tells neither people nor agents what the skill is for.",
		Fails:   Example{}.skill("my-helper", "my-helper", what, ""), Passes: Example{}.skill("merge-notes", "merge-notes", what, ""),
	}}
}

func bodyRules() []Rule {
	const merge = "Merge the notes.\n"
	return []Rule{{
		Name:    "body-too-long",
		Summary: "The body is estimated at more than 5,000 tokens.",
		Why:     "All of it is loaded on every use. Files under `references/` are read only when needed.",
		Fails:   withBody("«24000 letters»\n"),
		Passes:  withBody("Read the [details](references/details.md).\n").file("tidy/references/details.md", "«24000 letters»\n"),
	}, {
		Name:    "steps-missing",
		Summary: "The body has no steps.",
		Why:     "Numbered steps make runs alike, and show where one went wrong.",
		Fails:   withBody(merge), Passes: withBody("1. Read the notes.\n2. Join them by date.\n"),
	}, {
		Name:    "output-missing",
		Summary: "The body has no section or sample that shows the result.",
		Why:     "Without a contract the result differs each time, and no other skill can build on it.",
		Fails:   withBody(merge), Passes: withBody("## Output\n\nOne Markdown page, with a heading for each note.\n"),
	}, {
		Name:    "example-missing",
		Summary: "The skill has no example.",
		Why:     "One request with its result teaches more than a page of rules.",
		Fails:   withBody(merge), Passes: withBody("## Example\n\n\"Merge a.md and b.md\" gives merged.md.\n"),
	}, {
		Name:    "error-handling-missing",
		Summary: "The body does not say what to do when something goes wrong.",
		Why:     "The agent then improvises, often by making up a result.",
		Fails:   withBody(merge), Passes: withBody(merge + "If a note cannot be read, name it and stop.\n"),
	}, {
		Name:    "confirmation-missing",
		Summary: "The skill deletes or sends something, and never asks first.",
		Why:     "Neither can be undone.",
		Fails:   withDescription("Deletes old notes."),
		Passes:  only(exampleMain, "---\n"+exampleName+"description: Deletes old notes.\n---\nList them and ask the user to confirm.\n"),
	}, {
		Name:    "version-missing",
		Summary: "The skill has no version.",
		Why:     "People cannot tell which release they have, or ask for an earlier one by name.",
		Fails:   plain(), Passes: withKeys("metadata:\n  version: 1.0.0\n"),
	}, {
		Name:    "changelog-missing",
		Summary: "The skill has no changelog.",
		Why:     "Commits say what changed; a changelog says what it means for those who use the skill.",
		Fails:   plain(), Passes: plain().file("tidy/CHANGELOG.md", "## 1.0.0\n\n- First release.\n"),
	}, {
		Name:    "cases-missing",
		Summary: "The skill has no routing cases.",
		Why:     "With cases, `skillmanac test` notices when a new skill takes this one's requests.",
		Fails:   plain(), Passes: plain().file("tidy/evals/evals.json", `[{"query": "merge my notes", "should_trigger": true}]`+"\n"),
	}}
}

func scriptRules() []Rule {
	return []Rule{{
		Name:    "script-prompts",
		Summary: "A script waits for someone to type.",
		Why:     "An agent's shell has no keyboard, so the script hangs or fails.",
		Fails:   withScript("folder = input(\"Folder? \")\n"), Passes: withScript("import sys\nfolder = sys.argv[1]\n"),
	}, {
		Name:    "script-working-directory",
		Summary: "A script opens one of the skill's files by a relative path.",
		Why:     "Agents run scripts from the user's project, not from the skill's folder.",
		Fails:   withScript("page = open(\"assets/page.txt\").read()\n").file("tidy/assets/page.txt", "Notes\n"),
		Passes: withScript("from pathlib import Path\npage = (Path(__file__).parent.parent / \"assets/page.txt\").read_text()\n").
			file("tidy/assets/page.txt", "Notes\n"),
	}, {
		Name:    "script-home-path",
		Summary: "A script names one person's home folder, or the place where one agent installs skills.",
		Why:     "The path does not exist on the next machine.",
		Fails:   withScript("folder = \"/Users/kim/notes\"\n"), Passes: withScript("import sys\nfolder = sys.argv[1]\n"),
	}, {
		Name:    "import-undeclared",
		Summary: "A Python or JavaScript script imports a package that the skill never names.",
		Why:     "The first run fails, and the agent has to guess what to install.",
		Fails:   withScript("import yaml\n"), Passes: withScript("import yaml\n").file("tidy/requirements.txt", "PyYAML>=6\n"),
	}}
}
