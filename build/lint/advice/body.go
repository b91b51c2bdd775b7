package advice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/changelog"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// MaxBodyTokens is the size of body that the specification recommends staying under.
const MaxBodyTokens = 5000

func (r *reviewer) body() {
	body := strings.ToLower(r.Skill.Body)
	var titles strings.Builder
	for _, heading := range r.Body.Headings() {
		titles.WriteString(strings.ToLower(heading.Text) + "\n")
	}
	if r.BodyTokens > MaxBodyTokens {
		r.advise("body-too-long", 0, fmt.Sprintf("the body is an estimated %d tokens, all loaded on every use; aim for under %d", r.BodyTokens, MaxBodyTokens),
			"move the details into files under references/, and say when to read each")
	}
	if !hasSteps(body, titles.String()) {
		r.advise("steps-missing", 0, "the body has no steps", "write what to do as a numbered list")
	}
	if !r.describesOutput(body, titles.String()) {
		r.advise("output-missing", 0, "the body has no section or sample that shows the result", `add an "Output" or "输出格式" section`)
	}
	if !r.hasExample(body) {
		r.advise("example-missing", 0, "the body has no example, and no file is named as one", `add an "Example" or "示例" section, with one request and its result`)
	}
	if !text.ContainsAny(body, "error", "fail", "troubleshoot", "cannot", "can't", "unable", "unavailable", "missing", "fallback", "fall back",
		"pitfall", "mistake", "gotcha", "not found", "common issues", "错误", "失败", "异常", "故障", "无法", "报错", "出错", "缺失", "常见问题") {
		r.advise("error-handling-missing", 0, "the body does not say what to do when something goes wrong",
			`add an "Error handling" or "错误处理" section, with each likely cause and what to do`)
	}
	r.confirmation(body)
}

var stepTitles = []string{"step", "workflow", "process", "procedure", "phase", "instructions", "步骤", "流程"}

func hasSteps(body, titles string) bool {
	if text.ContainsAny(titles, stepTitles...) || text.ContainsAny(body, "step 1", "第一步", "- [ ]") {
		return true
	}
	for line := range strings.Lines(body) {
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t#*>|"), "1"); found &&
			slices.ContainsFunc([]string{". ", ".*", ") ", "、", "）", "．", " |", "\uFE0F"}, func(mark string) bool { return strings.HasPrefix(rest, mark) }) {
			return true
		}
	}
	return false
}

// describesOutput also takes a sample that is not a command for a picture of the result.
func (r *reviewer) describesOutput(body, titles string) bool {
	return text.ContainsAny(titles, "result", "response", "report", "format", "template", "结果", "格式", "模板", "报告") ||
		text.ContainsAny(body, "output", "deliver", "returns", "return a", "return the", "produce", "reply with", "respond with", "输出", "返回", "交付", "产出") ||
		findWord(body, "template", "format", "summary", "report", "findings", "generate", "respond", "expected", "模板", "摘要", "报告") != "" ||
		slices.ContainsFunc(r.Body.Blocks(), func(b markdown.Block) bool { return b.Kind == markdown.Code && !needs.IsShellLabel(b.Label) })
}

// hasExample also takes a code sample for one.
func (r *reviewer) hasExample(body string) bool {
	return text.ContainsAny(body, "example", "sample", "示例", "举例", "例子", "案例", "样例") ||
		slices.ContainsFunc(r.Body.Blocks(), func(b markdown.Block) bool { return b.Kind == markdown.Code }) ||
		slices.ContainsFunc(r.Skill.Files, skill.File.IsExample)
}

