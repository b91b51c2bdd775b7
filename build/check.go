package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// Check returns every diagnostic, those that would stop a build included, and
// the number of skills checked.
func (p *Project) Check(ctx context.Context) (diagnostics []diag.Diagnostic, skills int, err error) {
	s, err := p.Load(ctx)
	if err == nil {
		diagnostics, skills = s.Diagnostics, len(s.Entries)+len(s.LeftOut)
		err = s.tryTheme(ctx)
	}
	if mistakes := AsMistakes(err); mistakes != nil {
		return append(mistakes, diagnostics...), skills, nil
	}
	return diagnostics, skills, err
}

// tryTheme reads the files that the settings name. A template fails only as it
// runs, so with the team's own it renders some pages too, and drops them.
func (s *State) tryTheme(ctx context.Context) error {
	site, err := s.plan()
	if err != nil || s.Settings.Templates == "" {
		return err
	}
	files, err := site.pageFiles(ctx)
	const sampled = 10
	for _, u := range site.skills[:min(len(site.skills), sampled)] {
		more, _, failure := u.make()
		files, err = append(files, more...), cmp.Or(err, failure)
	}
	_, failure := parallel.Map(ctx, len(files), func(i int) (bool, error) {
		_, err := files[i].Render()
		return true, err
	})
	return cmp.Or(err, failure)
}

// Repair is what Fix did to one file.
type Repair struct {
	Path    string // Relative to the catalogue's folder.
	Changes []string
}

// Fix makes the safe repairs to each skill's main file. After an error it still
// returns the ones that it made.
func (p *Project) Fix(ctx context.Context) (repairs []Repair, err error) {
	settings, err := p.Settings()
	if err != nil {
		return nil, err
	} else if err := p.scan(ctx); err != nil {
		return nil, err
	}
	found, err := filterOf(settings).Find(p.disk)
	for _, folder := range found.Folders {
		files, _, err := filterOf(settings).Gather(p.disk, folder)
		main, hasMain := files.Main()
		if p.disk.Describe(files); err != nil {
			return repairs, err
		} else if !hasMain || source.Oversize(folder, files) != nil {
			continue
		}
		changes, err := p.fix(source.FolderName(folder, p.rootName()), main)
		if err != nil {
			return repairs, fmt.Errorf("fix %s: %w", main.Origin, err)
		} else if len(changes) > 0 {
			repairs = append(repairs, Repair{path.Clean(main.Origin), changes})
		}
	}
	return repairs, err
}

func (p *Project) fix(folderName string, main skill.File) (changes []string, err error) {
	// The view's bytes may have git's line ends; a repair keeps those on disk.
	file := filepath.Join(p.dir, filepath.FromSlash(main.Origin))
	if main.Data, err = os.ReadFile(file); err != nil {
		return nil, err
	}
	fixed, changes := lint.Fix(skill.Read(folderName, skill.Tree{main}))
	if fixed == nil {
		return nil, nil
	}
	return changes, replaceFile(file, fixed)
}

// replaceFile gives a file new content in one step, and keeps its mode.
func replaceFile(file string, content []byte) error {
	mode := os.FileMode(0o644)
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode()
	}
	// A file of this name is never published, should a kill leave it behind.
	temporary, err := os.CreateTemp(filepath.Dir(file), ".*"+route.WorkSuffix)
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(content)
	if err := errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), file)
}
