package history

import (
	"cmp"
	"slices"

	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/review"
	"github.com/skillmanac/skillmanac/build/secrets"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// Withheld says why a revision's content is not shown, or is "".
type Withheld string

// The reasons for withholding.
const (
	HoldsSecret Withheld = "secret"
	Unloadable  Withheld = "unloadable"  // No agent could load the skill.
	Unavailable Withheld = "unavailable" // Git lacks a file, or the files are past a limit.
)

// Entry is a revision with what can be shown of its content.
type Entry struct {
	Revision
	Withheld Withheld
	// Review is nil if the revision is withheld or not Reviewed. It compares the
	// revision with Base, the nearest earlier commit that can be shown; with no
	// Base it lists the files as new.
	Review *review.Review
	Base   string
}

// Release is the last revision that carried a version.
type Release struct {
	Stamp
	Version string // "" for a skill without versions.
	Label   string // Its name in a URL: the version, or else the start of the commit.
	Skill   *skill.Skill
}

// Past is a timeline with its content.
type Past struct {
	Entries   []Entry   // Newest first.
	Releases  []Release // Newest first.
	Truncated bool
}

// Past reads the old content that a skill's pages and archives need. current is
// the skill on disk, which must be free of secrets.
func (t *Teller) Past(timeline Timeline, folder string, current *skill.Skill) (Past, error) {
	r := pastReader{
		Teller: t, folder: folder, revisions: timeline.Revisions, current: current,
		states: map[int]opened{}, files: map[string]oldFile{}, budget: skill.MaxBytes,
	}
	for _, f := range current.Files {
		r.files[f.ID] = oldFile{data: f.Data}
	}
	past := Past{Truncated: timeline.Truncated}
	released := map[string]bool{}
	for i, revision := range timeline.Revisions {
		label := cmp.Or(revision.Version, revision.Commit[:min(len(revision.Commit), 12)])
		isRelease := revision.Commit != "" && !revision.Broken && !released[label] &&
			len(released) < t.limits.Releases && (revision.Version != "" || current.Version == "")
		entry := Entry{Revision: revision}
		if isRelease || revision.Reviewed {
			entry.Withheld = r.open(i).withheld
		}
		if isRelease {
			if released[label] = true; entry.Withheld == "" {
				past.Releases = append(past.Releases, Release{revision.Stamp, revision.Version, label, r.open(i).skill})
			}
		}
		if revision.Reviewed && entry.Withheld == "" {
			entry.Review, entry.Base = r.review(i)
		}
		past.Entries = append(past.Entries, entry)
	}
	return past, r.err
}

// pastReader opens revisions, reading and scanning each file once.
type pastReader struct {
	*Teller
	folder    string
	revisions []Revision
	current   *skill.Skill
	states    map[int]opened
	files     map[string]oldFile // By ID.
	budget    int64              // The old content that may still be read.
	err       error              // The first failure of git.
}

type opened struct {
	skill    *skill.Skill
	withheld Withheld
}

type oldFile struct {
	data   []byte
	secret bool
}

func (r *pastReader) review(i int) (*review.Review, string) {
	var before *skill.Skill
	var base string
	for older := i + 1; older < len(r.revisions) && before == nil; older++ {
		if before = r.open(older).skill; before != nil {
			base = r.revisions[older].Commit
		}
	}
	return new(review.Compare(before, r.open(i).skill)), base
}

func (r *pastReader) open(i int) opened {
	state, known := r.states[i]
	if !known {
		state = r.read(r.revisions[i])
		r.states[i] = state
	}
	return state
}

func (r *pastReader) read(revision Revision) opened {
	if revision.Commit == "" {
		return opened{skill: r.current}
	} else if revision.Broken {
		return opened{withheld: Unloadable}
	}
	steps := r.log.Lineage(r.folder).Steps
	step := steps[slices.IndexFunc(steps, func(step Step) bool { return r.log.commits[step.Commit].Hash == revision.Commit })]
	files, err := r.log.gather(step.Commit, step.Folder)
	if r.budget < 0 || len(files) > skill.MaxFiles {
		return opened{withheld: Unavailable}
	}
	for i := range files {
		files[i].Data = r.files[files[i].ID].data
	}
	if err == nil {
		files, err = r.log.store.Load(files)
	}
	if r.err = cmp.Or(r.err, unlessUnavailable(err)); err != nil || source.Oversize(step.Folder, files) != nil {
		return opened{withheld: Unavailable}
	}
	for _, f := range files {
		if _, known := r.files[f.ID]; !known && git.IsPointer(f.Data) {
			return opened{withheld: Unavailable} // An archive of the pointer is not the one that was published.
		} else if !known {
			r.files[f.ID], r.budget = oldFile{f.Data, HasSecret(f, r.allowed)}, r.budget-f.Size
		}
		if f.Escapes() {
			return opened{withheld: Unloadable}
		} else if r.files[f.ID].secret || clean(f.Path) != f.Path {
			return opened{withheld: HoldsSecret}
		}
	}
	return opened{skill: r.log.store.read(source.FolderName(step.Folder, r.rootName), files)}
}

// HasSecret reports whether a file holds a secret whose fingerprint is not allowed.
func HasSecret(f skill.File, allowed []string) bool {
	return slices.ContainsFunc(secrets.Scan(f.Data), func(found secrets.Finding) bool { return !slices.Contains(allowed, found.Fingerprint) })
}
