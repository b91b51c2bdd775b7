package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/skillmanac/skillmanac/build/testenv/browser"
)

// tab is a visitor's browser. Its test fails if a page throws, breaks its
// Content-Security-Policy, or asks for anything outside the site.
type tab struct {
	t    *testing.T
	ctx  context.Context
	base string
}

func newTab(t *testing.T, base string) tab {
	b := tab{t, browser.Start(t), base}
	var mu sync.Mutex
	var faults []string
	err := chromedp.Listen(b.ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if address := e.Request.URL; !strings.HasPrefix(address, base) && !strings.HasPrefix(address, "data:") && !strings.HasSuffix(address, "/favicon.ico") {
				faults = append(faults, "a request for "+address)
			}
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if e.Entry.Source == log.EntrySourceSecurity {
				faults = append(faults, e.Entry.Text)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Errorf("the browser saw: %s", fault)
		}
	})
	return b
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func call[P, R any](b tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) open(path string) { b.t.Helper(); b.do(chromedp.Navigate(b.base + path)) }

func (b tab) press(keys string) { b.t.Helper(); b.do(chromedp.KeyEvent(keys)) }

func (b tab) insert(text string) {
	b.t.Helper()
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// ask returns the value of a script's expression as text.
func (b tab) ask(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

func (b tab) want(expression, want string) {
	b.t.Helper()
	if got := b.ask(expression); got != want {
		b.t.Errorf("%s = %q, want %q", expression, got, want)
	}
}

// await waits until an expression is true, on this page or one that replaces it.
func (b tab) await(expression string) {
	b.t.Helper()
	for {
		_, err := chromedp.Run(b.ctx, chromedp.Poll[bool]("document.readyState === 'complete' && Boolean("+expression+")"))
		if err == nil {
			return
		} else if errors.Is(err, chromedp.ErrPollingTimeout) || b.ctx.Err() != nil {
			b.t.Fatalf("%s never held at %s: %v", expression, b.ask("location.href"), err)
		}
	}
}

// textOf is the expression for the text of the first element that matches.
func textOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent", selector)
}

// download returns the content of the file that an action makes the browser save.
func (b tab) download(action func()) string {
	b.t.Helper()
	dir := b.t.TempDir()
	call(b, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allowAndName", DownloadPath: dir, EventsEnabled: new(true)})
	events := chromedp.Events(b.ctx, cdpbrowser.DownloadProgress)
	action()
	for progress, err := range events {
		if err != nil || progress.State == "canceled" {
			b.t.Fatalf("the download ended as %q: %v", progress.State, err)
		} else if progress.State == "completed" {
			content, err := os.ReadFile(filepath.Join(dir, progress.GUID))
			if err != nil {
				b.t.Fatal(err)
			}
			return string(content)
		}
	}
	b.t.Fatal("nothing was downloaded")
	return ""
}
