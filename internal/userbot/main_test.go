package userbot

import (
	"testing"

	"bottune/internal/process"
)

func TestMain(m *testing.M) {
	process.Hook()
	defer process.Shutdown()
	m.Run()
}
