package history

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// How much is remembered. It needs to last only while one skill's past is read.
const (
	recentBlobBytes  = 16 << 20
	recentSkillBytes = 8 << 20
)

// Store reads the content of old files. It is safe for concurrent use.
type Store struct {
	repo   *git.Repository
	blobs  *git.Blobs
	recent *cache.Recent[[]byte]
	skills *cache.Recent[*skill.Skill] // With only their main file.
}

// NewStore returns a Store that the caller closes.
func NewStore(ctx context.Context, repo *git.Repository) *Store {
	return &Store{
		repo: repo, blobs: repo.Blobs(ctx), recent: cache.NewRecent(recentBlobBytes, func(data []byte) int { return len(data) }),
		skills: cache.NewRecent(recentSkillBytes, func(s *skill.Skill) int { return 2 * len(s.Text) }),
	}
}

// read is skill.Read, for the many revisions that are read twice or that share their SKILL.md.
func (s *Store) read(folder string, files skill.Tree) *skill.Skill {
	main, _ := files.Main()
	if main.Path != skill.MainFile { // Reading such a skill changes its files.
		return skill.Read(folder, files)
	}
	read := *s.skills.Get(main.ID+folder, func() *skill.Skill { return skill.Read(folder, skill.Tree{main}) })
	read.Files = files
	return &read
}

// Close releases the git process.
func (s *Store) Close() { s.blobs.Close() }

// Load returns files with their Data and Size. It fails with git.ErrUnavailable
// if git lacks one of them or they are past the limits on a skill.
func (s *Store) Load(files skill.Tree) (skill.Tree, error) {
	loaded := slices.Clone(files)
	var wanted []*skill.File
	var ids []string
	for i := range loaded {
		f := &loaded[i]
		if f.Data == nil {
			if f.Data, _ = s.recent.Find(f.ID); f.Data == nil {
				wanted, ids = append(wanted, f), append(ids, f.ID)
			}
		}
		f.Size = int64(len(f.Data))
	}
	// What is in memory counts too, so that the answer does not depend on what was read before.
	room := skill.MaxBytes - loaded.Size()
	if room < 0 {
		return nil, git.ErrUnavailable
	}
	contents, err := s.blobs.Read(ids, skill.MaxFileBytes, room)
	if err != nil {
		return nil, err
	}
	for i, f := range wanted {
		if contents[i] == nil {
			return nil, fmt.Errorf("read %s from git: %w", f.Origin, git.ErrUnavailable)
		}
		f.Data, f.Size = contents[i], int64(len(contents[i]))
		s.recent.Put(f.ID, f.Data)
	}
	return loaded, nil
}

// Describe gives a file that is kept in Git LFS the ID of its content, as it has
// on disk. Git's listings give every other ID, and no size.
func (s *Store) Describe(files skill.Tree) (identified bool) {
	for i := range files {
		files[i].ID = s.blobs.ContentID(files[i].ID, skill.MaxFileBytes)
	}
	return true
}

// Committed returns what HEAD holds at a path from the repository's root, or nil
// if it holds nothing there. A folder's content is not nil.
func (s *Store) Committed(name string) ([]byte, error) {
	if s.repo.Head == "" || strings.ContainsAny(name, "\r\n\x00") || strings.HasPrefix(name+"/", "../") {
		return nil, nil
	} else if name == source.Root {
		name = ""
	}
	contents, err := s.blobs.Read([]string{s.repo.Head + ":" + name}, skill.MaxFileBytes, skill.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	return contents[0], nil
}

// At returns the catalogue's folder at any commit, on the first-parent line or not.
func (s *Store) At(ctx context.Context, commit string) (source.View, error) {
	entries, err := s.repo.Tree(ctx, commit)
	if err != nil {
		return nil, err
	}
	entries = withoutSites([]git.Commit{{Changes: entries}}, markerID(s.repo))[0].Changes
	return struct {
		source.Listing
		*Store
	}{entries, s}, nil
}