// confirmation looks for deleting or sending among the things that the
// description promises and the steps order. Elsewhere in a body such words are
// mostly about the program that the user is writing.
func (r *reviewer) confirmation(body string) {
	description := strings.ToLower(r.Skill.Description)
	if findWord(description, "sdk", "library") != "" || asksFirst(description+"\n"+body) {
		return
	}
	line, act := r.keyLine("description"), irreversibleAct(r.Usage.Summary)
	atTop, inSteps := true, true
	for _, block := range r.Body.Blocks() {
		if block.Kind == markdown.HeadingBlock {
			atTop = block.Level == 1
			inSteps = atTop || text.ContainsAny(strings.ToLower(block.Text), stepTitles...)
		} else if act == "" && (inSteps && block.Kind == markdown.Item || atTop && block.Kind == markdown.Paragraph) {
			line, act = block.Line, irreversibleAct(block.Text)
		}
	}
	if act != "" {
		r.advise("confirmation-missing", line, fmt.Sprintf("the skill %s, and never asks the user first", act),
			"add a step that shows what will be affected and waits for the user to confirm")
	}
}

// asksFirst tells asking the user from "confirm that the server is up" and "send a confirmation".
func asksFirst(prose string) bool {
	for line := range strings.Lines(prose) {
		if text.ContainsAny(line, "ask before", "ask first", "ask user first", "asking first", "dry-run", "dry run", "征得", "二次确认") ||
			text.ContainsAny(line, "confirm", "approv", "consent", "user's permission", "ask permission", "for permission", "确认", "同意", "询问", "批准") &&
				findWord(line, "user", "user's", "before", "first", "ask", "wait", "explicit", "用户", "前", "先", "后", "等待") != "" ||
			strings.Contains(line, "ask the user") && text.ContainsAny(line, "before", "first", "whether") {
			return true
		}
	}
	return false
}

var irreversibleActs = []struct {
	act            string
	verbs, objects []string
}{
	{
		"deletes something", strings.Fields("delete deletes erase erases purge purges wipe wipes remove removes 删除 清空"),
		strings.Fields("files folders folder directories branches emails messages records notes photos downloads backups logs database 文件 邮件 记录 分支 笔记 日志"),
	},
	{
		"sends something", strings.Fields("send sends 发送 群发 收发"),
		strings.Fields("email emails e-mail mail messages sms slack tweet invoice invoices newsletter payment recipients customer customers team 消息 邮件 短信 客户"),
	},
}

// irreversibleAct says what a sentence does, if one of its first clauses opens with a verb that cannot be undone.
func irreversibleAct(sentence string) string {
	const opening, reach = 160, 30
	sentence, _, _ = strings.Cut(strings.ToLower(sentence[:min(len(sentence), opening)]), ". ")
	for _, kind := range irreversibleActs {
		for _, verb := range kind.verbs {
			for before, after := range occurrences(sentence, verb) {
				isChinese := !text.IsWordByte(verb[0])
				leads := before == "" || strings.HasSuffix(before, " and ") || strings.HasSuffix(before, "then ") ||
					strings.HasSuffix(before, ", ") || strings.HasSuffix(before, ": ") || isChinese
				if leads && !strings.HasPrefix(after, " test ") && !strings.HasPrefix(after, " a test ") &&
					!text.ContainsAny(before, "not", "never", "不", "勿", "禁止", `"`, "“") && findWord(text.Shorten(after, reach), kind.objects...) != "" {
					return kind.act
				}
			}
		}
	}
	return ""
}

func (r *reviewer) upkeep() {
	if r.Skill.Version == "" {
		r.advise("version-missing", 0, "the skill has no version", `add "version: 1.0.0" under metadata`)
	}
	if !r.hasChangelog() {
		r.advise("changelog-missing", 0, "the skill has no changelog", "add a CHANGELOG.md with a heading for each version")
	}
	if r.Cases == 0 {
		r.advise("cases-missing", 0, "the skill has no routing cases", "add requests that should and should not reach it, in eval_set.yaml or evals/evals.json")
	}
}

func (r *reviewer) hasChangelog() bool {
	return slices.ContainsFunc(r.Skill.Files, func(f skill.File) bool { return changelog.IsFile(f.Path) }) ||
		len(skill.Declared(r.Skill.Header, "changelog")) > 0 || len(r.Body.Sections(changelog.IsSection)) > 0
}
