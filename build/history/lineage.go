package history

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/text"
)

// Lineage is one skill followed through the log, whatever folders it lived in.
type Lineage struct {
	Steps []Step // Oldest first; never empty.
	// End is the position of the commit that removed the skill, if it is gone.
	End int
}

// Step is a commit that changed a skill.
type Step struct {
	Commit int // Its position in the log.
	Folder string
}

// Last returns the latest step.
func (l *Lineage) Last() Step { return l.Steps[len(l.Steps)-1] }

// LatestFolder returns the last of the skill's folders that is wanted, or "".
func (l *Lineage) LatestFolder(wanted func(folder string) bool) string {
	if l != nil {
		for _, step := range slices.Backward(l.Steps) {
			if wanted(step.Folder) {
				return step.Folder
			}
		}
	}
	return ""
}

// tracer replays the log.
type tracer struct {
	log     *Log
	mains   map[string]map[string]git.Entry // The main files in each folder, by name.
	live    map[string]*Lineage
	removed map[string]*Lineage // By last folder, where a revert may bring them back.
}

func (l *Log) trace() error {
	t := tracer{log: l, mains: map[string]map[string]git.Entry{}, live: map[string]*Lineage{}, removed: map[string]*Lineage{}}
	for position, commit := range l.commits {
		if err := t.followFolders(position, commit); err != nil {
			return err
		}
		for _, entry := range commit.Changes {
			t.attribute(position, entry.Path)
		}
	}
	l.lineages = t.live
	for _, folder := range slices.Sorted(maps.Keys(t.removed)) {
		l.removed = append(l.removed, t.removed[folder])
	}
	return nil
}

func (t *tracer) isSkill(folder string) bool { return t.live[folder] != nil }

// followFolders finds the skills that a commit added, moved and removed.
func (t *tracer) followFolders(position int, commit git.Commit) error {
	var left, arrived []git.Entry
	before := map[string]git.Entry{}
	for _, entry := range commit.Changes {
		name := path.Base(entry.Path)
		if skill.MainRank(name) == 0 {
			continue
		}
		folder := path.Dir(entry.Path)
		if _, seen := before[folder]; !seen {
			before[folder] = t.main(folder)
		}
		if t.mains[folder] == nil {
			t.mains[folder] = map[string]git.Entry{}
		}
		t.mains[folder][name] = entry
	}
	for _, folder := range slices.Sorted(maps.Keys(before)) {
		if was, is := before[folder], t.main(folder); was.Mode != git.Absent && is.Mode == git.Absent {
			left = append(left, was)
		} else if was.Mode == git.Absent && is.Mode != git.Absent {
			arrived = append(arrived, is)
		}
	}
	moves, err := matchMoves(t.log.store, left, arrived)
	if err != nil {
		return err
	}
	for _, main := range left {
		if folder := path.Dir(main.Path); !source.IsSupporting(folder, t.isSkill) {
			t.removed[folder], t.live[folder].End = t.live[folder], position
		}
	}
	for _, main := range arrived {
		folder := path.Dir(main.Path)
		from := cmp.Or(moves[folder], folder)
		lineage := cmp.Or(t.live[from], t.removed[from], &Lineage{})
		lineage.Steps, lineage.End = append(lineage.Steps, Step{position, folder}), 0
		t.live[folder] = lineage
		delete(t.removed, from)
	}
	for _, main := range left {
		delete(t.live, path.Dir(main.Path))
	}
	return nil
}

func (t *tracer) main(folder string) (main git.Entry) {
	for _, name := range slices.Sorted(maps.Keys(t.mains[folder])) {
		if entry := t.mains[folder][name]; entry.Mode != git.Absent && skill.MainRank(name) > skill.MainRank(path.Base(main.Path)) {
			main = entry
		}
	}
	return main
}

