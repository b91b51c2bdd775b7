package lint

func blockingRules() []Rule {
	return []Rule{{
		Name: "header-missing", Spec: true,
		Summary: "SKILL.md has no header.",
		Why:     "An agent chooses a skill by the description in its header.",
		Fails:   only(exampleMain, "# Tidy notes\n"), Passes: plain(),
	}, {
		Name: "header-unclosed", Spec: true,
		Summary: "The header has no closing `---`.",
		Why:     "Without it no agent finds a header.",
		Fails:   only(exampleMain, "---\n"+exampleName+exampleDescription), Passes: plain(),
	}, {
		Name: "header-misplaced", Spec: true,
		Summary: "Text or a code fence comes before the header.",
		Why:     "Agents look for the header only at the start of the file.",
		Fails:   only(exampleMain, "# Tidy notes\n\n"+exampleText("")), Passes: withBody("# Tidy notes\n"),
	}, {
		Name:    "header-too-large",
		Summary: "The header is over 128 KiB, nested over 64 deep, or has aliases that expand to over 1 MiB.",
		Why:     "Agents read every skill's header at start-up. Data belongs in a file.",
		Fails:   withKeys("metadata:\n  words: «140000 letters»\n"), Passes: plain().file("tidy/words.txt", "«140000 letters»\n"),
	}, {
		Name:    "skill-yaml-invalid",
		Summary: "A `skill.yaml` is not valid YAML.",
		Why:     "Its steps cannot be converted to a SKILL.md without guessing.",
		Fails:   only("tidy/skill.yaml", exampleName+exampleDescription+"steps:\n  - action: Read\n   method: cat\n"),
		Passes:  only("tidy/skill.yaml", exampleName+exampleDescription+"steps:\n  - action: Read\n    method: cat\n"),
	}, {
		Name: "description-missing", Spec: true,
		Summary: "The description is absent or blank.",
		Why:     "It is all that an agent knows of a skill before choosing it.",
		Fails:   withHeader(exampleName + "description:\n"), Passes: plain(),
	}, {
		Name:    "skill-too-large",
		Summary: "SKILL.md is over 8 MiB, a file is over 64 MiB, or the skill is over 256 MiB or 10,000 files.",
		Why:     "No client installs a skill of that size.",
		Fails:   withBody("«8400000 letters»\n"), Passes: plain(),
	}, {
		Name:    "secret",
		Summary: "A file holds an access token or a private key.",
		Why: "The site and its archives are public. Revoke the secret, since git keeps it. If it is not one, add the " +
			"fingerprint in the hint to `secrets.allow`. Until then the skill gets no other diagnostics, which might quote it.",
		Fails:  withScript("token = \"«a GitHub token»\"\n"),
		Passes: withScript("import os\ntoken = os.environ[\"GITHUB_TOKEN\"]\n"),
	}, {
		Name:    "no-skills",
		Summary: "The folder holds no skill to publish.",
		Why:     "A wrong path would otherwise deploy an empty site. Drafts, excluded skills and files that git ignores do not count.",
		Fails:   only("tidy/tidy.md", exampleText("")), Passes: plain(),
	}, {
		Name:    "settings",
		Summary: "`skillmanac.yaml` has an unknown key or a wrong value.",
		Why:     "Nothing is built until it is mended, since a misspelt `exclude` would publish what it was meant to hide.",
		Fails:   plain().file("skillmanac.yaml", "exlude: [drafts]\n"), Passes: plain().file("skillmanac.yaml", "exclude: [drafts]\n"),
	}}
}

