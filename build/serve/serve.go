// Package serve previews a catalogue. It gives out only the files of the site,
// only to a browser on this machine, and writes nothing.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/route"
)

// Report is the outcome of loading the catalogue. One of Preview and Err is nil.
type Report struct {
	Preview *build.Preview
	Err     error
}

// edition is the site from one change on disk to the next.
type edition struct {
	id       string
	ready    chan struct{} // Closed once Report is set.
	outdated chan struct{} // Closed when there is a newer edition.
	Report
}

type server struct {
	project *build.Project
	tell    func(Report)
	current atomic.Pointer[edition]
}

// Run serves a project until ctx ends, and calls tell after each load.
func Run(ctx context.Context, listener net.Listener, project *build.Project, tell func(Report)) error {
	s := &server{project: project, tell: tell}
	watcher, err := newWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	first := s.announce()
	web := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	defer web.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(web.Serve(listener)) }()

	// Watching starts before the first load, so that no save falls between the two.
	if _, err = watcher.watch(project.Folders(ctx)); err == nil {
		s.publish(first, s.load(ctx))
		err = s.follow(ctx, watcher)
	}
	if cause := context.Cause(ctx); err == nil && !errors.Is(cause, context.Canceled) {
		return cause
	}
	return err
}

// follow loads the catalogue again after each change.
func (s *server) follow(ctx context.Context, watcher *watcher) error {
	for {
		changed, err := watcher.next(ctx, s.project.Folders(ctx))
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Being told to stop is no failure.
		} else if err != nil {
			return err
		}
		// Browsers are told first, so that they get ready while the load runs. A
		// file that is new may be ignored by git, which only the load can tell.
		if s.current.Load().Err != nil || s.project.Concerns(changed) {
			s.publish(s.announce(), s.load(ctx))
		} else if report := s.load(ctx); report.Err != nil || s.project.Concerns(changed) {
			s.publish(s.announce(), report)
		}
	}
}

func (s *server) load(ctx context.Context) Report {
	preview, err := s.project.Preview(ctx)
	return Report{preview, err}
}

// announce starts an edition. Requests wait for it from now on.
func (s *server) announce() *edition {
	// The id also differs between runs, so an open page reloads after a restart.
	next := &edition{id: strconv.FormatInt(time.Now().UnixNano(), 36), ready: make(chan struct{}), outdated: make(chan struct{})}
	if last := s.current.Swap(next); last != nil {
		close(last.outdated)
	}
	return next
}

func (s *server) publish(e *edition, report Report) {
	e.Report = report
	close(e.ready)
	if !errors.Is(report.Err, context.Canceled) {
		s.tell(report)
	}
}

// isLocal guards against a web page that has pointed its own name at this machine.
func isLocal(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return name == "localhost" || name == "127.0.0.1" || name == "::1"
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	switch name := strings.TrimPrefix(r.URL.Path, "/"); {
	case !isLocal(r.Host):
		http.Error(w, "This preview answers only to localhost and 127.0.0.1.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "This preview can only be read.", http.StatusMethodNotAllowed)
	case name == ownPrefix+"events":
		s.waitForChange(w, r)
	case strings.HasPrefix(name, ownPrefix):
		http.ServeFileFS(w, r, ownFiles, strings.TrimPrefix(name, ownPrefix))
	default:
		e := s.current.Load()
		select {
		case <-e.ready:
			e.serve(w, r, name)
		case <-r.Context().Done():
		}
	}
}

// waitForChange sends one event, once the page's edition is no longer current.
func (s *server) waitForChange(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, "retry: 500\n\n")
	_ = http.NewResponseController(w).Flush()
	if e := s.current.Load(); e.id == r.URL.Query().Get("edition") {
		select {
		case <-e.outdated:
		case <-r.Context().Done():
			return
		}
	}
	fmt.Fprint(w, "data: reload\n\n")
}

func (e *edition) serve(w http.ResponseWriter, r *http.Request, name string) {
	if e.Err != nil {
		e.fail(w, http.StatusInternalServerError, e.Err)
		return
	}
	status := http.StatusOK
	file, found, err := e.Preview.File(name)
	if err == nil && !found {
		if _, isFolder, _ := e.Preview.File(name + "/"); isFolder {
			http.Redirect(w, r, (&url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
			return
		} else if errs := e.Preview.ErrorsAt(name); errs != nil {
			e.fail(w, http.StatusNotFound, errs)
			return
		}
		status = http.StatusNotFound
		file, _, err = e.Preview.File(route.NotFound)
	}
	var content []byte
	if err == nil {
		content, err = file.Render()
	}
	if err != nil {
		e.fail(w, http.StatusInternalServerError, err)
		return
	}
	// A type is always given, since a guess could make an author's file a page.
	extension := path.Ext(route.OnDisk(file.Path))
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(extension), "application/octet-stream"))
	w.WriteHeader(status)
	if _, _ = w.Write(content); extension == ".html" {
		e.writeOverlay(w, "overlay", e.Preview.DiagnosticsAt(name))
	}
}
