//tune:noexport

package cellbot

import (
	_ "embed"

	"bottune/weights"
)

// Schema ties Weights to the table that the tuner and the weights files use.
var Schema = weights.MustDeclare[Weights]("cellularena")

// Shipped is the weights file that the bot was built with.
//
//go:embed weights.json
var Shipped []byte
