package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"bottune/internal/arena"
)

func newTestFolder(t testing.TB) *Folder {
	f, err := Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sampleRecord(seed int64) Record {
	return Record{Format: Format, Seed: seed, Bots: []string{"a", "b"}, Value: new(1.0), Result: arena.Result{Scores: []float64{9, 2}}}
}

func TestALogTornAtAnyByteIsRepaired(t *testing.T) {
	f := newTestFolder(t)
	fill := func() (replayed int) {
		log := must(f.OpenLog(GamesFile, 0))
		defer log.Close()
		for seed := range int64(3) {
			_, found, err := log.Replay(func(r Record) bool { return r.Seed == seed })
			if found {
				replayed++
			} else if err == nil {
				err = log.Append(sampleRecord(seed))
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		return replayed
	}
	fill()
	whole := must(os.ReadFile(f.Path(GamesFile)))
	for cut := range whole {
		if err := os.Truncate(f.Path(GamesFile), int64(cut)); err != nil {
			t.Fatal(err)
		}
		if replayed, want := fill(), bytes.Count(whole[:cut], []byte("\n")); replayed != want {
			t.Fatalf("cut at %d: replayed %d records, want %d", cut, replayed, want)
		}
		if got := must(os.ReadFile(f.Path(GamesFile))); !bytes.Equal(got, whole) {
			t.Fatalf("cut at %d: the log became\n%s", cut, got)
		}
	}
}

func TestAChangedDigitInACheckpointIsNoticed(t *testing.T) {
	f := newTestFolder(t)
	if err := f.SaveCheckpoint(Checkpoint{Games: 1234}); err != nil {
		t.Fatal(err)
	}
	if c, err := LoadCheckpoint(f.Dir); err != nil || c.Games != 1234 {
		t.Fatalf("got %d games, %v", c.Games, err)
	}
	changed := bytes.Replace(must(os.ReadFile(f.Path(CheckpointFile))), []byte(":1234,"), []byte(":1235,"), 1)
	if err := WriteFile(f.Path(CheckpointFile), changed); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadCheckpoint(f.Dir); err == nil || !strings.Contains(err.Error(), "checksum") {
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
	a, b := Plan{Seed: 1}, Plan{Seed: 1}
	if field := Difference(a, b); field != "" {
		t.Errorf("equal plans differ in %q", field)
	}
	if b.Game.Seats = 2; Difference(a, b) != "game.seats" {
		t.Errorf("got %q", Difference(a, b))
	}
}

const sampleRun = "../e2e/testdata/format1/run"

func FuzzCheckpoint(f *testing.F) {
	f.Add(must(os.ReadFile(filepath.Join(sampleRun, CheckpointFile))))
	f.Add([]byte(`{"format":1,"crc32":2745614147,"state":{}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := decode[sealed]("c.json", data)
		if err == nil {
			_, err = file.unseal("c.json")
		}
		if err != nil && !strings.HasPrefix(err.Error(), "c.json") {
			t.Fatalf("%v does not name the file", err)
		}
	})
}

func FuzzSettings(f *testing.F) {
	f.Add(must(os.ReadFile(filepath.Join(sampleRun, SettingsFile))))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := decode[Settings]("s.json", data)
		if err == nil && s.validate() == nil && (len(s.Plan.Start.Weights) != len(s.Plan.Weights) || s.Plan.Game.Seats < 1) {
			t.Fatalf("accepted %+v", s)
		}
	})
}

func FuzzGameLog(f *testing.F) {
	f.Add(append(must(json.Marshal(sampleRecord(7))), '\n'))
	f.Add([]byte(`{"format":1,"bots":["a"],"faults":[{"seat":0,"cause":"crash"}],"failure":"broke"}` + "\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		record, size, err := readRecord("log", bufio.NewReader(bytes.NewReader(data)))
		if err != nil {
			return
		}
		if data[size-1] != '\n' {
			t.Fatal("accepted a line with no end")
		}
		var before, after Totals
		before.Count(record)
		line := append(must(json.Marshal(record)), '\n')
		again, _, err := readRecord("log", bufio.NewReaderSize(bytes.NewReader(line), len(line)))
		if after.Count(again); err != nil || !reflect.DeepEqual(before, after) {
			t.Fatalf("%s came back as %+v, %v", line, again, err)
		}
	})
}
