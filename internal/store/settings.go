package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"bottune/engine"
	"bottune/internal/arena"
	"bottune/internal/config"
	"bottune/weights"
)

// Settings is the content of settings.json.
type Settings struct {
	Format    int         `json:"format"`
	Plan      Plan        `json:"plan"`
	Budget    Budget      `json:"budget"`
	TimeScale float64     `json:"time_scale"`
	Config    *ConfigFile `json:"config,omitempty"`
	// Own is set for the user's own bot, and Files then holds a hash of each of its files.
	Own   *config.Own       `json:"own,omitempty"`
	Files map[string]string `json:"files,omitempty"`
}

// A Venue is a game with the choices that hold for every seat.
type Venue struct {
	Game      engine.Game `json:"game"`
	Board     string      `json:"board,omitempty"`
	Objective string      `json:"objective,omitempty"`
}

// A Plan is all that decides which games a run plays, and so can never change once it has begun.
// Its vectors are in the order of its own Weights, whatever the bot has gained since.
type Plan struct {
	Venue
	Seed      int64         `json:"seed,string"`
	Optimizer string        `json:"optimizer"`
	Duels     bool          `json:"duels"`
	Warm      bool          `json:"warm"`              // the start came out of an earlier run
	Horizon   int           `json:"horizon,omitempty"` // the games over which SPSA plans its schedule
	Weights   weights.Table `json:"weights"`
	Start     arena.Bot     `json:"start"`
	Opponents []arena.Bot   `json:"opponents,omitempty"`
	Shipped   []float64     `json:"shipped,omitempty"` // to compare the answer with
}

// A Budget says when a run stops and how it is checked. A resumed run may change it.
type Budget struct {
	Games       int     `json:"games,omitempty"`
	Seconds     float64 `json:"seconds,omitempty"`
	CheckGames  int     `json:"check_games"`
	CheckSearch string  `json:"check_search,omitempty"`
}

// A ConfigFile is what the run's config said when it was last read, so that an edit is noticed.
type ConfigFile struct {
	Path   string              `json:"path"`
	Values map[string][]string `json:"values"`
}

// SaveSettings writes settings.json.
func (f *Folder) SaveSettings(s Settings) error {
	s.Format = Format
	return save(f.Path(SettingsFile), s)
}

// LoadSettings reads a run's settings. It needs no lock.
func LoadSettings(dir string) (Settings, error) {
	if err := expectRun(dir); err != nil {
		return Settings{}, err
	}
	path := filepath.Join(dir, SettingsFile)
	s, err := load[Settings](path)
	if err != nil {
		return s, Refusal{err}
	}
	if err := s.validate(); err != nil {
		return s, Refuse("%s is damaged: %w", path, err)
	}
	return s, nil
}

func (s Settings) validate() error {
	const maxSeats = 4
	plan := s.Plan
	if err := plan.Weights.Validate(); err != nil {
		return err
	}
	if plan.Game.Seats < 1 || plan.Game.Seats > maxSeats {
		return fmt.Errorf("a game of %d seats", plan.Game.Seats)
	}
	if s.Budget.Games <= 0 && s.Budget.Seconds <= 0 || s.Budget.CheckGames < 0 || s.TimeScale <= 0 {
		return errors.New("its budget or time scale is not positive")
	}
	if own := s.Own; own != nil && own.Referee != nil && len(own.Referee.Command) == 0 {
		return errors.New("its referee has no command")
	}
	vectors := [][]float64{plan.Start.Weights}
	for _, bot := range append(slices.Clone(plan.Opponents), arena.Bot{Weights: plan.Shipped}) {
		if bot.Weights != nil || bot.Name != "" && len(bot.Command) == 0 && bot.BuiltIn == "" {
			vectors = append(vectors, bot.Weights)
		}
	}
	for _, vector := range vectors {
		if err := plan.Weights.Check(vector); err != nil {
			return err
		}
	}
	return nil
}
