package advice

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/usage"
)

func advises(rule, description, body string, files ...skill.File) bool {
	main := "---\nname: tidy\ndescription: " + data.Quote(description) + "\n---\n" + body
	s := skill.Read("tidy", skill.Sorted(append(files, skill.File{Path: skill.MainFile, Data: []byte(main)})))
	parsed := markdown.Parse(s.Body, s.BodyLine)
	notes := Review(Input{Skill: s, Body: parsed, Usage: usage.Read(s.Meta, parsed), Needs: needs.Find(s, parsed)})
	return slices.ContainsFunc(notes, func(note Note) bool { return note.Rule == rule })
}

// texts are those that earn a rule's advice, and those that must not.
type texts struct{ advised, sound []string }

func run(t *testing.T, table map[string]texts, advised func(rule, text string) bool) {
	t.Helper()
	for rule, test := range table {
		for i, text := range slices.Concat(test.advised, test.sound) {
			if want := i < len(test.advised); advised(rule, text) != want {
				t.Errorf("%s for %q = %v, want %v", rule, text, !want, want)
			}
		}
	}
}

func TestDescriptions(t *testing.T) {
	run(t, map[string]texts{
		"description-no-what":  {[]string{"Tidy helper.", "当用户需要帮助时使用。"}, []string{"Merges notes.", "合并笔记。", "Use when merging short notes."}},
		"description-no-when":  {[]string{"Merges notes.", "合并笔记。"}, []string{"Merges notes. Use for diaries.", "合并笔记。当用户要整理笔记时使用。", "合并笔记。触发词：整理"}},
		"description-no-limit": {[]string{"合并笔记。"}, []string{"Merges notes. Do not use for PDFs.", "合并笔记。不适用于：录音。", "合并笔记。请勿将此技能用于录音。"}},
		"description-praise":   {[]string{"A world-class merger.", "强大的笔记工具。"}, []string{`Removes words such as "seamless".`, "Explains what makes it powerful."}},
		"trigger-catch-all": {
			[]string{"Merges notes. Use when the user needs help.", "合并笔记。当用户需要帮助时使用。"},
			[]string{"Use when the user needs help with SQL.", "当用户需要帮助整理笔记时使用。", "Merges notes. Do not use for everything."},
		},
		"trigger-too-many": {
			[]string{"当用户要合并会议笔记、翻译英文邮件、整理旅行照片、生成销售周报、审查采购合同、绘制项目图表、压缩视频文件、备份本地数据、查询股票行情、预订出差机票时使用。"},
			[]string{
				"Use when the user has csv, tsv, xls, xlsx, ods, json, yaml, toml, xml, ini, html or txt files.",
				"Use when merging notes, such as " + strings.Repeat("notes of meetings, ", 10) + "or diaries.",
				"Use when the user says " + strings.Repeat("{merge my notes}, ", 10) + "or the like.",
				"Use when the user enables " + strings.Repeat("merge-short-notes, ", 10) + "or the like.",
			},
		},
		"confirmation-missing": {[]string{"Cleans up: removes old files.", "向客户发送邮件。"}, []string{"Python SDK. Send messages to a queue.", "删除文件，删除前请用户确认。"}},
	}, func(rule, description string) bool { return advises(rule, description, "") })
}

func TestBodies(t *testing.T) {
	run(t, map[string]texts{
		"steps-missing":          {[]string{"合并即可。"}, []string{"1、读取笔记", "## 执行步骤\n\n读取笔记。"}},
		"output-missing":         {[]string{"```sh\nmerge\n```"}, []string{"## 输出格式", "Fill in the template.", "```json\n{}\n```"}},
		"example-missing":        {[]string{"合并即可。"}, []string{"## 使用示例", "```sh\nmerge a b\n```"}},
		"error-handling-missing": {[]string{"合并即可。"}, []string{"读取失败时说明原因。"}},
		"changelog-missing":      {[]string{"## Changelog format"}, []string{"## 更新日志\n\n- 1.0.0 首个版本"}},
		"confirmation-missing": {
			[]string{"## 步骤\n\n1. 删除旧文件", "## Steps\n\n1. Confirm that the server is up.\n2. Send the emails."},
			[]string{"1. Never delete files.", "1. Delete the files (ask user first).", "## Best practices\n\n1. Delete messages after reading.", "1. Wait for the user to approve.\n2. Delete the files."},
		},
	}, func(rule, body string) bool { return advises(rule, "Merges notes.", body) })
}

func TestScripts(t *testing.T) {
	for path, table := range map[string]map[string]texts{
		"scripts/a.py": {
			"script-prompts":   {[]string{"a = getpass()"}, []string{"# input()", "\"\"\"\ninput()\n\"\"\"", "read_input()", "if sys.stdin.isatty(): input()"}},
			"script-home-path": {[]string{`a = r"C:\Users\kim\a"`}, []string{`a = "/home/user/a"`, `a = "https://a.example/home/kim"`}},
			"import-undeclared": {
				[]string{"import os, yaml", "from PIL import Image"},
				[]string{"import os.path, own", "try:\n    import yaml", "# /// script\n# dependencies = [\"pillow\"]\n# ///\nimport PIL", "import rich", "import pypdf"},
			},
		},
		"scripts/a.sh": {
			"script-prompts":           {[]string{`read -rp "Name? " a`}, []string{"while read -r line; do :; done", "cat <<EOF\nread -p a\nEOF"}},
			"script-working-directory": {[]string{"python3 scripts/own.py"}, []string{"cd \"$(dirname $0)\"\npython3 own.py", "cat notes.md"}},
			"script-home-path":         {[]string{"cd ~/.claude/skills/tidy"}, []string{"DIR=${DIR:-~/.claude/skills/tidy}"}},
		},
		"scripts/a.js": {
			"import-undeclared": {[]string{`import a from "@b/c/d"`, `const a = require('b')`}, []string{`import a from "node:fs"`, `import a from "./a"`, `const a = require('path')`}},
		},
	} {
		run(t, table, func(rule, script string) bool {
			return advises(rule, "Merges notes.", "Run `pip install rich`.\n## Libraries\n### pypdf\n## Notes\nyaml", skill.File{Path: path, Data: []byte(script)}, skill.File{Path: "scripts/own.py"})
		})
	}
}
