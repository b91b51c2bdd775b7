package history

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/changelog"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/skill"
)

// Stamp is a commit as it may be shown. It is zero for uncommitted changes.
type Stamp struct {
	Commit  string
	Date    time.Time
	Author  string
	Subject string
}

// Revision is a commit that changed a skill, or the changes not yet committed.
type Revision struct {
	Stamp
	Version   string
	ID        string // What the skill was called then, before any clash was settled.
	Folder    string
	MovedFrom string // The folder before, if it differs.
	Added     bool   // The skill was first published here.
	Reviewed  bool   // It is recent enough to have a page of differences.
	Broken    bool   // No agent could load the skill, so its content is not shown.
	NotBumped bool   // The content changed and the version did not.
	Backward  bool   // The version is lower than the one before.
	// PreviousVersion is the version before, if it differs.
	PreviousVersion string
}

// Timeline is a skill's revisions, newest first.
type Timeline struct {
	Revisions []Revision
	// Truncated says that there is an earlier past which a shallow or partial
	// clone or the setting history.since hides.
	Truncated bool
}

// Current is a skill as it is on disk.
type Current struct {
	Folder      string
	Files       skill.Tree // As gathered, with IDs.
	ID, Version string
}

// Teller tells the part of the log that may be published. A nil Teller, for a
// folder with no commits, has nothing to tell.
type Teller struct {
	log      *Log
	rootName string
	limits   config.History
	allowed  []string
	scrubber scrubber
}

// Teller returns the log as the settings bound it. rootName is the folder name
// of a skill at the root. unpublished holds the names to keep out of subjects.
func (l *Log) Teller(settings config.Settings, rootName string, unpublished []string) *Teller {
	if l == nil {
		return nil
	}
	return &Teller{log: l, rootName: rootName, limits: settings.History, allowed: settings.Secrets.Allow, scrubber: newScrubber(unpublished)}
}

// Lineage returns the past of the skill now in folder, or nil if it has none.
func (l *Log) Lineage(folder string) *Lineage {
	if l == nil {
		return nil
	}
	return l.lineages[folder]
}

// Updated returns the date of a skill's latest revision, or zero if none is known.
func (t *Teller) Updated(folder string) time.Time {
	if t == nil || t.log.Lineage(folder) == nil {
		return time.Time{}
	}
	if commit := t.log.commits[t.log.Lineage(folder).Last().Commit]; t.tells(commit) {
		return commit.Date
	}
	return time.Time{}
}

func (t *Teller) tells(commit git.Commit) bool {
	const day = time.DateOnly // The day where it was committed, as pages show it.
	return !commit.Boundary && commit.Date.Format(day) >= t.limits.Since.Format(day)
}

func (t *Teller) stamp(commit git.Commit) Stamp {
	return Stamp{Commit: commit.Hash, Date: commit.Date, Author: WithoutAddresses(clean(commit.Author)), Subject: t.scrubber.subject(commit.Subject)}
}

func unlessUnavailable(err error) error {
	if errors.Is(err, git.ErrUnavailable) {
		return nil
	}
	return err
}

// Key identifies all that a skill's Timeline and Past are made from, but for
// the settings, the unpublished names and the skill's own files.
func (t *Teller) Key(folder string) (string, error) {
	if t == nil {
		return "", nil
	}
	committed, err := t.committedDigest(folder)
	key := []byte(committed + t.log.gapsKey)
	if lineage := t.log.Lineage(folder); lineage != nil {
		for _, step := range lineage.Steps {
			commit := t.log.commits[step.Commit]
			key = fmt.Appendf(key, "%s %t %q", commit.Hash, commit.Boundary, step.Folder)
		}
	}
	return cache.Key(string(key)), err
}

func (t *Teller) committedDigest(folder string) (string, error) {
	files, err := t.log.gather(len(t.log.commits)-1, folder)
	return files.Digest(), unlessUnavailable(err)
}

// Timeline returns a skill's revisions, from its latest steps commits at most.
func (t *Teller) Timeline(current Current, steps int) (Timeline, error) {
	if t == nil {
		return Timeline{}, nil
	}
	var b timelineBuilder
	if lineage := t.log.Lineage(current.Folder); lineage != nil {
		err := t.log.visitStates(lineage.Steps[max(len(lineage.Steps)-steps, 0):], t.rootName, func(step Step, s *state) {
			if commit := t.log.commits[step.Commit]; s == nil || !t.tells(commit) {
				b.Truncated = true
			} else if !s.Hidden {
				b.add(Revision{
					Stamp: t.stamp(commit), Folder: step.Folder, Broken: s.Fault != nil,
					Version: clean(s.Version), ID: skill.ID(clean(s.Name), s.Folder),
				}, s.gathered.Digest())
			}
		})
		if err != nil {
			return Timeline{}, err
		}
	}
	committed, err := t.committedDigest(current.Folder)
	if digest := current.Files.Digest(); digest != committed {
		b.add(Revision{Folder: current.Folder, Version: current.Version, ID: current.ID}, digest)
	}
	slices.Reverse(b.Revisions)
	for i := range b.Revisions[:min(len(b.Revisions), t.limits.Diffs)] {
		b.Revisions[i].Reviewed = true
	}
	return b.Timeline, err
}

// timelineBuilder takes revisions oldest first and relates each to the one before.
type timelineBuilder struct {
	Timeline
	digest string
}

func (b *timelineBuilder) add(r Revision, digest string) {
	if len(b.Revisions) == 0 {
		r.Added = !b.Truncated
	} else {
		previous := b.Revisions[len(b.Revisions)-1]
		if previous.Folder != r.Folder {
			r.MovedFrom = previous.Folder
		} else if digest == b.digest {
			return // The commit changed nothing that is published.
		}
		if previous.Version != r.Version {
			r.PreviousVersion = previous.Version
		}
		order, ordered := changelog.CompareVersions(r.Version, previous.Version)
		r.Backward = ordered && order < 0
		// A move alone leaves the warning as it was.
		r.NotBumped = r.Version != "" && r.Version == previous.Version && (digest != b.digest || previous.NotBumped)
	}
	b.Revisions, b.digest = append(b.Revisions, r), digest
}

// FormerIDs returns the other ids that the skill has had.
func (t Timeline) FormerIDs(id string) []string {
	var ids []string
	for _, r := range t.Revisions {
		if !r.Broken && r.ID != id && !slices.Contains(ids, r.ID) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}
