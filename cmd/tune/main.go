// Tune finds a contest bot's evaluation weights by playing games. Run "tune --help".
package main

import (
	"os"

	"bottune/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
