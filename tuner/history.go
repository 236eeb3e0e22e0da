package tuner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"bottune/internal/store"
	"bottune/weights"
)

// savedSummary is the content of result.json.
type savedSummary struct {
	Summary
	History history `json:"history,omitempty"`
}

// A history is a run's checks against the start, oldest first.
type history []pastCheck

type pastCheck struct {
	Games   int        `json:"games"` // of tuning, which tells the weights apart
	Budget  Budget     `json:"budget"`
	Fragile *Fragility `json:"fails_more,omitempty"`
	Cases   int        `json:"cases,omitempty"` // that there were to play
	Verdict Verdict    `json:"result"`
	Gain    Interval   `json:"gain"`
	Behind  bool       `json:"behind,omitempty"`  // the estimate is below zero
	Unsound bool       `json:"unsound,omitempty"` // some games would be played again
	Weights []float64  `json:"weights"`
	// Outdated marks a check whose games were played otherwise than now. It can still speak against its weights.
	Outdated bool `json:"outdated,omitempty"`
}

func newPastCheck(s Summary, budget Budget, cases int) pastCheck {
	o := s.Check
	unsound := o.Failures > 0 || slices.ContainsFunc(o.Faults, func(f FaultCount) bool { return f.Cause == Timeout })
	budget.Games, budget.Seconds = 0, 0
	return pastCheck{s.Games, budget, o.Fragile, cases, o.Verdict, *cmp.Or(o.Elo, o.Gain), o.behind, unsound, s.Tuned, false}
}

// loadHistory returns the checks before the coming one. A check that the log will only repeat is not among them.
func (r *run) loadHistory() (history, error) {
	if r.Folder == nil {
		return nil, nil
	}
	saved, err := store.Load[savedSummary](r.Folder.Path(store.ResultFile))
	if errors.As(err, new(store.Refusal)) {
		return nil, err
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.games.hooks.Warn(fmt.Sprintf("%v; earlier checks are forgotten", err))
	}
	h := saved.History
	if h == nil && cmp.Or(saved.Check.Elo, saved.Check.Gain) != nil { // it is from a release that kept none
		kept, _ := r.readWeights(store.WeightsFile)
		saved.Tuned = kept.Vector
		h = history{newPastCheck(saved.Summary, Budget{CheckGames: saved.Check.Games, CheckSearch: r.Budget.CheckSearch}, 0)}
	}
	budget := r.Budget
	budget.Games, budget.Seconds = 0, 0
	if n := len(h) - 1; n >= 0 && !h[n].Unsound && !h[n].Outdated && h[n].Games == r.Games && h[n].Budget == budget && h[n].Cases == len(r.Cases.Check) {
		h = h[:n]
	}
	return h, nil
}

// ForgetProofs is for a run whose checks are played otherwise from now on. What earlier checks proved no longer
// counts, and their games are set aside. Weights that they spoke against stay out until a new check proves them.
func (f *Folder) ForgetProofs() error {
	saved, err := store.Load[savedSummary](f.Path(store.ResultFile))
	if err == nil {
		if saved.History == nil && cmp.Or(saved.Check.Elo, saved.Check.Gain) != nil {
			saved.History = history{newPastCheck(saved.Summary, Budget{}, 0)}
		}
		for i := range saved.History {
			saved.History[i].Outdated = true
		}
		saved.Check, saved.Others = Outcome{Verdict: Undecided, Bot: string(Tuned), Opponent: string(Start)}, nil
		err = store.Save(f.Path(store.ResultFile), saved)
		if err != nil {
			return err
		}
	}
	err = os.Rename(f.Path(store.CheckFile), f.Path(store.CheckFile+".old"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// proven returns the check of the best weights that are proven and have not been disproven since, or nil.
// Later weights have had more tuning, so they win unless they measure below an earlier one's interval.
func (h history) proven(table weights.Table) (best *pastCheck) {
	for i, c := range h {
		disproven := slices.ContainsFunc(h[i:], func(later pastCheck) bool { return later.Games == c.Games && later.Verdict == Worse })
		if c.Verdict == Better && !c.Outdated && !disproven && table.Check(c.Weights) == nil && (best == nil || c.Games == best.Games || c.Gain.Mean >= best.Gain.Low) {
			best = &h[i]
		}
	}
	return best
}

// toKeep chooses the weights for weights.json: the best proven ones, or else the tuned ones
// unless their latest check leaned against them, or any check disproved them.
func (r *run) toKeep(h history) (Role, weights.File) {
	file := r.tuned()
	if best := h.proven(r.Plan.Weights); best != nil && best.Games == r.Games {
		return Tuned, file
	} else if best != nil {
		file.Vector, file.Origin.Games = best.Weights, best.Games
		return Champion, file
	}
	for i, c := range h {
		if c.Games == r.Games && (c.Verdict == Worse || c.Behind && i == len(h)-1) {
			file.Vector, file.Origin = r.Plan.Start.Weights, r.Plan.Start.Origin
			if file.Origin == nil && r.Plan.Warm { // so that it stays warm
				file.Origin = &weights.Origin{Seed: r.Plan.Seed}
			}
			return Start, file
		}
	}
	return Tuned, file
}
