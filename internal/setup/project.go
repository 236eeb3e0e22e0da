package setup

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"bottune/internal/document"
	"bottune/internal/process"
	"bottune/internal/project"
	"bottune/internal/source"
)

// A Project is a guess at how the bot in the current folder is built and played.
type Project struct {
	Language   *Language
	Game       string // a built-in one, or empty
	Source     string
	Exists     bool // whether the source does
	Declared   int  // how many weights it declares
	Build, Run []string
	Referee    []string // a program that looks like a brutaltester referee, if there is one
}

// Detect looks at the current folder. Each argument may be empty.
func Detect(language *Language, game, path string) (*Project, error) {
	if path == "" {
		path = likeliestSource(language)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name the file that holds the bot's weights", path)
	}
	p := &Project{Language: cmp.Or(language, languageOf(path)), Game: game, Source: path}
	switch {
	case path == "":
		p.Language = cmp.Or(language, &languages[0])
		p.Source = "bot" + p.Language.extensions[0]
	case p.Language == nil:
		return nil, fmt.Errorf("%s: cannot tell its language; give the nearest with --lang: %s", path, strings.Join(LanguageNames(), ", "))
	}
	_, err := os.Stat(p.Source)
	p.Exists, p.Declared = err == nil, declarations(p.Source)
	p.Build, p.Run = p.Language.commands(p.Source)
	p.followToolchain()
	if game == "" {
		p.Referee = findReferee(p.Source)
	}
	return p, nil
}

func declarations(path string) int {
	file, err := source.Read(path)
	if err != nil {
		return 0 // reading the config will say why
	}
	return len(file.Weights)
}

var (
	botName     = regexp.MustCompile(`(?i)bot|main|player|agent|sol|program`)
	refereeName = regexp.MustCompile(`(?i)referee|brutaltester`)
)

// likeliestSource prefers a file that declares weights, then one that is named like a bot.
func likeliestSource(language *Language) (likeliest string) {
	best := -1
	for _, path := range slices.Concat(glob("*"), glob("src/*")) {
		if l := languageOf(path); l == nil || language != nil && l != language || refereeName.MatchString(path) {
			continue
		}
		likelihood := 2 * declarations(path)
		if botName.MatchString(stem(path)) {
			likelihood++
		}
		if likelihood > best {
			likeliest, best = path, likelihood
		}
	}
	return likeliest
}

func glob(pattern string) []string {
	paths, _ := filepath.Glob(pattern) // fails only on a bad pattern
	return paths
}

var javaMain = regexp.MustCompile(`(?s)(?:^|\n)(?:(?:public|final) )*class (\w+)|void main\(`)

// followToolchain replaces the commands for a lone file by those that the project's files call for.
func (p *Project) followToolchain() {
	switch projects := glob("*.csproj"); {
	case p.Language.key == "rust":
		if manifest, err := document.Read("Cargo.toml"); err == nil && manifest.Get("package") != nil {
			if name := manifest.Get("package").Get("name"); name != nil {
				p.Build, p.Run = []string{"cargo", "build", "--release"}, []string{program("target/release/" + name.Text)}
			}
		}
	case p.Language.key == "csharp" && len(projects) == 1:
		p.Build = []string{"dotnet", "build", "-c", "Release", "-o", "out"}
		p.Run = []string{"dotnet", "out/" + stem(projects[0]) + ".dll"}
	case p.Language.key == "java":
		// Contest sites fix the class's name, so it is often not the file's.
		text, _ := os.ReadFile(p.Source)
		for _, match := range javaMain.FindAllSubmatch(text, -1) {
			if match[1] == nil {
				break
			}
			p.Run[len(p.Run)-1] = string(match[1])
		}
	}
}

func findReferee(bot string) []string {
	for _, path := range glob("*") {
		info, err := os.Stat(path)
		switch language := languageOf(path); {
		case err != nil || info.IsDir() || path == bot:
		case filepath.Ext(path) == ".jar":
			return []string{"java", "-jar", path}
		case !refereeName.MatchString(path):
		case language != nil && language.build == nil:
			_, run := language.commands(path)
			return run
		case language == nil && info.Mode()&0o111 != 0:
			return []string{"./" + path}
		}
	}
	return nil
}

//go:embed tune.toml.tmpl
var configTemplate string

// Config returns the text of a commented tune.toml.
func (p *Project) Config() (string, error) {
	parsed, err := template.New("").Funcs(template.FuncMap{"quote": quote, "items": items}).Parse(configTemplate)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, p)
	return text.String(), err
}

// quote writes a TOML string, which has JSON's escapes.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

func items(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg)
	}
	return strings.Join(quoted, ", ")
}

// FirstSteps says what the user has to do before tuning.
func (p *Project) FirstSteps() []string {
	var steps []string
	if !p.Exists {
		steps = append(steps, fmt.Sprintf("Put your bot in %s, or change the [bot] in %s.", p.Source, project.DefaultConfig))
	}
	if p.Declared == 0 {
		steps = append(steps, fmt.Sprintf("Paste the helper above into %s. Declare each weight once, with its value, min and max:\n       %s",
			p.Source, p.Language.Declaration))
	}
	if p.Build != nil {
		steps = append(steps, "Build it: "+process.Quote(p.Build...))
	}
	if p.Game == "" {
		guess := "the bot takes a seed and prints its own score"
		if p.Referee != nil {
			guess = process.Quote(p.Referee...) + " is a brutaltester referee for two"
		}
		steps = append(steps, fmt.Sprintf("Look at the [referee] in %s. It assumes that %s.", project.DefaultConfig, guess))
	}
	return append(steps, "Try it: tune check")
}
