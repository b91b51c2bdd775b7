package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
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

	mu       sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// Blobs returns a reader of the repository's blobs. The caller closes it.
func (r *Repository) Blobs(ctx context.Context) *Blobs {
	return &Blobs{
		start:  func() *exec.Cmd { return r.command(ctx, "cat-file", "--batch") },
		absent: sync.OnceValues(func() (map[string]bool, error) { return r.absentObjects(ctx) }),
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
	return absent, err
}

// Read returns the content of each blob, or nil for one that is missing or
// would pass the limit on each or on all. Asking for many at once saves a round trip for each.
func (b *Blobs) Read(ids []string, eachLimit, totalLimit int64) ([][]byte, error) {
	absent, err := b.absent()
	contents, request := make([][]byte, len(ids)), []byte{}
	for _, id := range ids {
		if !absent[id] {
			request = append(append(request, id...), '\n')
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
	for i, id := range ids {
		if absent[id] {
			continue
		} else if contents[i], err = b.reply(min(eachLimit, totalLimit)); err != nil {
			b.stop()
			return nil, fmt.Errorf("read blob %s with git cat-file: %w", id, err)
		}
		totalLimit -= int64(len(contents[i]))
	}
	return contents, nil
}

func (b *Blobs) open() error {
	if b.process != nil {
		return nil
	}
	process := b.start()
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

func (b *Blobs) reply(limit int64) ([]byte, error) {
	header, err := b.replies.ReadString('\n')
	fields := strings.Fields(header) // Hash, type and size; or the name asked for and "missing".
	if err != nil || len(fields) != 3 || fields[2] == "missing" {
		return nil, err
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return nil, err
	}
	if size > limit {
		_, err := io.CopyN(io.Discard, b.replies, size+1)
		return nil, err
	}
	content := make([]byte, size+1) // A newline follows the content.
	_, err = io.ReadFull(b.replies, content)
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
		_ = b.process.Process.Kill()
		_ = b.process.Wait()
		b.process = nil
	}
}