// attribute adds a step to each skill that holds a changed file.
func (t *tracer) attribute(position int, file string) {
	if !t.log.filter.Publishes(file) {
		return
	}
	owned := false // By a skill of its own, and so not by one at the root.
	for _, folder := range foldersAbove(file) {
		lineage := t.live[folder]
		if lineage == nil || folder == source.Root && owned {
			continue
		}
		owned = owned || t.isSkill(source.Root) && !source.IsSupporting(folder, t.isSkill)
		if lineage.Last().Commit != position {
			lineage.Steps = append(lineage.Steps, Step{position, folder})
		}
	}
}

// matchMoves pairs the main files that one commit removed with those that it
// added, and returns the old folder of each new one. The surest evidence goes
// first, and content is read only for what the rest leaves open.
func matchMoves(store *Store, left, arrived []git.Entry) (map[string]string, error) {
	m := matcher{left: slices.Clone(left), arrived: slices.Clone(arrived), moves: map[string]string{}}
	folderName := func(main git.Entry) string { return path.Base(path.Dir(main.Path)) }
	m.pairBy(func(main git.Entry) string { return main.ID + folderName(main) })
	m.pairBy(func(main git.Entry) string { return main.ID })
	m.pairBy(folderName)
	if len(m.left) == 0 || len(m.arrived) == 0 {
		return m.moves, nil
	}
	texts, names := map[string]string{}, map[string]string{}
	for _, main := range slices.Concat(m.left, m.arrived) {
		loaded, err := store.Load(skill.Tree{{Path: path.Base(main.Path), ID: main.ID}})
		if err != nil && !errors.Is(err, git.ErrUnavailable) {
			return nil, err
		} else if err == nil {
			texts[main.Path], names[main.Path] = text.Decode(loaded[0].Data), skill.Read("", loaded).Name
		}
	}
	m.pairBy(func(main git.Entry) string { return names[main.Path] })
	m.pairByLikeness(texts)
	return m.moves, nil
}

type matcher struct {
	left, arrived []git.Entry
	moves         map[string]string
}

// pair settles each arrival for which choose names a file that is still left.
func (m *matcher) pair(choose func(arrival git.Entry) (old string)) {
	taken := map[string]bool{"": true}
	m.arrived = slices.DeleteFunc(m.arrived, func(main git.Entry) bool {
		old := choose(main)
		if taken[old] {
			return false
		}
		taken[old], m.moves[path.Dir(main.Path)] = true, path.Dir(old)
		return true
	})
	m.left = slices.DeleteFunc(m.left, func(main git.Entry) bool { return taken[main.Path] })
}

func (m *matcher) pairBy(key func(git.Entry) string) {
	byKey := map[string]string{}
	for _, main := range slices.Backward(m.left) {
		byKey[key(main)] = main.Path
	}
	delete(byKey, "")
	m.pair(func(main git.Entry) string { return byKey[key(main)] })
}

// pairByLikeness pairs files that share at least half of their bytes in whole
// lines, the bar that git sets for a rename.
func (m *matcher) pairByLikeness(texts map[string]string) {
	const maxHolders = 8 // A line in more files than this is boilerplate, and would make the search quadratic.
	distinctLines := func(main git.Entry) []string { return slices.Compact(slices.Sorted(strings.Lines(texts[main.Path]))) }
	holders, sizes := map[string][]string{}, map[string]int{}
	for _, main := range m.left {
		for _, line := range distinctLines(main) {
			holders[line], sizes[main.Path] = append(holders[line], main.Path), sizes[main.Path]+len(line)
		}
	}
	m.pair(func(main git.Entry) (best string) {
		shared := map[string]int{}
		for _, line := range distinctLines(main) {
			if sizes[main.Path] += len(line); len(holders[line]) <= maxHolders {
				for _, old := range holders[line] {
					shared[old] += len(line)
				}
			}
		}
		for _, old := range slices.Sorted(maps.Keys(shared)) {
			if shared[old] > shared[best] && 2*shared[old] >= max(sizes[old], sizes[main.Path]) {
				best = old
			}
		}
		return best
	})
}
