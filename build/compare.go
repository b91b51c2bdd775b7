package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/changeset"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/review"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// Compare reviews the folder as it is now against the commit at which HEAD and ref parted.
func (p *Project) Compare(ctx context.Context, ref string) (changeset.Changeset, error) {
	if p.repo == nil || p.repo.Head == "" {
		return changeset.Changeset{}, errors.New("diff compares with a commit, and this folder is in no git repository that has one")
	}
	base, err := p.repo.MergeBase(ctx, ref)
	if err != nil {
		return changeset.Changeset{}, err
	}
	after, err := p.loadNow(ctx)
	if err != nil {
		return changeset.Changeset{}, err
	}
	before, err := p.loadAt(ctx, base, after.Settings)
	if err != nil {
		return changeset.Changeset{}, fmt.Errorf("read the skills at %s: %w", ref, err)
	}
	pairs := pairUp(before, after)
	set := changeset.Changeset{Ref: ref, Base: base}
	if set.Skills, err = parallel.Map(ctx, len(pairs), func(i int) (changeset.Skill, error) { return pairs[i].review(before, after) }); err != nil {
		return changeset.Changeset{}, err
	}
	if len(pairs) > 0 && len(after.Cases) > 0 {
		// Today's requests go to both catalogues, even one that expects a new skill.
		set.Routing = trigger.Changed(trigger.Run(after.Cases, before.Searcher(), after.IDOf), after.route(after.Cases))
	}
	return set, nil
}

// loadAt reads a commit by its own settings or, if those are wrong, by today's.
func (p *Project) loadAt(ctx context.Context, commit string, today config.Settings) (*State, error) {
	view, err := p.store.At(ctx, commit)
	if err != nil {
		return nil, err
	}
	var content []byte
	if entries := view.Under(config.File); len(entries) > 0 {
		if content, err = source.Content(view, entries[0]); err != nil {
			return nil, err
		}
	}
	settings, err := p.parseSettings(content)
	if err != nil {
		settings = today
	}
	return p.load(ctx, view, settings, noPast())
}

// pair is one skill before and after. A side on which it does not exist is nil.
type pair struct{ before, after *catalogue.Entry }

// pairUp returns the skills that differ, matched by folder, then through git's
// moves, then by id.
func pairUp(before, after *State) []pair {
	old := map[string]*catalogue.Entry{}
	for _, e := range slices.Concat(before.Entries, before.LeftOut) {
		old[e.Folder] = e
	}
	var pairs []pair
	for _, e := range slices.Concat(after.Entries, after.LeftOut) {
		pairs = append(pairs, pair{after: e})
	}
	for _, formerFolder := range []func(*catalogue.Entry) string{
		func(e *catalogue.Entry) string { return e.Folder },
		func(e *catalogue.Entry) string {
			return after.log.Lineage(e.Folder).LatestFolder(func(folder string) bool { return old[folder] != nil })
		},
		func(e *catalogue.Entry) string { return cmp.Or(before.Find(e.ID), &catalogue.Entry{}).Folder },
	} {
		for i := range pairs {
			if pairs[i].before == nil {
				folder := formerFolder(pairs[i].after)
				pairs[i].before = old[folder]
				delete(old, folder)
			}
		}
	}
	for _, e := range old {
		pairs = append(pairs, pair{before: e})
	}
	pairs = slices.DeleteFunc(pairs, func(p pair) bool {
		return p.before != nil && p.after != nil && p.before.Folder == p.after.Folder && p.before.Gathered.Digest() == p.after.Gathered.Digest()
	})
	slices.SortFunc(pairs, func(a, b pair) int {
		x, y := cmp.Or(a.after, a.before), cmp.Or(b.after, b.before)
		return cmp.Or(cmp.Compare(x.ID, y.ID), cmp.Compare(x.Folder, y.Folder))
	})
	return pairs
}

// review shows no content of a side that has errors, since one may be a secret.
func (p pair) review(before, after *State) (changeset.Skill, error) {
	e := cmp.Or(p.after, p.before)
	change := changeset.Skill{ID: e.ID, Folder: e.Folder, Status: review.Changed}
	switch {
	case p.after == nil:
		change.Status = review.Removed
		return change, nil
	case p.before == nil:
		change.Status = review.Added
	case p.before.Folder != e.Folder:
		change.MovedFrom = p.before.Folder
	}
	if change.HasErrors = after.Find(e.ID) != e; change.HasErrors {
		return change, nil
	}
	var was *skill.Skill
	is, err := after.read(e)
	if change.HadErrors = p.before != nil && before.Find(p.before.ID) != p.before; err == nil && p.before != nil && !change.HadErrors {
		was, err = before.read(p.before)
	}
	if err == nil {
		change.Review = review.Compare(was, is)
	}
	return change, err
}
