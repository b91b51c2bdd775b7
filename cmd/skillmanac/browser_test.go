package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const firstResult = ".results li a"

func (b tab) awaitFirst(name string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s === %q", textOf(firstResult), name))
}

func TestASentenceLeadsToADownloadByKeyboardAlone(t *testing.T) {
	t.Parallel()
	out := buildSite(t, sample)
	site, b := openSite(t, out), newTab(t, serveSite(t, out))
	for _, c := range []struct{ from, sentence, id string }{
		{"", "please turn this spreadsheet export into a table for my README", "csv-to-markdown"},
		{"skills/qr-code/files/", "帮我看看这份采购合同有没有风险", "contract-review"},
	} {
		b.open(c.from)
		b.press("/")
		b.insert(c.sentence)
		b.awaitFirst(c.id)
		b.want("document.querySelector('.results li').querySelectorAll('mark').length > 0", "true")
		b.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp + kb.Enter)
		b.await(fmt.Sprintf("%s === %q", textOf("h1"), c.id))
		for presses := 0; b.ask("document.activeElement.matches('.downloads a')") != "true"; presses++ {
			if b.press(kb.Tab); presses > 40 {
				t.Fatal("Tab never reaches the download")
			}
		}
		if got := b.download(func() { b.press(kb.Enter) }); got != site.get(site.skill(c.id).Zip.URL) {
			t.Errorf("the download of %s is not its archive", c.id)
		}
		b.ask("history.back()")
		b.awaitFirst(c.id)
	}
}

func TestTheSearchBoxFiltersAndSaysWhatItKnows(t *testing.T) {
	t.Parallel()
	b := newTab(t, serveSite(t, buildSite(t, sample)))
	b.open("?q=make+a+table+or+a+QR+code&group=Images")
	b.awaitFirst("qr-code")
	b.want("document.querySelectorAll('.results li').length", "1")
	b.do(chromedp.SendKeys("select[name=group]", "D"))
	b.awaitFirst("csv-to-markdown")
	b.await("location.search.includes('group=Documents')")

	b.open("tags/web/?q=markdown+table+summary")
	b.await(textOf(firstResult))
	b.want("document.querySelector('.results').textContent.includes('csv-to-markdown')", "false")

	b.open("changes/")
	b.do(chromedp.KeyEvent("k", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.insert("scan the product barcodes")
	b.await(textOf(".results .why.caution") + "?.includes('barcodes')")
	b.press(kb.Escape)
	b.await("!document.querySelector('.results li')")
	b.insert("zzzyyy qqqxxx")
	b.await(textOf(".results [role=status]") + ".startsWith('No skill matches')")
}

func TestSearchWaitsForAnInputMethodAndDropsSlowReplies(t *testing.T) {
	t.Parallel()
	b := newTab(t, serveSite(t, buildSite(t, sample)))
	b.open("")
	b.press("/")
	b.insert("qr")
	b.awaitFirst("qr-code")
	b.ask("document.activeElement.select()")
	call(b, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "csv", SelectionStart: 3, SelectionEnd: 3})
	b.ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
	b.want(textOf(firstResult), "qr-code")
	b.insert("周报")
	b.awaitFirst("weekly-report")

	// The index is held back until the box is empty again.
	b.open("")
	b.ask(`((real, held) => {
		Object.assign(window, { asked: 0, release: held.resolve, fetch: (...request) => (asked++, held.promise.then(() => real(...request))) });
	})(fetch, Promise.withResolvers())`)
	b.press("/")
	b.insert("qr")
	b.await("asked > 0")
	b.press(kb.Backspace + kb.Backspace)
	b.ask("(release(), import(document.querySelector('script').src.replace('main', 'search/index')).then((m) => m.openIndex('search/index.json').search('qr')))")
	b.want("document.querySelectorAll('.results li').length", "0")
}

func TestAMissingShardGivesAMessageAndNoResults(t *testing.T) {
	t.Parallel()
	out := buildSite(t, sample)
	shards, _ := filepath.Glob(filepath.Join(out, "search", "k*"))
	for _, shard := range shards {
		if err := os.Remove(shard); err != nil {
			t.Fatal(err)
		}
	}
	b := newTab(t, serveSite(t, out))
	b.open("?q=table")
	b.await(textOf(".results [role=status]") + ".includes('could not be loaded')")
	b.want("document.querySelectorAll('.results li').length", "0")
}

func TestTheInstallBoxUsesTheRealAddressAndRemembersTheClient(t *testing.T) {
	t.Parallel()
	b := newTab(t, serveSite(t, buildSite(t, sample, "--base-url", "https://team.github.io/elsewhere")))
	const shown = "[...document.querySelectorAll('.ways pre')].find((pre) => pre.checkVisibility()).textContent"
	b.open("skills/qr-code/")
	b.want(shown, "npx skills add "+b.base+"skills/qr-code/")
	b.do(chromedp.SendKeys(".ways select", "Cu"))
	b.open("skills/merge-notes/")
	b.want(shown, "npx skills add "+b.base+"skills/merge-notes/ -a cursor")
	b.ask("navigator.clipboard.writeText = async (text) => { window.copied = text }")
	b.do(chromedp.Click("[data-way=npx-skills] .copy"))
	b.await("window.copied === " + shown)
	b.do(chromedp.Click("input[value=gemini-cli]"))
	b.open("skills/qr-code/")
	b.want(shown+".includes('gemini skills install ./qr-code-')", "true")
}

func TestTheContentsFollowTheReader(t *testing.T) {
	t.Parallel()
	b := newTab(t, serveSite(t, buildSite(t, sample)))
	b.do(chromedp.EmulateViewport(1440, 300))
	b.open("skills/contract-review/")
	b.ask("document.querySelectorAll('[data-contents] a')[1].click()")
	b.await("document.querySelectorAll('[data-contents] a')[1].ariaCurrent")
}

func TestReadingAndDownloadingNeedNoScripts(t *testing.T) {
	t.Parallel()
	out := buildSite(t, sample)
	site, b := openSite(t, out), newTab(t, serveSite(t, out))
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.open("")
	b.do(chromedp.Click(`.cards a[href="skills/qr-code/"]`), chromedp.Click("input[value=curl]"), chromedp.WaitVisible("[data-way=curl] pre"),
		chromedp.WaitNotPresent(".copy"), chromedp.WaitNotVisible(".search"))
	if got := b.download(func() { b.do(chromedp.Click(".downloads a")) }); got != site.get(site.skill("qr-code").Zip.URL) {
		t.Error("the download is not the archive")
	}
	b.do(chromedp.Click(`.tabs a[href="files/"]`), chromedp.Click(`.tree a[href="scripts/qr.py.html"]`), chromedp.WaitVisible(".source #L10"))
}

func TestAMissingPageSuggestsSkills(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "site")
	b := newTab(t, serveSite(t, out))
	for _, flags := range [][]string{nil, {"--base-url", b.base}} {
		succeed(t, command(t, "", append([]string{"build", sample, "-o", out}, flags...)...))
		b.open("skills/qr-codes/files/gone.html")
		b.awaitFirst("qr-code")
		if href := b.ask("document.querySelector('.brand').href"); !strings.HasSuffix(href, subPath) {
			t.Errorf("with %q the link home is %q", flags, href)
		}
	}
}
