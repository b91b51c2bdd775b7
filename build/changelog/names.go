package changelog

import (
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
)

// sectionTitles holds what people call a changelog, as markdown.Title gives it.
var sectionTitles = []string{
	"changelog", "change log", "change history", "version history", "revision history", "release history",
	"release notes", "update history", "update log", "recent changes", "what's new", "whats new",
	"更新日志", "更新记录", "更新历史", "更新说明", "变更日志", "变更记录", "变更历史", "版本历史", "版本记录", "版本日志",
	"版本更新", "修订历史", "修订记录", "发布说明", "更新日誌", "更新紀錄", "變更紀錄", "變更記錄", "版本歷史", "変更履歴", "更新履歴",
}

// IsFile reports whether a path, relative to a skill's folder, is its changelog.
func IsFile(file string) bool {
	name := strings.ToLower(file)
	if extension := path.Ext(name); extension == ".md" || extension == ".markdown" || extension == ".txt" {
		name = strings.TrimSuffix(name, extension)
	}
	name = strings.NewReplacer("-", " ", "_", " ").Replace(name)
	return slices.Contains(sectionTitles, name) || slices.Contains([]string{"changes", "history", "releases", "releasenotes"}, name)
}

// IsSection reports whether a heading starts a changelog. It may go on with a
// version, a translation or a note in brackets, as in "What's new in 2.0", but
// "Changelog format" is about changelogs and is not one.
func IsSection(title string) bool {
	title = markdown.Title(title)
	for _, name := range sectionTitles {
		rest, found := strings.CutPrefix(title, name)
		if !found {
			continue
		}
		rest = strings.TrimSpace(fold(rest))
		if rest == "" || rest[0] == '(' && strings.HasSuffix(rest, ")") || slices.Contains(sectionTitles, strings.TrimLeft(rest, "/|- ")) {
			return true
		}
		if l, ok := readLabel(strings.TrimPrefix(rest, "in ")); ok && l.leads {
			return true
		}
	}
	return false
}
