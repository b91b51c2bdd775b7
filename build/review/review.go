// Package review says what changed between two states of a skill, leading with
// what a reviewer must know: when the skill fires, and what it may run.
package review

import (
	"slices"

	"github.com/skillmanac/skillmanac/build/diff"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/usage"
)

// MaxDiffLines is how many changed lines one review shows. Files after that are
// listed with their counts only.
const MaxDiffLines = 2000

// Review is the difference between two states of a skill.
type Review struct {
	Highlights `json:"highlights,omitzero"`
	Files      []File `json:"files,omitempty"` // SKILL.md first, then in order of path.
}

// Highlights are the changes that alter what an agent does. Nil and empty
// fields did not change.
type Highlights struct {
	Name            *Change  `json:"name,omitempty"`
	Version         *Change  `json:"version,omitempty"`
	Description     *Change  `json:"description,omitempty"`
	Triggers        Lists    `json:"triggers,omitzero"`
	NotFor          Lists    `json:"not_for,omitzero"`
	Tools           Lists    `json:"tools,omitzero"` // Granted by allowed-tools, or required.
	ForbiddenTools  Lists    `json:"forbidden_tools,omitzero"`
	Scripts         Lists    `json:"scripts,omitzero"`
	ChangedScripts  []string `json:"changed_scripts,omitempty"`
	MadeExecutable  []string `json:"made_executable,omitempty"`
	BehaviourKeys   []string `json:"behaviour_keys,omitempty"` // Changed header keys such as "hooks".
	NewlyDeprecated bool     `json:"deprecated,omitempty"`
}

// Change is a value before and after.
type Change struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// Lists is what a list gained and lost.
type Lists struct {
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Status says what happened to a file or a skill.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Removed Status = "removed"
	Changed Status = "changed"
	Renamed Status = "renamed" // With the same content.
)

// File is the change to one file.
type File struct {
	Path       string `json:"path"`
	From       string `json:"from,omitempty"` // The old path of a renamed file.
	Status     Status `json:"status"`
	Binary     bool   `json:"binary,omitempty"`
	SizeBefore int64  `json:"size_before"`
	SizeAfter  int64  `json:"size_after"`
	// ModeChanged is set when the execute bit changed, to Executable.
	ModeChanged bool `json:"mode_changed,omitempty"`
	Executable  bool `json:"executable,omitempty"`
	// Diff is nil for a binary or renamed file and throughout a new skill. It has
	// no hunks if it is too large, or if only the encoding or line ends changed.
	Diff *diff.Diff `json:"-"`
}

// behaviourKeys are the other header keys by which clients decide whether a
// skill fires and what runs when it does.
var behaviourKeys = []string{
	"hooks", "shell", "paths", "disable-model-invocation", "user-invocable", "context", "agent", "background", "model",
	"command-dispatch", "command-tool",
}

// Compare reviews after against before, which is nil for a new skill. All files
// must have their Data.
func Compare(before, after *skill.Skill) Review {
	var r Review
	isNew := before == nil
	if isNew {
		before = &skill.Skill{}
	}
	r.compareHeaders(before, after)
	r.compareFiles(before.Files, after.Files, !isNew)
	return r
}

func (h *Highlights) compareHeaders(before, after *skill.Skill) {
	h.Name, h.Version = change(before.Name, after.Name), change(before.Version, after.Version)
	h.Description = change(before.Description, after.Description)
	if h.Description != nil || before.WhenToUse != after.WhenToUse || !slices.Equal(before.Triggers, after.Triggers) {
		// An agent decides on the header alone, so the body has no say here.
		was, is := usage.Read(before.Meta, markdown.Parse("", 1)), usage.Read(after.Meta, markdown.Parse("", 1))
		h.Triggers = lists(slices.Concat(was.Phrases, was.When), slices.Concat(is.Phrases, is.When))
		h.NotFor = lists(was.NotFor, is.NotFor)
	}
	h.Tools = lists(slices.Concat(before.AllowedTools, before.RequiredTools), slices.Concat(after.AllowedTools, after.RequiredTools))
	h.ForbiddenTools = lists(before.ForbiddenTools, after.ForbiddenTools)
	for _, key := range behaviourKeys {
		if before.Header.Get(key).String() != after.Header.Get(key).String() {
			h.BehaviourKeys = append(h.BehaviourKeys, key)
		}
	}
	h.NewlyDeprecated = after.Deprecated && !before.Deprecated
}

