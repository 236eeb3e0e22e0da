package cli

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"

	"bottune/internal/phrase"
	"bottune/tuner"
)

// printCases writes a single-player match case by case.
func printCases(out io.Writer, game tuner.Game, o tuner.Outcome) {
	score := func(value *float64) string {
		if value == nil {
			return "failed"
		}
		return phrase.Measure(game, *value)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	header := "\ninput\tseed\ttime\t" + o.Bot
	if o.Opponent != "" {
		header += "\t" + o.Opponent + "\tgain"
	}
	fmt.Fprintln(table, header)
	for _, r := range o.Rounds {
		row := fmt.Sprintf("%s\t%d\t%s\t%s", cmp.Or(r.Case, "-"), r.Seed, phrase.Duration(r.Seconds), score(r.Score))
		if r.Gain != nil {
			row += "\t" + score(r.Second) + "\t" + phrase.Lead(game, *r.Gain)
		}
		fmt.Fprintln(table, row)
	}
	_ = table.Flush()
}
