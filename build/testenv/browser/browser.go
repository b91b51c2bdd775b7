// Package browser starts a headless Chromium for a test. It stands apart from
// testenv so that only the tests that need a browser link its driver.
package browser

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/skillmanac/skillmanac/build/testenv"
)

// patience ends a test that waits for something that never comes.
const patience = 3 * time.Minute

// Start returns the context of a blank tab in a new browser with an empty
// profile, for use with chromedp. The browser ends with the test. Without one,
// the test is skipped on a laptop and fails in CI.
func Start(t testing.TB) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Tool(t, program())),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// Chromium cannot start its sandbox as root.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return ctx
}

// program returns the name under which the browser is installed.
func program() string {
	for _, name := range []string{"chromium-browser", "google-chrome"} {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	return "chromium"
}
