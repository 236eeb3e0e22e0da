//go:build unix

package userbot

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bottune/internal/config"
	"bottune/internal/game"
	"bottune/internal/playable"
	"bottune/internal/process"
	"bottune/internal/snapshot"
	"bottune/internal/store"
	"bottune/weights"
)

type files = map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(dir string, texts files) string {
	for name, text := range texts {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(text), 0o777))
	}
	return dir
}

// newBot returns the bot as one command sees it, and counts its builds.
func newBot(dir string, spec config.BotSpec) (b *Bot, builds *int) {
	b, builds = New(playable.Game{}, &config.Spec{Dir: dir, Bot: spec}), new(int)
	b.Tell = func(string) { *builds++ }
	return b, builds
}

// prints runs the bot once, and returns its output or the error.
func prints(t *testing.T, b *Bot) string {
	var output process.Output
	seats := b.NewSeating()
	_, err := seats.InCopies(func(ctx context.Context, job game.Job) (game.Result, error) {
		command, err := seats.BotCommand(job, 0)
		if err == nil {
			output, err = process.Run(ctx, command, time.Minute)
		}
		return game.Result{}, err
	})(t.Context(), game.Job{Seats: []game.Bot{{}}})
	if err != nil {
		return err.Error()
	}
	return strings.Join(strings.Fields(output.Stdout+output.Stderr), " ")
}

func TestBuildsOnlyAfterAChange(t *testing.T) {
	const script = `cat inc/*.h >"$1"; echo echo $GREETING >>"$1"; printf '\0%s' $$ >main.o`
	dir := write(t.TempDir(), files{"main.c": "", "inc/a.h": "echo one\n", "cc.sh": script})
	spec := config.BotSpec{Source: []string{"main.c"}, Build: []string{"sh", "cc.sh", "{bot}"}, Command: []string{"sh", "{bot}"}}
	for _, step := range []struct {
		edit     files
		greeting string
		builds   int
		prints   string
	}{
		{nil, "", 1, "one"},
		{files{"notes.md": "x", "main.c": ""}, "", 0, "one"},
		{files{"inc/a.h": "echo two\n"}, "", 1, "two"},
		{files{"table.dat": "which the build may find by itself"}, "", 1, "two"},
		{files{productDir + "/bot": "echo spoilt"}, "", 1, "two"},
		{nil, "hello", 1, "two hello"},
		{nil, "hello", 0, "two hello"},
		{files{"cc.sh": `cat inc/*.h >"$1"; echo echo three >inc/a.h`}, "", 2, "three"},
		{nil, "", 0, "three"},
	} {
		write(dir, step.edit)
		t.Setenv("GREETING", step.greeting)
		b, builds := newBot(dir, spec)
		if got := prints(t, b); *builds != step.builds || got != step.prints {
			t.Errorf("after %v: %d builds, and it prints %q", step.edit, *builds, got)
		}
	}
	for script, want := range map[string]string{
		"echo main.c:1: error >&2; exit 1": "exit status 1:\nmain.c:1: error",
		"true":                             "wrote nothing at {bot}",
		`: >"$1"; echo $$ >main.c`:         "main.c keeps changing",
	} {
		b, _ := newBot(write(dir, files{"cc.sh": script}), spec)
		if got := prints(t, b); !strings.Contains(got, want) {
			t.Errorf("%s: got %v", script, got)
		}
	}
}

func TestABuildsProductsAreNoPartOfTheRecord(t *testing.T) {
	dir := write(t.TempDir(), files{"main.c": "one"})
	spec := config.BotSpec{Build: []string{"sh", "-c", `printf '\0%s' $$ >bot`}, Command: []string{"./bot"}}
	var keys []string
	for _, text := range []string{"one", "two", "one"} {
		b, _ := newBot(write(dir, files{"main.c": text}), spec)
		keys = append(keys, must(b.Files(t.Context(), game.Bot{})).Key())
	}
	if keys[0] != keys[2] || keys[0] == keys[1] {
		t.Errorf("the keys are %v", keys)
	}
}

// archived returns the bot of a run that began now.
func archived(t *testing.T, dir string, spec config.BotSpec, change func(*snapshot.Snapshot)) *Bot {
	b, _ := newBot(dir, spec)
	s, path := *must(b.Snapshot(t.Context())), filepath.Join(t.TempDir(), store.ArchiveFile)
	change(&s)
	must(0, store.Write("", s.Archive(path)))
	b, _ = newBot(dir, spec)
	b.spec.Archive = path
	return b
}

func TestAnotherKindOfMachineBuildsItsOwn(t *testing.T) {
	dir := write(t.TempDir(), files{"main.c": "echo old"})
	spec := config.BotSpec{Build: []string{"cp", "main.c", "{bot}"}, Command: []string{"sh", "{bot}"}}
	b := archived(t, dir, spec, func(s *snapshot.Snapshot) {
		s.Platform = "plan9/arm"
		delete(s.Files, productDir+"/bot")
	})
	write(dir, files{"main.c": "echo new", productDir + "/bot": "echo new"})
	if got := prints(t, b); got != "old" {
		t.Errorf("it prints %q", got)
	}
}

