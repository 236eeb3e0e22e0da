package cli

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"bottune/internal/config"
	"bottune/internal/games"
	"bottune/internal/phrase"
	"bottune/weights"
)

func newWeightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "weights [BOT]",
		Short: "List a bot's weights with their ranges and meanings",
		Long:  "Weights lists a BOT's weights (default initial) as tune reads them.\n\n" + botHelp,
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSubject(cmd)
			if err != nil {
				return err
			}
			bot, err := s.tunable(append(args, games.Initial)[0], "")
			if err != nil {
				return err
			}
			if s.JSON {
				_, err = os.Stdout.Write(s.game.Weights.Encode(weights.File{Game: s.game.Name, Vector: bot.Weights, Origin: bot.origin}))
				return failed(err)
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "weight\tvalue\trange\tmeaning")
			for i, w := range s.game.Weights {
				fmt.Fprintf(table, "%s\t%v\t%s\t%s\n", w.Name, bot.Weights[i], phrase.Range(w), w.About)
			}
			return failed(table.Flush())
		},
	}
	config.AddFlags(cmd.Flags(), "game", "json")
	cmd.Flags().Lookup("json").Usage = "print them as a weights file"
	return cmd
}
