package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"bottune/internal/games"
	"bottune/internal/process"
	"bottune/internal/starter"
)

func setupCommands() []*cobra.Command { return []*cobra.Command{newInitCommand(), newCheckCommand()} }

func newInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [SOURCE]",
		Short: "Write a config for your own bot, and print the helper that reads its weights",
		Long: "Init writes a commented " + defaultConfig + " for the bot in SOURCE, or for the one that it finds in this\n" +
			"folder, and prints the helper to paste into it. It never replaces a file.",
		Example: "  tune init\n  tune init --game cellularena mybot.cpp\n  tune init --lang rust",
		Args:    cobra.MaximumNArgs(1),
	}
	lang := cmd.Flags().String("lang", "", "the bot's `LANGUAGE`: "+strings.Join(starter.LanguageNames(), ", ")+" (default from the source's name)")
	game := cmd.Flags().String("game", "", "play this built-in `GAME` instead of your own referee: "+strings.Join(games.Names(), " or "))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		project, err := detectProject(*lang, *game, append(args, "")[0])
		if err != nil {
			return err
		}
		text, err := project.Config()
		if err == nil {
			err = writeNew(defaultConfig, text)
		}
		fmt.Print(project.Language.Helper())
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists already, and is left as it is; move it away to get a new one", defaultConfig)
		} else if err != nil {
			return failed(err)
		}
		fmt.Fprintf(os.Stderr, "\nWrote %s for %s, in %s. Next:\n", defaultConfig, project.Source, project.Language.Name)
		for i, step := range firstSteps(project) {
			fmt.Fprintf(os.Stderr, "  %d. %s\n", i+1, step)
		}
		return nil
	}
	return cmd
}

func detectProject(lang, game, source string) (project *starter.Project, err error) {
	var language *starter.Language
	if lang != "" {
		if language, err = starter.FindLanguage(lang); err != nil {
			return nil, fmt.Errorf("--lang: %w", err)
		}
	}
	if game != "" {
		builtIn, err := games.Find(game)
		if err != nil {
			return nil, fmt.Errorf("--game: %w; leave it out for a game with your own referee", err)
		}
		game = builtIn.Name
	}
	return starter.Detect(language, game, source)
}

func writeNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func firstSteps(p *starter.Project) []string {
	var steps []string
	if !p.Exists {
		steps = append(steps, fmt.Sprintf("Put your bot in %s, or change the [bot] in %s.", p.Source, defaultConfig))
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
		steps = append(steps, fmt.Sprintf("Look at the [referee] in %s. It assumes that %s.", defaultConfig, guess))
	}
	return append(steps, "Try it: tune check")
}
