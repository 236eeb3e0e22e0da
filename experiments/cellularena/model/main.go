// Model fits the Cellularena bot's model of who wins from a position. It records games of the bot against
// itself, fits a small network to their results, and writes it into the bot. Run it from the repository's root:
//
//	go run ./experiments/cellularena/model
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"bottune/bots/cellbot"
	"bottune/internal/store"
)

func main() {
	games := flag.Int("games", 30_000, "how many games to record")
	from := flag.String("weights", "bots/cellbot/weights.json", "the weights that play them")
	path := flag.String("o", "bots/cellbot/units.go", "the file to write")
	flag.Parse()
	err := run(*games, *from, *path)
	if err != nil {
		fmt.Fprintln(os.Stderr, "model:", err)
		os.Exit(1)
	}
}

func run(count int, from, path string) error {
	const heldOutOneIn = 15
	if count < heldOutOneIn {
		return errors.New("it takes more games than that")
	}
	weights, err := cellbot.Schema.Table.Read(cellbot.Schema.Game, from)
	if err != nil {
		return err
	}
	games := record(weights.Vector, count)
	heldOut := count / heldOutOneIn
	n := fit(games[heldOut:])
	fmt.Printf("The log loss is %.3f on %d games that were held out. A coin has 0.693.\n",
		n.logLoss(games[:heldOut]), heldOut)
	return store.WriteFile(path, n.source())
}