func change(before, after string) *Change {
	if before == after {
		return nil
	}
	return &Change{before, after}
}

func lists(before, after []string) Lists {
	return Lists{Added: without(after, before), Removed: without(before, after)}
}

func without(items, others []string) (rest []string) {
	seen := make(map[string]bool, len(others))
	for _, other := range others {
		seen[other] = true
	}
	for _, item := range items {
		if !seen[item] {
			rest, seen[item] = append(rest, item), true
		}
	}
	return rest
}

// pair is a file before and after. A side that does not exist has no Path.
type pair struct{ old, new skill.File }

// changedFiles pairs the files that differ, in the order that they are shown.
func changedFiles(before, after skill.Tree) []pair {
	gone := map[string][]skill.File{} // By content, to spot renames.
	for _, old := range before {
		if _, kept := after.Find(old.Path); !kept {
			gone[old.ID] = append(gone[old.ID], old)
		}
	}
	var pairs []pair
	for _, current := range after {
		old, existed := before.Find(current.Path)
		if !existed && len(gone[current.ID]) > 0 {
			old, gone[current.ID] = gone[current.ID][0], gone[current.ID][1:]
		}
		if old.Path == current.Path && old.ID == current.ID && old.Executable == current.Executable {
			continue
		}
		if current.Path == skill.MainFile {
			pairs = slices.Insert(pairs, 0, pair{old, current})
		} else {
			pairs = append(pairs, pair{old, current})
		}
	}
	for _, old := range before {
		if rest := gone[old.ID]; len(rest) > 0 && rest[0].Path == old.Path {
			pairs, gone[old.ID] = append(pairs, pair{old: old}), rest[1:]
		}
	}
	return pairs
}

func (r *Review) compareFiles(before, after skill.Tree, withDiffs bool) {
	shown := 0
	for _, p := range changedFiles(before, after) {
		file := File{
			Path: p.new.Path, Status: Changed, SizeBefore: p.old.Size, SizeAfter: p.new.Size, Executable: p.new.Executable,
			Binary: text.IsBinary(p.old.Data) || text.IsBinary(p.new.Data),
		}
		switch {
		case p.old.Path == "":
			file.Status = Added
		case p.new.Path == "":
			file.Status, file.Path = Removed, p.old.Path
		case p.old.Path != p.new.Path:
			file.Status, file.From = Renamed, p.old.Path
		}
		file.ModeChanged = file.Status != Added && file.Status != Removed && p.old.Executable != p.new.Executable
		if withDiffs && !file.Binary && p.old.ID != p.new.ID {
			changes := diff.Compare(text.Decode(p.old.Data), text.Decode(p.new.Data), p.old.IsMarkdown() || p.new.IsMarkdown())
			if shown+changes.Added+changes.Removed > MaxDiffLines {
				changes.Hunks, changes.TooLarge = nil, true
			} else {
				shown += changes.Added + changes.Removed
			}
			file.Diff = &changes
		}
		r.noteScript(file, p)
		r.Files = append(r.Files, file)
	}
}

func (h *Highlights) noteScript(file File, p pair) {
	if file.ModeChanged && file.Executable {
		h.MadeExecutable = append(h.MadeExecutable, file.Path)
	}
	switch was, is := p.old.IsScript(), p.new.IsScript(); {
	case is && !was:
		h.Scripts.Added = append(h.Scripts.Added, file.Path)
	case was && !is:
		h.Scripts.Removed = append(h.Scripts.Removed, p.old.Path)
	case is && (p.old.ID != p.new.ID || file.Status == Renamed):
		h.ChangedScripts = append(h.ChangedScripts, file.Path)
	}
}
