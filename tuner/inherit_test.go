package tuner

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"bottune/internal/store"
)

// The samples are runs of the former default, killed inside a line and some generations after their checkpoints.
func TestAFormerCoresRunKeepsEveryGameAndGoesOn(t *testing.T) {
	for name, seats := range map[string]int{"alone": 1, "duels": 2} {
		for _, checkpointLost := range []bool{false, true} {
			tuning := newTuning(t, bowl, seats, 3000)
			tuning.Plan.Horizon = 0
			if err := os.CopyFS(tuning.Folder.Dir, os.DirFS("testdata/format1-killed-"+name)); err != nil {
				t.Fatal(err)
			}
			if checkpointLost {
				_ = os.Remove(tuning.Folder.Path(store.CheckpointFile))
			}
			before, _ := os.ReadFile(tuning.Folder.Path(store.GamesFile))
			before = before[:bytes.LastIndexByte(before, '\n')+1]

			other := tuning
			other.Plan.Seed++
			if _, err := other.Tune(t.Context()); !errors.Is(err, ErrCannotResume) {
				t.Errorf("%s: another plan got %v", name, err)
			}

			s := finish(t, tuning)
			after, _ := os.ReadFile(tuning.Folder.Path(store.GamesFile))
			if !bytes.HasPrefix(after, before) || bytes.Count(after, []byte("\n")) != s.Games || s.Check.Verdict != Better {
				t.Errorf("%s, checkpoint lost %v: %d games, %s", name, checkpointLost, s.Games, s.Check.Verdict)
			}
			generationOf := map[int64]int{}
			for record := range Records(tuning.Folder.Path(store.GamesFile)) {
				if earlier, used := generationOf[record.Seed]; used && earlier != record.Generation {
					t.Fatalf("%s: generation %d plays seed %d again", name, record.Generation, record.Seed)
				}
				generationOf[record.Seed] = record.Generation
			}
		}
	}
}

func TestARebuiltRunGoesOnFromWhereItsLogEnds(t *testing.T) {
	tuning := newTuning(t, bowl, 1, 1)
	log, _ := os.ReadFile("testdata/format1-killed-alone/games.jsonl")
	_ = os.WriteFile(tuning.Folder.Path(store.GamesFile), log, 0o666)
	if s := finish(t, tuning); s.Games != bytes.Count(log, []byte("\n")) || bowl(s.Tuned) < bowl(toyTable.Initial())+150 {
		t.Errorf("after %d games it has %v", s.Games, s.Tuned)
	}
}

func TestARunWhoseTrialGamesWereNotChargedForWorkResumes(t *testing.T) {
	tuning := newTuning(t, bowl, 1, 100)
	finish(t, tuning)
	tuning.Runner = Parallel(func(job Job) Result {
		result, _ := toy(bowl).Play(t.Context(), job)
		if job.Stage == Tuning {
			result.Scores[0] *= 0.9
		}
		return result
	})
	for _, tuning.Budget.Games = range []int{200, 300} {
		if s := finish(t, tuning); s.Games < tuning.Budget.Games-20 {
			t.Errorf("it played %d games", s.Games)
		}
	}
}
