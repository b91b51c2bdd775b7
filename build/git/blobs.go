package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// ErrUnavailable is a blob that a partial clone lacks, or one past the size asked for.
var ErrUnavailable = errors.New("the content is not available")

// Blobs reads file contents from one `git cat-file`, started on first use. It
// is safe for concurrent use.
type Blobs struct {
	start func() *exec.Cmd
	// absent lists what a partial clone lacks. Asked for one of those and
	// forbidden to fetch it, git would exit.
	absent func() (map[string]bool, error)
	large  *largeFiles

	mu        sync.Mutex
	process   *exec.Cmd
	requests  io.WriteCloser
	replies   *bufio.Reader
	complaint bytes.Buffer // Complete only once the process has ended.
}

// Blobs returns a reader of the repository's blobs. The caller closes it.
func (r *Repository) Blobs(ctx context.Context) *Blobs {
	return &Blobs{
		start:  func() *exec.Cmd { return r.command(ctx, "cat-file", "--batch") },
		absent: sync.OnceValues(func() (map[string]bool, error) { return r.absentObjects(ctx) }),
		large:  r.largeFiles(),
	}
}

func (r *Repository) absentObjects(ctx context.Context) (map[string]bool, error) {
	if !r.Partial || r.Head == "" {
		return nil, nil
	}
	out, err := r.run(ctx, nil, "rev-list", "--objects", "--quiet", "--missing=print", r.Head, "--")
	absent := map[string]bool{}
	for id := range strings.FieldsSeq(string(out)) {
		absent[strings.TrimPrefix(id, "?")] = true
	}
	if err != nil || r.Prefix == "" {
		return absent, err
	}
	// A sparse checkout lacks files around the folder, which are asked for by name.
	files, err := r.listTree(ctx, "--full-tree", r.Head)
	for _, file := range files {
		absent[r.Head+":"+file.Path] = absent[file.ID]
	}
	return absent, err
}

// Read returns the content of each blob, or nil for one that is missing or
// would pass the limit on each or on all. Asking for many at once saves a round trip for each.
func (b *Blobs) Read(ids []string, eachLimit, totalLimit int64) ([][]byte, error) {
	absent, err := b.absent()
	contents, request := make([][]byte, len(ids)), []byte{}
	var asked []int
	for i, id := range ids {
		if object, isLarge := b.large.find(id); !isLarge && !absent[id] {
			request, asked = append(append(request, id...), '\n'), append(asked, i)
		} else if isLarge && object.size <= min(eachLimit, totalLimit) {
			contents[i], totalLimit = object.read(), totalLimit-object.size
		}
	}
	if err != nil || len(request) == 0 {
		return contents, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.open(); err != nil {
		return nil, fmt.Errorf("start git cat-file: %w", err)
	}
	// Git answers while it reads, so writing must not hold up our reading. A
	// failed write shows as a failed read.
	go func(requests io.Writer) { _, _ = requests.Write(request) }(b.requests)
	for _, i := range asked {
		if contents[i], err = reply(b.replies, min(eachLimit, totalLimit)); err != nil {
			b.stop()
			return nil, fmt.Errorf("read blob %s with git cat-file: %s (%w)", ids[i], bytes.TrimSpace(b.complaint.Bytes()), err)
		}
		totalLimit -= int64(len(contents[i]))
	}
	return contents, nil
}

// Inventory differs between two states of a clone that can read different blobs.
func (b *Blobs) Inventory() (string, error) {
	absent, err := b.absent()
	return fmt.Sprint(len(absent), slices.Sorted(maps.Keys(b.large.byPointer()))), err
}

func (b *Blobs) open() error {
	if b.process != nil {
		return nil
	}
	process := b.start()
	b.complaint.Reset()
	process.Stderr = &b.complaint
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	b.process, b.requests, b.replies = process, requests, bufio.NewReaderSize(replies, 64<<10)
	return nil
}

// reply reads one answer of `git cat-file --batch`.
func reply(replies *bufio.Reader, limit int64) ([]byte, error) {
	header, err := replies.ReadString('\n')
	fields := strings.Fields(header) // Hash, type and size; or the name asked for and "missing".
	if err != nil || len(fields) != 3 || fields[2] == "missing" {
		return nil, err
	}
	unsigned, err := strconv.ParseUint(fields[2], 10, 62)
	if err != nil {
		return nil, err
	}
	size := int64(unsigned)
	if size > limit {
		_, err := io.CopyN(io.Discard, replies, size+1)
		return nil, err
	}
	content := make([]byte, size+1) // A newline follows the content.
	_, err = io.ReadFull(replies, content)
	return content[:size:size], err
}

// Close ends the git process, if one was started.
func (b *Blobs) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop()
}

func (b *Blobs) stop() {
	if b.process != nil {
		// The process only reads, so how it ends does not matter.
		// Where git is a launcher, as on Windows, only the end of its input reaches the real one.
		_ = b.requests.Close()
		_ = b.process.Process.Kill()
		_ = b.process.Wait()
		b.process = nil
	}
}
