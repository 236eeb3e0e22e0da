package e2e

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab is a page in headless Chromium. It notes all that a page of ours must never do.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	url      string
	misdeeds []string
}

func newTab(t *testing.T) *tab {
	browser := need(t, "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(patience),
		chromedp.Flag("disable-smooth-scrolling", true)) // a click would miss what is still sliding
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to run as root with it
	}
	ctx, stopWaiting := context.WithTimeout(context.Background(), 2*patience)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopWaiting() })
	b := &tab{t: t, ctx: ctx}
	if err := chromedp.Listen(ctx, b.hear); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *tab) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		b.misdeeds = append(b.misdeeds, fmt.Sprint("console: ", e.Type))
	case *runtime.EventExceptionThrown:
		b.misdeeds = append(b.misdeeds, fmt.Sprint("exception: ", e.ExceptionDetails.Exception.Description))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			b.misdeeds = append(b.misdeeds, "log: "+e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if e.Request.URL != b.url && !strings.HasPrefix(e.Request.URL, "data:") {
			b.misdeeds = append(b.misdeeds, "request: "+e.Request.URL)
		}
	}
}

// confess returns the misdeeds since it was last called.
func (b *tab) confess() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	all := strings.Join(b.misdeeds, "\n")
	b.misdeeds = nil
	return all
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatalf("%v\n%s", err, b.confess())
	}
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.mu.Lock()
	b.url = "file://" + path
	b.mu.Unlock()
	b.do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate("file://"+path))
}

// eval returns an expression's value as text, once the page has drawn what is pending.
func (b *tab) eval(expression string) string {
	b.t.Helper()
	const afterDrawing = `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => String(%s))`
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf(afterDrawing, expression), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v\n%s", expression, err, b.confess())
	}
	return value
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

func (b *tab) shows(selector, want string) {
	b.t.Helper()
	if got := b.text(selector); !strings.Contains(got, want) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (b *tab) count(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// leave checks what must hold for every page.
func (b *tab) leave() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(320, 740))
	if width := b.eval("document.documentElement.scrollWidth"); width != "320" {
		b.t.Errorf("%s is %s wide on a phone of 320", b.url, width)
	}
	if b.count("img") != "0" {
		b.t.Errorf("%s has turned text into an element", b.url)
	}
	if misdeeds := b.confess(); misdeeds != "" {
		b.t.Errorf("%s:\n%s", b.url, misdeeds)
	}
}