func TestACopyOutlivesEdits(t *testing.T) {
	const old = "#!/bin/sh\necho old"
	for _, c := range []struct {
		command string
		files   files
		edited  string
	}{
		{"./bot", files{"bot": old}, "bot"},
		{"DIR/bot", files{"bot": old}, "bot"},
		{`sh -c "true && ./bot"`, files{"bot": old, ".gitignore": "bot"}, "bot"},
		{"sh run.sh", files{"run.sh": "sh b*k/*", "book/1": old}, "book/1"},
		{"sh run.sh", files{"run.sh": "sh data/*", "data/1": old, ".gitignore": "data"}, "data/1"},
		{"sh run.sh", files{"run.sh": ". ./.settings", ".settings": old}, ".settings"},
		{"sh run.sh", files{"run.sh": "target/release/bot", "target/release/bot": old, "target/CACHEDIR.TAG": ""}, "target/release/bot"},
		{"sh run.sh", files{"run.sh": "./bin/bot | grep -f ../data.txt", "bin/bot": old, "../data.txt": "."}, "../data.txt"},
		{"sh run.sh", files{"run.sh": "sh ../my*/bot", "bot": old}, "bot"},
		{"sh bin/run.sh", files{"bin/run.sh": `. "$(dirname "$0")/lib.sh"`, "bin/lib.sh": old}, "bin/lib.sh"},
		{"sh ../other/bot.sh", files{"../other/bot.sh": `sh "$(dirname "$0")/book.txt"`, "../other/book.txt": old}, "../other/book.txt"},
	} {
		dir := write(filepath.Join(t.TempDir(), "my project"), files{"README": ""})
		command := must(process.Split(c.command, ""))
		command[0] = strings.Replace(command[0], "DIR", dir, 1)
		spec := config.BotSpec{Command: command}
		running, _ := newBot(write(dir, c.files), spec)
		must(running.Snapshot(t.Context()))
		resumed := archived(t, dir, spec, func(*snapshot.Snapshot) {})
		write(dir, files{c.edited: "#!/bin/sh\necho newer"})
		if now, later := prints(t, running), prints(t, resumed); now != "old" || later != "old" {
			t.Errorf("%v prints %q, and when resumed %q", c.files, now, later)
		}
	}
}

func TestAFullPathCannotChange(t *testing.T) {
	outside := t.TempDir()
	t.Setenv("PATH", outside+":"+os.Getenv("PATH"))
	for _, command := range [][]string{{"sh", "run.sh"}, {"mybot"}} {
		write(outside, files{"mybot": "#!/bin/sh\necho old"})
		b, _ := newBot(write(t.TempDir(), files{"run.sh": outside + "/mybot"}), config.BotSpec{Command: command})
		must(b.Snapshot(t.Context()))
		for _, step := range [][2]string{{"echo newer", "mybot has changed"}, {"echo old", "old"}} {
			write(outside, files{"mybot": "#!/bin/sh\n" + step[0]})
			if got := prints(t, b); !strings.Contains(got, step[1]) {
				t.Errorf("%v with %q gives %q", command, step[0], got)
			}
		}
	}
}

func TestSlips(t *testing.T) {
	dir := write(t.TempDir(), files{"main.cpp": "#include \"a.h\"\n" + `tune("x", 1, 0, 2)`, "a.h": `tune("y", 1, 0, 2)`, "bot": "\x7fELF\x00"})
	b, _ := newBot(dir, config.BotSpec{Source: []string{"main.cpp"}, Command: []string{"./bot", "{seed}"}})
	for _, c := range []struct {
		built time.Duration
		tuned weights.Table
		want  string
	}{
		{time.Hour, weights.Table{{Name: "x"}, {Name: "y"}}, ""},
		{time.Hour, weights.Table{{Name: "x"}}, "a.h declares y, which will not be tuned"},
		{-time.Hour, weights.Table{{Name: "x"}, {Name: "y"}}, "is newer than bot"},
	} {
		must(0, os.Chtimes(filepath.Join(dir, "bot"), time.Time{}, time.Now().Add(c.built)))
		slips := b.Slips(c.tuned)
		if (slips == nil) != (c.want == "") || !strings.Contains(strings.Join(slips, ""), c.want) {
			t.Errorf("got %q, want %q", slips, c.want)
		}
	}
}

func TestAFileThatAnOldCopyNeverHeldIsNoEdit(t *testing.T) {
	dir := write(t.TempDir(), files{"bot.sh": "echo old", "book.txt": "1"})
	b := archived(t, dir, config.BotSpec{Command: []string{"sh", "bot.sh"}}, func(s *snapshot.Snapshot) {
		s.Folders = nil // as in format 1, which held only the programs
		delete(s.Files, "book.txt")
	})
	if got := b.Edited(0); got != nil {
		t.Errorf("before any edit, got %#v", got)
	}
	write(dir, files{"bot.sh": "echo new"})
	if got := b.Edited(snapshot.Bot); !slices.Equal(got, []string{"bot.sh"}) {
		t.Errorf("got %q", got)
	}
	if got := b.Edited(snapshot.Referee); got != nil {
		t.Errorf("of the referee's files, got %#v", got)
	}
}
