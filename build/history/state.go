package history

import (
	"path"
	"slices"

	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// state is a skill just after a step, with only its main file read.
type state struct {
	*skill.Skill
	gathered skill.Tree
}

// visitStates calls visit for each step in order. The state is nil where git
// lacks the header, which would say whether the skill was a draft. An excluded
// skill counts as one.
func (l *Log) visitStates(steps []Step, rootName string, visit func(Step, *state)) error {
	const batchSize = 32 // Waiting for git costs more than the reading does.
	for batch := range slices.Chunk(steps, batchSize) {
		trees, failures := make([]skill.Tree, len(batch)), make([]error, len(batch))
		var mains skill.Tree
		for i, step := range batch {
			trees[i], failures[i] = l.gather(step.Commit, step.Folder)
			if main, found := trees[i].Main(); found && (len(mains) == 0 || mains[len(mains)-1].ID != main.ID) {
				mains = append(mains, main)
			}
		}
		_, _ = l.store.Load(mains) // The store remembers them. A failure comes again below.
		for i, step := range batch {
			var s *state
			if failures[i] == nil {
				s, failures[i] = l.stateOf(trees[i], step.Folder, rootName)
			}
			if err := unlessUnavailable(failures[i]); err != nil {
				return err
			}
			visit(step, s)
		}
	}
	return nil
}

func (l *Log) stateOf(files skill.Tree, folder, rootName string) (*state, error) {
	name := source.FolderName(folder, rootName)
	main, found := files.Main()
	if !found {
		return &state{Skill: &skill.Skill{Meta: skill.Meta{Name: name, Hidden: true}, Folder: name}}, nil
	}
	loaded, err := l.store.Load(skill.Tree{main})
	if err != nil {
		return nil, err
	}
	s := l.store.read(name, loaded)
	s.Hidden = s.Hidden || !l.filter.Admits(path.Join(folder, main.Path))
	return &state{s, files}, nil
}
