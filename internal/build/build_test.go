package build

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"bottune/internal/process"
	"bottune/weights"
)

func folderOf(t *testing.T, files map[string]string) string {
	if runtime.GOOS == "windows" {
		t.Skip("its bots are shell scripts")
	}
	dir := filepath.Join(t.TempDir(), "my project")
	write(t, dir, map[string]string{"README": ""})
	write(t, dir, files)
	return dir
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
	}
}

// frozen returns the bot by way of an archive, and how often it was built.
func frozen(t *testing.T, r Recipe) (s *Snapshot, builds int) {
	t.Helper()
	s, err := r.Freeze(t.Context(), func(string) { builds++ })
	if err != nil {
		t.Fatal(err)
	}
	data, _ := s.Encode()
	dir := t.TempDir()
	write(t, dir, map[string]string{"bot.zip": string(data)})
	read, err := Read(filepath.Join(dir, "bot.zip"))
	if err != nil || read.Hash() != s.Hash() {
		t.Fatalf("the archive reads back otherwise: %v", err)
	}
	return read, builds
}

func unpack(t *testing.T, s *Snapshot, dir string) *Copy {
	t.Helper()
	c, err := s.Unpack(t.Context(), dir, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func play(t *testing.T, c *Copy, command []string) string {
	t.Helper()
	place, err := c.Place()
	if err != nil {
		return err.Error()
	}
	output, err := process.Run(t.Context(), process.Command{Args: place.Args(command), Dir: place.Dir()}, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(output.Stdout+output.Stderr), " ")
}

func TestBuildsOnlyAfterAChange(t *testing.T) {
	dir := folderOf(t, map[string]string{"main.c": `#include "inc/a.h"`, "inc/a.h": "echo one", "util.c": "", "cc.sh": `cat inc/*.h >"$1"`})
	r := Recipe{Dir: dir, Sources: []string{"main.c"}, Build: []string{"sh", "cc.sh", "{bot}"}, Command: []string{"sh", "{bot}"}}
	for _, step := range []struct {
		edit   map[string]string
		builds int
		prints string
	}{
		{nil, 1, "one"},
		{map[string]string{"notes.txt": "x", "main.c": `#include "inc/a.h"`}, 0, "one"},
		{map[string]string{"inc/a.h": "echo two"}, 1, "two"},
		{map[string]string{"util.c": "// which the build may find by itself"}, 1, "two"},
		{map[string]string{productDir + "/bot": "echo spoilt"}, 1, "two"},
		{map[string]string{"cc.sh": `cat inc/*.h >"$1"; echo echo three >inc/a.h`}, 2, "three"},
	} {
		write(t, dir, step.edit)
		s, builds := frozen(t, r)
		if got := play(t, unpack(t, s, dir), r.Command); builds != step.builds || got != step.prints {
			t.Errorf("after %v: %d builds, and it prints %q", step.edit, builds, got)
		}
	}
	for script, want := range map[string]string{"echo main.c:1: error >&2; exit 1": "exit status 1:\nmain.c:1: error", "true": "wrote nothing at {bot}"} {
		write(t, dir, map[string]string{"cc.sh": script})
		if _, err := r.Freeze(t.Context(), func(string) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestAnotherKindOfMachineBuildsItsOwn(t *testing.T) {
	dir := folderOf(t, map[string]string{"main.c": "echo old"})
	r := Recipe{Dir: dir, Sources: []string{"main.c"}, Build: []string{"cp", "main.c", "{bot}"}, Command: []string{"sh", "{bot}"}}
	s, _ := frozen(t, r)
	s.Platform, s.Files[productDir+"/bot"].content = "plan9/arm", []byte("echo foreign")
	write(t, dir, map[string]string{"main.c": "echo new"})
	if got := play(t, unpack(t, s, dir), r.Command); got != "old" {
		t.Errorf("it prints %q", got)
	}
}

func TestACopyOutlivesEdits(t *testing.T) {
	const old = "#!/bin/sh\necho old"
	for _, c := range []struct {
		command string
		files   map[string]string
		edited  string
	}{
		{"./bot", map[string]string{"bot": old}, "bot"},
		{"sh ../other/bot.sh", map[string]string{"../other/bot.sh": `cat "$(dirname "$0")/book.txt"`, "../other/book.txt": "old"}, "../other/bot.sh"},
		{"sh run.sh", map[string]string{"run.sh": "./bin/bot | grep -f ../data.txt", "bin/bot": old, "../data.txt": "."}, "bin/bot"},
		{"sh bin/run.sh", map[string]string{"bin/run.sh": `. "$(dirname "$0")/lib.sh"`, "bin/lib.sh": old}, "bin/lib.sh"},
		{`sh -c "true && ./bot"`, map[string]string{"bot": old}, "bot"},
	} {
		command, _ := process.Split(c.command, "")
		dir := folderOf(t, c.files)
		s, _ := frozen(t, Recipe{Dir: dir, Command: command})
		running := unpack(t, s, dir)
		before, _ := running.Place()
		if before.Dir() != dir || !slices.Equal(before.Args(command), command) {
			t.Errorf("%s: before any edit it runs as %v in %s", c.command, before.Args(command), before.Dir())
		}
		write(t, dir, map[string]string{c.edited: "#!/bin/sh\necho newer"})
		if after, _ := running.Place(); after == before {
			t.Errorf("%s: a game during the edit would count", c.command)
		}
		if now, resumed := play(t, running, command), play(t, unpack(t, s, dir), command); now != "old" || resumed != "old" {
			t.Errorf("%s prints %q, and when resumed %q", c.command, now, resumed)
		}
	}
}

func TestAFullPathCannotChange(t *testing.T) {
	dir := filepath.Dir(folderOf(t, nil))
	t.Setenv("PATH", dir+"/bin:"+os.Getenv("PATH"))
	for _, command := range [][]string{{"sh", "run.sh"}, {"mybot"}} {
		write(t, dir, map[string]string{"run.sh": dir + "/bin/mybot", "bin/mybot": "#!/bin/sh\necho old"})
		s, _ := frozen(t, Recipe{Dir: dir, Command: command})
		c := unpack(t, s, dir)
		for _, step := range [][2]string{{"echo newer", "mybot has changed"}, {"echo old", "old"}} {
			write(t, dir, map[string]string{"bin/mybot": "#!/bin/sh\n" + step[0]})
			if got := play(t, c, command); !strings.Contains(got, step[1]) {
				t.Errorf("%v with %q gives %q", command, step[0], got)
			}
		}
	}
}

func TestSlips(t *testing.T) {
	dir := folderOf(t, map[string]string{"main.cpp": "#include \"a.h\"\n" + `tune("x", 1, 0, 2)`, "a.h": `tune("y", 1, 0, 2)`, "bot": "\x7fELF\x00"})
	r := Recipe{Dir: dir, Sources: []string{"main.cpp"}, Command: []string{"./bot", "{seed}"}}
	for _, c := range []struct {
		built time.Duration
		tuned weights.Table
		want  string
	}{
		{time.Hour, weights.Table{{Name: "x"}, {Name: "y"}}, ""},
		{time.Hour, weights.Table{{Name: "x"}}, "a.h declares y, which will not be tuned"},
		{-time.Hour, weights.Table{{Name: "x"}, {Name: "y"}}, "is newer than bot"},
	} {
		if err := os.Chtimes(filepath.Join(dir, "bot"), time.Time{}, time.Now().Add(c.built)); err != nil {
			t.Fatal(err)
		}
		if slips := r.Slips(c.tuned); (slips == nil) != (c.want == "") || !strings.Contains(strings.Join(slips, ""), c.want) {
			t.Errorf("got %q, want %q", slips, c.want)
		}
	}
}

func TestDamagedArchivesAreRefused(t *testing.T) {
	for want, s := range map[string]*Snapshot{
		"needs a newer tune": {Format: format + 1},
		"is damaged":         {Format: format, Files: map[string]*File{"../../escape": {}}},
	} {
		data, _ := s.Encode()
		if _, err := Read(filepath.Join(folderOf(t, map[string]string{"bot.zip": string(data)}), "bot.zip")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
