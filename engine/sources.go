// Package engine holds the rules of each built-in game, in a package below it.
package engine

import "embed"

// Sources holds the Go files of each game, from which a bot is exported without a checkout.
//
//go:embed */*.go
var Sources embed.FS
