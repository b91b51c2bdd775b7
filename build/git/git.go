// Package git is the only place that runs git. Its commands only read, start no
// program that a repository names, never use the network, and give the same
// answers whatever the user's settings are.
package git

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Repository is a work tree, seen from one of its folders. Every path that it
// takes or returns is relative to that folder.
type Repository struct {
	Dir     string
	Prefix  string // Dir within the work tree: "" or ending in "/".
	GitDir  string
	Head    string // "" before the first commit.
	Branch  string // "" when HEAD is detached.
	Remote  string // The URL of origin. It may hold credentials.
	Shallow bool
	Partial bool // It was cloned with a filter, and may lack old files.
	// FileMode is false where the file system's execute bits mean nothing.
	FileMode  bool
	sha256    bool
	commonDir string // What all of the repository's work trees share.
}

// Open returns the repository that holds dir, or nil if there is none or if it
// ignores dir as a whole. A repository that git refuses to read is an error:
// treating it as a plain folder would publish its ignored files.
func Open(ctx context.Context, dir string) (*Repository, error) {
	if !underDotGit(dir) {
		return nil, nil
	}
	r := &Repository{Dir: dir, FileMode: true}
	out, err := r.run(ctx, nil, "rev-parse", "--is-shallow-repository", "--show-object-format",
		"--path-format=absolute", "--git-dir", "--git-common-dir", "--show-prefix")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s is in a git repository, and only git can say which of its files are ignored: install git", dir)
	case err != nil && strings.Contains(err.Error(), "not a git repository (or any"):
		return nil, nil
	case err != nil:
		return nil, err
	}
	lines := strings.SplitN(strings.TrimSuffix(string(out), "\n"), "\n", 5)
	if len(lines) != 5 || !filepath.IsAbs(lines[2]) { // An older git repeats the flag that it does not know.
		return nil, fmt.Errorf("git rev-parse: unexpected answer %q; skillmanac needs git 2.31 or later", out)
	}
	r.Shallow, r.sha256, r.GitDir, r.commonDir, r.Prefix = lines[0] == "true", lines[1] == "sha256", lines[2], lines[3], lines[4]
	if r.Prefix != "" {
		if ignored, err := r.ask(ctx, "check-ignore", "."); err != nil || ignored != "" {
			return nil, err
		}
	}
	var settings string
	for answer, question := range map[*string][]string{
		&r.Head:   {"rev-parse", "--quiet", "--verify", "HEAD^{commit}"},
		&r.Branch: {"symbolic-ref", "--quiet", "HEAD"},
		&settings: {"config", "--local", "--type=bool-or-str", "--get-regexp", `^(remote\.origin\.url|remote\..*\.promisor|core\.filemode)$`},
	} {
		if *answer, err = r.ask(ctx, question...); err != nil {
			return nil, err
		}
	}
	r.Branch = strings.TrimPrefix(r.Branch, "refs/heads/")
	for line := range strings.SplitSeq(settings, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "remote.origin.url":
			r.Remote = cmp.Or(r.Remote, value) // The first is the one that git fetches from.
		case "core.filemode":
			r.FileMode = value != "false"
		default:
			r.Partial = r.Partial || value == "true"
		}
	}
	return r, nil
}

func underDotGit(dir string) bool {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return true
	}
	return filepath.Dir(dir) != dir && underDotGit(filepath.Dir(dir))
}

// BlobID returns the hash that git gives content. A nil Repository hashes as
// a new one would.
func (r *Repository) BlobID(content []byte) string {
	hash := sha1.New()
	if r != nil && r.sha256 {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil))
}

// FirstCommit returns the oldest commit on the first-parent line, which is the
// same in every full clone.
func (r *Repository) FirstCommit(ctx context.Context) (string, error) {
	return r.ask(ctx, "rev-list", "--first-parent", "--max-parents=0", r.Head, "--")
}

// MergeBase returns the commit at which HEAD and ref parted.
func (r *Repository) MergeBase(ctx context.Context, ref string) (string, error) {
	commit, err := r.ask(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil || commit == "" {
		return "", fmt.Errorf("git knows no branch, tag or commit %q; in CI, check out with fetch-depth: 0 and name origin/<branch>", ref)
	}
	base, err := r.ask(ctx, "merge-base", commit, "HEAD")
	if err == nil && base == "" {
		err = fmt.Errorf("%q and HEAD share no commit; in CI, check out with fetch-depth: 0", ref)
	}
	return base, err
}

// redirectingVariables point git elsewhere or change how it reads paths. Git
// sets some of them for hooks, from which people run skillmanac.
var redirectingVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_FLUSH",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// killPatience bounds the wait for a process that outlives a launcher of git that was killed.
const killPatience = 10 * time.Second

func (r *Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	guards := []string{"-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit", "--no-replace-objects"}
	cmd := exec.CommandContext(ctx, "git", append(guards, args...)...)
	cmd.Dir, cmd.WaitDelay = r.Dir, killPatience
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(redirectingVariables, name)
	}), "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	return cmd
}

func (r *Repository) run(ctx context.Context, stdin []byte, args ...string) ([]byte, error) {
	cmd := r.command(ctx, args...)
	cmd.Stdin = bytes.NewReader(stdin)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return out, fmt.Errorf("git failed in %s: %s (%w)", r.Dir, bytes.TrimSpace(exit.Stderr), err)
	}
	return out, err
}

// ask runs a command that exits with 1 when the answer is "none".
func (r *Repository) ask(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, nil, args...)
	return strings.TrimSpace(string(out)), unlessNone(err)
}

func unlessNone(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil
	}
	return err
}
