// Package bots holds the contest bots, each in a package below it.
package bots

import "embed"

// Sources holds the Go files of each bot, from which it is exported without a checkout.
//
//go:embed */*.go
var Sources embed.FS
