//tune:noexport

package snakebot

import (
	_ "embed"

	"bottune/weights"
)

// Schema declares the bot's weights to the tuner.
var Schema = weights.MustDeclare[Weights]("snake")

// Shipped is the weights file that the bot plays with by default.
//
//go:embed weights.json
var Shipped []byte
