// Tune finds a contest bot's evaluation weights by playing games. Run "tune --help".
package main

import (
	"os"

	"bottune/internal/cli"
	"bottune/internal/process"
)

func main() {
	process.Hook()
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
