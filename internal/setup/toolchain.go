package setup

import (
	"cmp"
	"html"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bottune/internal/document"
	"bottune/internal/source"
	"bottune/internal/store"
)

var javaMain = regexp.MustCompile(`(?s)(?:^|\n)(?:(?:public|final) )*class (\w+)|void main\(`)

// followToolchain replaces the commands for a lone file by those that the project's files call for.
func (p *Project) followToolchain() {
	switch p.Language.key {
	case "cpp":
		for _, path := range reach(p.Source)[1:] {
			if filepath.Ext(path) == filepath.Ext(p.Source) && !slices.Contains(source.Includes(p.Source, []string{"."}), path) {
				p.Build = append(p.Build, filepath.ToSlash(path))
			}
		}
	case "rust":
		if manifest, err := document.Read("Cargo.toml"); err == nil && manifest.Get("package") != nil {
			if name := manifest.Get("package").Get("name"); name != nil {
				binary := name.Text
				if filepath.Base(filepath.Dir(p.Source)) == "bin" {
					binary = stem(p.Source)
				}
				for _, bin := range cmp.Or(manifest.Get("bin"), new(document.Node)).Children { // as cargo-compete names it
					if path := bin.Get("path"); path != nil && bin.Get("name") != nil && filepath.Clean(path.Text) == filepath.Clean(p.Source) {
						binary = bin.Get("name").Text
					}
				}
				p.Build, p.Run = []string{"cargo", "build", "--release", "--bin", binary}, []string{program("target/release/" + binary)}
			}
		}
	case "go":
		if store.Exists("go.mod") {
			p.Build[len(p.Build)-1] = "./" + filepath.ToSlash(filepath.Dir(p.Source))
		}
	case "csharp":
		p.followDotnet()
	case "java":
		// Contest sites fix the class's name, so it is often not the file's.
		for _, match := range javaMain.FindAllStringSubmatch(p.text, -1) {
			if match[1] == "" {
				break
			}
			p.Run[len(p.Run)-1] = match[1]
		}
	case "javascript":
		if p.Game != "" || strings.Contains(p.text, "readline()") {
			p.Run = slices.Insert(p.Run, 1, "-r", "./readline.cjs")
			p.addFile("readline.cjs", asset("extras/readline.cjs"))
		}
	}
}

// followDotnet leaves Mono, which knows only C# 7, to a machine that has nothing newer.
func (p *Project) followDotnet() {
	projects := glob("*.csproj")
	if len(projects) != 1 {
		if !installed("dotnet") && installed("mcs") {
			return
		}
		projects = []string{stem(p.Source) + ".csproj"}
		p.addFile(projects[0], strings.Replace(asset("extras/csproj.xml"), "SOURCE", html.EscapeString(p.Source), 1))
	}
	p.Build = []string{"dotnet", "build", projects[0], "-c", "Release", "-o", "{bot}", "--disable-build-servers"}
	p.Run = []string{"dotnet", "{bot}/" + stem(projects[0]) + ".dll"}
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// reach returns a source, all that it takes in, and the file that goes with each header.
func reach(main string) []string {
	paths := []string{filepath.Clean(main)}
	for i := 0; i < len(paths); i++ {
		body := strings.TrimSuffix(paths[i], filepath.Ext(paths[i])) + filepath.Ext(main)
		for _, path := range append(source.Includes(paths[i], []string{"."}), body) {
			if store.Exists(path) && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