func headerRules() []Rule {
	return []Rule{{
		Name: "yaml-invalid", Spec: true, Fixable: true,
		Summary: "The header is not valid YAML.",
		Why:     "The value is published as plain text, as lenient agents read it, but `npx skills` drops the skill.",
		Fails:   withDescription("Merges notes. Use when: notes pile up."),
		Passes:  withDescription(`"Merges notes. Use when: notes pile up."`),
	}, {
		Name: "key-repeated", Spec: true,
		Summary: "A key appears twice.",
		Why:     "The last value is published, but `npx skills` drops the skill.",
		Fails:   withKeys("license: MIT\nlicense: Apache-2.0\n"), Passes: withKeys("license: MIT\n"),
	}, {
		Name: "key-misspelt", Spec: true,
		Summary: "An unknown key is a near miss for one that a client reads.",
		Why:     "Clients ignore it in silence. Other unknown keys are kept and shown.",
		Fails:   withKeys("allowed_tools: Read\n"), Passes: withKeys("allowed-tools: Read\n"),
	}, {
		Name: "value-type", Spec: true,
		Summary: "`description`, `license` or `compatibility` is not text, or `metadata` is not a map.",
		Why:     "Clients ignore such a value, or the whole skill.",
		Fails:   withDescription("[Merges short notes into one page]"), Passes: plain(),
	}, {
		Name: "header-not-first", Spec: true,
		Summary: "Blank lines come before the header.",
		Why:     "Clients expect `---` on the first line.",
		Fails:   only(exampleMain, "\n"+exampleText("")), Passes: plain(),
	}, {
		Name: "byte-order-mark", Fixable: true,
		Summary: "SKILL.md starts with a byte order mark.",
		Why:     "Readers that expect `---` at the first byte miss the header.",
		Fails:   only(exampleMain, "«U+FEFF»"+exampleText("")), Passes: plain(),
	}, {
		Name:    "main-file-case",
		Summary: "The main file is not spelled `SKILL.md` or `skill.yaml`.",
		Why:     "A `skill.md` is published under the right name, but an agent that reads the repository on Linux misses it. A `skill.yml` is not published.",
		Fails:   only("tidy/skill.md", exampleText("")), Passes: plain(),
	}, {
		Name: "name-missing", Spec: true, Fixable: true,
		Summary: "The header has no name.",
		Why:     "The site uses the folder's name, but installers refuse the skill.",
		Fails:   withHeader(exampleDescription), Passes: plain(),
	}, {
		Name: "name-invalid", Spec: true,
		Summary: "The name is not 1 to 64 lower-case letters, digits and single inner hyphens, or is not text.",
		Why:     "Copilot and claude.ai refuse it, and the skill's address has to come from its folder.",
		Fails:   withHeader("name: Tidy Notes\n" + exampleDescription), Passes: plain(),
	}, {
		Name:    "name-not-ascii",
		Summary: "The name has letters beyond a to z.",
		Why:     "The specification allows them, but Copilot and claude.ai do not, and the skill installs under another name.",
		Fails:   Example{}.skill("整理", "整理", "把零散的笔记合并成一页。", ""),
		Passes:  Example{}.skill("tidy", "tidy", "把零散的笔记合并成一页。", ""),
	}, {
		Name: "name-folder", Spec: true,
		Summary: "The name differs from the folder's.",
		Why:     "Copilot skips such a skill when it reads the repository, and an install lands in another folder than its source.",
		Fails:   withHeader("name: tidy-notes\n" + exampleDescription), Passes: plain(),
	}, {
		Name:    "description-cut",
		Summary: "A ` #` in an unquoted description starts a comment.",
		Why:     "No agent sees the rest of the line.",
		Fails:   withDescription("Posts notes to the #general channel."), Passes: withDescription(`"Posts notes to the #general channel."`),
	}, {
		Name: "description-too-long", Spec: true,
		Summary: "The description has more than 1,024 characters.",
		Why:     "claude.ai refuses it and other clients cut it. The site shows all of it.",
		Fails:   withDescription("«1100 letters»"), Passes: withDescription("«1024 letters»"),
	}, {
		Name: "compatibility-length", Spec: true,
		Summary: "`compatibility` is empty or has more than 500 characters.",
		Why:     "The specification allows 1 to 500. Most skills need none.",
		Fails:   withKeys("compatibility: «550 letters»\n"), Passes: withKeys("compatibility: Needs git.\n"),
	}}
}

func portabilityRules() []Rule {
	return []Rule{{
		Name: "key-not-in-spec", Spec: true,
		Summary: "The header has a key beyond the specification's six.",
		Why:     "claude.ai and the Skills API refuse the upload. Other clients read the key or ignore it.",
		Fails:   withKeys("version: 1.0.0\n"), Passes: withKeys("metadata:\n  version: 1.0.0\n"),
	}, {
		Name: "value-not-flat", Spec: true,
		Summary: "`allowed-tools`, or a value under `metadata`, is a list or a map.",
		Why:     "The specification wants text there, though most clients take either.",
		Fails:   withKeys("allowed-tools: [Read, Write]\n"), Passes: withKeys("allowed-tools: Read Write\n"),
	}, {
		Name:    "client-refuses",
		Summary: "claude.ai or Claude Code does not take the skill, for a reason that no other rule gives.",
		Why: "An upload may not have \"claude\" or \"anthropic\" in its name, an XML tag in its description, a second SKILL.md, " +
			"over 200 files or 30 MB. In a Claude Code plugin, a `skills/` folder hides the SKILL.md beside it.",
		Fails: withDescription("Merges the notes in <folder>."), Passes: withDescription("Merges the notes in a folder."),
	}}
}
