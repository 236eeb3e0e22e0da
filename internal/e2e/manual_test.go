//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// runPage types each shell command of a page, with small budgets, and returns all that they print.
func (f *folder) runPage(page string, edits ...string) (said string) {
	text, err := os.ReadFile(filepath.Join("..", "..", page))
	if err != nil {
		f.t.Fatal(err)
	}
	f.env = append(f.env, "TUNE_GAMES=60", "TUNE_CHECK_GAMES=12")
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		for line := range strings.Lines(strings.NewReplacer(edits...).Replace(block[1])) {
			said += f.start("sh", "-c", line).ok().stdout()
		}
	}
	return said
}

func TestLongTheManualsCommandsRunAsTyped(t *testing.T) {
	need(t, "g++")
	expect := func(page, said string, f *folder, files ...string) {
		for _, name := range files {
			if !f.has(name) {
				t.Errorf("%s made no %s:\n%s", page, name, said)
			}
		}
		if !strings.Contains(said, "tuned against start: ") {
			t.Errorf("%s led to no verdict:\n%s", page, said)
		}
	}
	f := newFolder(t)
	expect("README.md", f.runPage("README.md"), f, "main.go", "mybot.cpp")
	f = newFolder(t)
	expect("your-bot.md", f.runPage("docs/your-bot.md", "--games 6000", "--games 120"), f, "submit.cpp", "league/league.html")

	// Our own problem stands in for a contest's, and its tools are in C++.
	f = newFolder(t)
	f.copyIn("../../experiments/examples/couriers", ".")
	const tools = "g++ -o gen src/gen.cpp && g++ -o vis src/vis.cpp && seq 0 39 > seeds.txt && ./gen seeds.txt"
	expect("atcoder.md", f.runPage("docs/atcoder.md", "cargo build --release", tools), f, "runs/first/weights.json")
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../experiments/README.md", "../../experiments/examples/README.md") {
		text, _ := os.ReadFile(page)
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(string(text), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			_, err := os.Stat(target)
			content, _ := os.ReadFile(target)
			anchors := strings.NewReplacer(".", "", "'", "", ",", "", " ", "-").Replace(strings.ToLower(string(content)))
			if err != nil || link[2] != "" && !strings.Contains(anchors, "#-"+link[2]+"\n") {
				t.Errorf("%s has the dead link %s", page, link[0])
			}
		}
	}
}
