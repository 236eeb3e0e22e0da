package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestALogTornAtAnyByteIsRepaired(t *testing.T) {
	path := filepath.Join(t.TempDir(), GamesFile)
	fill := func() (replayed int) {
		log := must(OpenLog(path, 0))
		defer log.Close()
		for _, text := range []string{"first", "second", "third"} {
			found, err := log.Replay(func(line []byte) (bool, error) { return strings.HasPrefix(string(line), text), nil })
			if found {
				replayed++
			} else if err == nil {
				err = log.Append([]byte(text))
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		return replayed
	}
	fill()
	whole := must(os.ReadFile(path))
	for cut := range whole {
		if err := os.Truncate(path, int64(cut)); err != nil {
			t.Fatal(err)
		}
		if replayed, want := fill(), bytes.Count(whole[:cut], []byte("\n")); replayed != want {
			t.Fatalf("cut at %d: replayed %d lines, want %d", cut, replayed, want)
		}
		if got := must(os.ReadFile(path)); !bytes.Equal(got, whole) {
			t.Fatalf("cut at %d: the log became\n%s", cut, got)
		}
	}
}

func TestAChangedDigitInASealedFileIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), CheckpointFile)
	if err := SaveSealed(path, []int{1234}); err != nil {
		t.Fatal(err)
	}
	if got, err := LoadSealed[[]int](path); err != nil || got[0] != 1234 {
		t.Fatalf("got %v, %v", got, err)
	}
	if err := WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte("[1234]"), []byte("[1235]"), 1)); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadSealed[[]int](path); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("got %v", err)
	}
}

func TestWriteFileKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := WriteFile(file, nil); err != nil || must(os.Stat(file)).Mode() != 0o644 {
		t.Fatalf("a new file: %v, %v", must(os.Stat(file)).Mode(), err)
	}
	if os.Chmod(file, 0o750) != nil || os.Symlink(file, link) != nil {
		t.Fatal("cannot set the test up")
	}
	if err := WriteFile(link, []byte("new")); err != nil || string(must(os.ReadFile(file))) != "new" || must(os.Stat(file)).Mode() != 0o750 {
		t.Errorf("through a link: %v, %v", must(os.Stat(file)).Mode(), err)
	}
}

func TestDifferenceNamesTheField(t *testing.T) {
	var a, b struct{ Game struct{ Seats, Rounds int } }
	if field := Difference(a, b); field != "" {
		t.Errorf("equal values differ in %q", field)
	}
	if b.Game.Seats = 2; Difference(a, b) != "Game.Seats" {
		t.Errorf("got %q", Difference(a, b))
	}
}

func TestLockingRemovesTheDraftsOfAKilledWriter(t *testing.T) {
	dir := t.TempDir()
	draft, other := filepath.Join(dir, ".ABC"+draftSuffix), filepath.Join(dir, "notes.tmp")
	if err := errors.Join(WriteFile(other, nil), os.WriteFile(draft, nil, 0o666)); err != nil || IsLocked(dir) {
		t.Fatal("the new folder is locked, or", err)
	}
	unlock, err := Lock(dir)
	if err != nil || Exists(draft) || !Exists(other) || !IsLocked(dir) {
		t.Fatalf("%v; draft %t, other file %t, locked %t", err, Exists(draft), Exists(other), IsLocked(dir))
	}
	if unlock(); IsLocked(dir) {
		t.Error("it stays locked")
	}
}

func TestAWriteRemovesOnlyDraftsThatNobodyIsWriting(t *testing.T) {
	dir := t.TempDir()
	ended := exec.Command(os.Args[0], "-test.run=^$")
	must(0, ended.Run())
	left := filepath.Join(dir, fmt.Sprintf(".%d-ABC%s", ended.Process.Pid, draftSuffix))
	fresh, other := newName(dir, draftSuffix), filepath.Join(dir, "notes.tmp")
	for _, path := range []string{left, fresh, other} {
		must(0, os.WriteFile(path, nil, 0o666))
	}
	err := WriteFile(filepath.Join(dir, "main.cpp"), nil)
	if err != nil || Exists(left) || !Exists(fresh) || !Exists(other) {
		t.Errorf("%v; old draft %t, fresh draft %t, other file %t", err, Exists(left), Exists(fresh), Exists(other))
	}
}

func TestRecoveryFinishesAJournalButKeepsALaterEdit(t *testing.T) {
	dir := t.TempDir()
	var drafts []draft
	for _, name := range []string{"kept", "edited"} {
		path := filepath.Join(dir, name)
		must(0, WriteFile(path, []byte("old")))
		drafts = append(drafts, draft{path, filepath.Join(dir, "."+name+draftSuffix), stamp(path)})
	}
	for _, d := range drafts {
		must(0, os.WriteFile(d.Draft, []byte("new"), 0o666))
	}
	must(0, os.WriteFile(filepath.Join(dir, ".dead"+journalSuffix), must(json.Marshal(drafts)), 0o666))
	must(0, os.WriteFile(drafts[1].Path, []byte("the user's"), 0o666))
	Recover(dir)
	kept, edited := must(os.ReadFile(drafts[0].Path)), must(os.ReadFile(drafts[1].Path))
	if string(kept) != "new" || string(edited) != "the user's" || len(must(os.ReadDir(dir))) != 2 {
		t.Errorf("got %q and %q in %v", kept, edited, must(os.ReadDir(dir)))
	}
}
