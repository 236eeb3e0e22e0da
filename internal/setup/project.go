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

	"bottune/internal/config"
	"bottune/internal/process"
	"bottune/internal/source"
	"bottune/internal/store"
)

// A Project is a guess at how the bot in the current folder is built and played.
type Project struct {
	Language   *Language
	Game       string // a built-in one, or empty
	Source     string
	Sources    []string          // that, and the files it takes in that declare weights
	NewFiles   map[string]string // to write beside the config
	Build, Run []string
	Referee    []string // a program that looks like a brutaltester referee, if there is one
	AtCoder    *AtCoder // may be nil

	text string // of the source
}

// Detect looks at the current folder. Each argument may be empty.
func Detect(language *Language, game, path string) (*Project, error) {
	if path == "" {
		path = likeliestSource(language)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name the file that holds the bot's weights", path)
	}
	p := &Project{Language: cmp.Or(language, languageOf(path)), Game: game, Source: path, NewFiles: map[string]string{}}
	switch {
	case path == "":
		p.Language = cmp.Or(language, &languages[0])
		p.Source = "bot" + p.Language.extensions[0]
	case p.Language == nil:
		return nil, fmt.Errorf("%s: cannot tell its language; give the nearest with --lang: %s", path, strings.Join(LanguageNames(), ", "))
	}
	if game == "" {
		if p.AtCoder, p.Referee = findAtCoder(), findReferee(p.Source); p.AtCoder == nil && p.Referee == nil {
			p.addFile(p.Source, p.Language.starter())
		}
	}
	content, _ := os.ReadFile(p.Source) // the first steps say if it is missing
	p.text = cmp.Or(string(content), p.NewFiles[p.Source])
	for i, path := range reach(p.Source) {
		if i == 0 || declarations(path) > 0 {
			p.Sources = append(p.Sources, filepath.ToSlash(path))
		}
	}
	p.Build, p.Run = p.Language.commands(p.Source)
	p.followToolchain()
	return p, nil
}

func (p *Project) addFile(path, text string) {
	if !store.Exists(path) {
		p.NewFiles[path] = text
	}
}

func (p *Project) isStarter() bool { return p.NewFiles[p.Source] != "" }

func declarations(paths ...string) (count int) {
	for _, path := range paths {
		if file, err := source.Read(path); err == nil { // reading the config will say what is wrong
			count += len(file.Weights)
		}
	}
	return count
}

var (
	botName     = regexp.MustCompile(`(?i)bot|main|player|agent|sol|program`)
	refereeName = regexp.MustCompile(`(?i)referee|brutaltester`)
)

// likeliestSource prefers a file that declares weights, then one that is named like a bot.
func likeliestSource(language *Language) (likeliest string) {
	best := -1
	for _, path := range slices.Concat(glob("*"), glob("src/*"), glob("src/bin/*")) {
		if l := languageOf(path); l == nil || language != nil && l != language || refereeName.MatchString(path) {
			continue
		}
		likelihood := 2 * declarations(reach(path)...)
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

func findReferee(bot string) []string {
	for _, path := range glob("*") {
		info, err := os.Stat(path)
		switch language := languageOf(path); {
		case err != nil || info.IsDir() || path == bot:
		case filepath.Ext(path) == ".jar":
			return []string{"java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-jar", path} // engines before 4.5 need it from Java 17 on
		case !refereeName.MatchString(path):
		case language != nil && language.build == nil:
			_, run := language.commands(path)
			return run
		case language == nil && (info.Mode()&0o111 != 0 || strings.EqualFold(filepath.Ext(path), ".exe")): // Windows has no execute bits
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
	if p.isStarter() {
		return append(p.missingTools(), "Try it: tune check", fmt.Sprintf("%s is a stand-in that plays a game of its own. Put your bot in it, and keep the helper.", p.Source))
	}
	steps := p.missingTools()
	if !store.Exists(p.Source) {
		steps = append(steps, fmt.Sprintf("Put your bot in %s, or change the [bot] in %s.", p.Source, config.DefaultFile))
	}
	if !slices.ContainsFunc(reach(p.Source), hasHelper) {
		steps = append(steps, fmt.Sprintf("Paste the helper above into %s.", p.Source))
	}
	if declarations(p.Sources...) == 0 {
		steps = append(steps, "Declare each weight once, with its value, min and max:\n       "+p.Language.Declaration)
	}
	if p.AtCoder != nil {
		steps = append(steps, p.AtCoder.firstSteps()...)
	} else if p.Game == "" {
		guess := "the bot takes a seed and prints its own score"
		if p.Referee != nil {
			guess = process.Quote(p.Referee...) + " is a brutaltester referee for two"
		}
		steps = append(steps, fmt.Sprintf("Look at the [referee] in %s. It assumes that %s.", config.DefaultFile, guess))
	}
	return append(steps, "Try it: tune check")
}

func hasHelper(path string) bool {
	content, _ := os.ReadFile(path)
	return strings.Contains(string(content), "WEIGHT_")
}

func (p *Project) missingTools() []string {
	if tool := slices.Concat(p.Build, p.Run)[0]; !installed(tool) {
		return []string{fmt.Sprintf("Install %s, or change the [bot] in %s.", tool, config.DefaultFile)}
	}
	return nil
}
