package clients

import (
	"fmt"
	"strings"
)

// Code names a kind of reason. Codes are stable; the wording is not.
type Code string

// The codes.
const (
	Unpublished        Code = "unpublished"
	UTF16              Code = "utf-16"
	HeaderNotFound     Code = "header-not-found"
	YAMLInvalid        Code = "yaml-invalid"
	NameMissing        Code = "name-missing"
	NameNotText        Code = "name-not-text"
	NameInvalid        Code = "name-invalid"
	NameReserved       Code = "name-reserved"
	NameNotFolder      Code = "name-not-folder"
	DescriptionNotText Code = "description-not-text"
	DescriptionTooLong Code = "description-too-long"
	DescriptionTag     Code = "description-tag"
	KeysNotInSpec      Code = "keys-not-in-spec"
	Internal           Code = "internal"
	TooManyFiles       Code = "too-many-files"
	TooLarge           Code = "too-large"
	UnsafePath         Code = "unsafe-path"
	SecondMainFile     Code = "second-skill-md"
	SkillsFolder       Code = "skills-folder"
)

// Reason is one cause of a "no", as a whole sentence in each of the site's
// languages. It may quote the author, so whatever shows it must escape it.
type Reason struct {
	Code    Code
	English string
	Chinese string // Simplified.
	Line    int    // In SKILL.md, or 0 if no one line is the cause.
}

// In returns the sentence for a site whose language is "en" or starts with "zh".
func (r Reason) In(language string) string {
	if strings.HasPrefix(language, "zh") {
		return r.Chinese
	}
	return r.English
}

var wording = map[Code]struct{ english, chinese string }{
	Unpublished:        {"The skill has an error and is not published.", "该技能存在错误，未发布。"},
	UTF16:              {"SKILL.md is saved as UTF-16, not UTF-8.", "SKILL.md 的编码是 UTF-16，而不是 UTF-8。"},
	HeaderNotFound:     {`The first line of SKILL.md is not exactly "---".`, "SKILL.md 的第一行必须恰好是“---”。"},
	YAMLInvalid:        {"The header is not valid YAML (line %d).", "头部不是合法的 YAML（第 %d 行）。"},
	NameMissing:        {"The header has no name.", "头部缺少 name。"},
	NameNotText:        {"YAML does not read the name as text.", "YAML 不会把 name 的值读作文本。"},
	NameInvalid:        {"The name must be 1 to 64 of a-z, 0-9 and single hyphens.", "名称须为 1 至 64 个字符，且只含 a-z、0-9 和单个连字符。"},
	NameReserved:       {"The name holds the reserved word %s.", "名称含有保留词 %s。"},
	NameNotFolder:      {"The name %s differs from the installed folder, %s.", "名称 %s 与安装后的文件夹名 %s 不一致。"},
	DescriptionNotText: {"YAML does not read the description as text.", "YAML 不会把 description 的值读作文本。"},
	DescriptionTooLong: {"The description has %d characters; the limit is %d.", "描述有 %d 个字符，上限为 %d。"},
	DescriptionTag:     {"The description holds an XML tag.", "描述中含有 XML 标签。"},
	KeysNotInSpec:      {"The header has keys outside the specification: %s.", "头部含有规范之外的键：%s。"},
	Internal:           {"The skill is marked as internal.", "该技能被标记为内部使用。"},
	TooManyFiles:       {"The skill has %d files; the limit is %d.", "该技能有 %d 个文件，上限为 %d。"},
	TooLarge:           {"The files are larger than %s in all.", "文件总大小超过 %s。"},
	UnsafePath:         {"The file name %s is refused as unsafe.", "文件名 %s 被视为不安全。"},
	SecondMainFile:     {"The skill holds a second SKILL.md, %s.", "该技能含有第二个 SKILL.md：%s。"},
	SkillsFolder:       {"As a plugin, its skills/ folder hides its own SKILL.md.", "作为插件安装时，skills/ 文件夹会使根目录的 SKILL.md 被忽略。"},
}

func because(code Code, details ...any) Reason {
	words := wording[code]
	return Reason{Code: code, English: fmt.Sprintf(words.english, details...), Chinese: fmt.Sprintf(words.chinese, details...)}
}

func (r Reason) at(line int) Reason {
	r.Line = line
	return r
}
