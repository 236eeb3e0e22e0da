package project

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bottune/internal/document"
	"bottune/internal/store"
	"bottune/tuner"
	"bottune/weights"
)

// readWeights reads a weights file, or the one in a folder, and adapts it to today's declarations.
// A run that is going on, or was killed, has yet to write its files, so its checkpoint stands in.
func (t *Target) readWeights(path string) (weights.File, error) {
	if inside := filepath.Join(path, store.WeightsFile); store.Exists(inside) || isRun(path) {
		path = inside
	}
	dir, name := filepath.Dir(path), filepath.Base(path)
	if !store.Exists(path) && isRun(dir) && slices.Contains([]string{store.WeightsFile, store.TunedFile}, name) {
		return t.bestSoFar(dir)
	}
	data, err := document.ReadBytes(path)
	if err != nil {
		return weights.File{}, err
	}
	return t.decodeWeights(path, data)
}

func (t *Target) decodeWeights(name string, data []byte) (weights.File, error) {
	file, err := t.Game.Weights.Adapt(t.Game.Name, name, data)
	if err != nil || t.fit == moveValues || t.fit == dropGone && file.Moved == nil {
		return file, err
	}
	if file.Moved != nil {
		return weights.File{}, MisfitError{file.Moved, t, name}
	}
	_, err = t.Game.Weights.Decode(t.Game.Name, name, data)
	if err != nil {
		return weights.File{}, MisfitError{err, t, name}
	}
	return file, nil
}

// A fit says how far a weights file may be adapted to today's bot.
type fit int

const (
	dropGone   fit = iota // a weight that the bot no longer has is left out
	moveValues            // and a value out of range is moved into it, as only a run's start may be
	exactly
)

func (t Target) with(f fit) *Target {
	t.fit = f
	return &t
}

// A MisfitError refuses a weights file that would have to be adapted to today's bot.
type MisfitError struct {
	error
	Target *Target
	Path   string
}

// Exact is Tunable for an export, which must write the very values that the user names.
func (t *Target) Exact(spec string) (tuner.Bot, error) { return t.with(exactly).Tunable(spec, "") }

func isRun(dir string) bool { return store.Exists(filepath.Join(dir, store.SettingsFile)) }

func (t *Target) bestSoFar(dir string) (weights.File, error) {
	run, err := tuner.Inspect(dir)
	if err != nil {
		return weights.File{}, err
	}
	best := weights.File{
		Game: run.Plan.Game.Name, Vector: run.Tuned, Origin: &weights.Origin{Seed: run.Plan.Seed, Games: run.Games},
	}
	file, err := t.decodeWeights(dir, run.Plan.Weights.Encode(best))
	file.Notes = slices.Insert(file.Notes, 0,
		fmt.Sprintf("%s: the best weights so far, unchecked, after %d games", dir, run.Games))
	return file, err
}

// Latest is Tunable, but for a run that is going on it returns the best weights so far, even if
// the folder holds others from before the run was resumed.
func (t *Target) Latest(spec string) (tuner.Bot, error) {
	t = t.with(moveValues) // to show how a run would start
	if !isRun(spec) || !store.IsLocked(spec) {
		return t.Tunable(spec, "")
	}
	file, err := t.bestSoFar(spec)
	if err != nil {
		return tuner.Bot{}, err
	}
	for _, note := range file.Notes {
		t.console.Tell("note: " + note)
	}
	return tuner.Bot{Name: spec, Weights: file.Vector, Origin: file.Origin}, nil
}

// weightsNamed finds the weight of a name, or those that a glob such as pst_* matches.
func weightsNamed(table weights.Table, name string) (indices []int, _ error) {
	if !strings.ContainsAny(name, "*?[") {
		i, err := table.Index(name)
		return []int{i}, err
	}
	for i, w := range table {
		if matches, err := path.Match(strings.ToLower(name), strings.ToLower(w.Name)); err != nil {
			return nil, fmt.Errorf("%q: %w", document.Clip(name), err)
		} else if matches {
			indices = append(indices, i)
		}
	}
	if indices == nil {
		return nil, fmt.Errorf("%q matches no weight; tune weights lists them", document.Clip(name))
	}
	return indices, nil
}
