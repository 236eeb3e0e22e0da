package engine

import "embed"

// Sources holds the Go files of each game, from which a bot is exported without a checkout.
//
//go:embed */*.go
var Sources embed.FS
