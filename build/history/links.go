package history

import (
	"cmp"
	"slices"

	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/source"
)

// followLinks gives each skill a step wherever a file changed that it publishes
// today through a symbolic link, since that file may lie outside its folder.
func (l *Log) followLinks() error {
	isLink := func(file fileHistory) bool { return file.states[len(file.states)-1].entry.Mode == git.Symlink }
	byCommit := func(step Step, commit int) int { return cmp.Compare(step.Commit, commit) }
	for folder, lineage := range l.lineages {
		if !slices.ContainsFunc(l.under(folder), isLink) {
			continue
		}
		files, err := l.gather(len(l.commits)-1, folder)
		if unlessUnavailable(err) != nil {
			return err
		}
		for _, f := range files {
			if _, isOwn := source.Within(folder, f.Origin); isOwn {
				continue
			}
			for _, state := range l.under(f.Origin)[0].states {
				if at, known := slices.BinarySearchFunc(lineage.Steps, state.commit, byCommit); !known && at > 0 {
					lineage.Steps = slices.Insert(lineage.Steps, at, Step{state.commit, lineage.Steps[at-1].Folder})
				}
			}
		}
	}
	return nil
}
