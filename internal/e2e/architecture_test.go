package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// diagram reads which packages each may import: those that its arrows lead to, at any distance.
func diagram(t *testing.T) map[string][]string {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	below := map[string][]string{}
	lines := regexp.MustCompile(`(?m)^(\w+) +-> (.*)$`).FindAllStringSubmatch(string(page), -1)
	for _, line := range slices.Backward(lines) { // arrows point down the page
		for _, name := range strings.Fields(strings.ReplaceAll(line[2], ",", " ")) {
			below[line[1]] = slices.Concat(below[line[1]], []string{name}, below[name])
		}
	}
	return below
}

func goList(t *testing.T, args ...string) string {
	return (&folder{t: t, dir: "../.."}).start(need(t, "go"), append([]string{"list"}, args...)...).ok().stdout()
}

func TestImportsFollowTheDiagram(t *testing.T) {
	below := diagram(t)
	// A package goes by the name of its outermost folder.
	box := func(path string) string {
		return strings.Split(strings.TrimPrefix(strings.TrimPrefix(path, "bottune/"), "internal/"), "/")[0]
	}
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		for _, path := range paths[1:] {
			if from, to := box(paths[0]), box(path); strings.HasPrefix(path, "bottune/") && from != "experiments" && from != to && !slices.Contains(below[from], to) {
				t.Errorf("%s imports %s, against the diagram in docs/architecture.md", paths[0], path)
			}
		}
	}
}

func TestTheTunerImportsNoCommandNetworkOrProcessCode(t *testing.T) {
	if found := regexp.MustCompile(`viper|cobra|nats|internal/process|os/exec|net/http`).FindString(goList(t, "-deps", "./tuner")); found != "" {
		t.Errorf("package tuner depends on %s", found)
	}
}

func TestTheInProcessExampleRunsInAnotherModule(t *testing.T) {
	f := newFolder(t)
	f.copyIn("../../experiments/examples/in-process", ".")
	f.write("go.mod", "module elsewhere\n\ngo 1.26.0\n")
	f.write("go.work", "go 1.26.0\n\nuse .\nuse \""+strings.TrimSpace(goList(t, "-m", "-f", "{{.Dir}}"))+"\"\n")
	if said := f.runLine("go run .").stdout(); !strings.HasPrefix(said, "better: ") {
		t.Errorf("it says %s", said)
	}
}
