package report

import (
	"fmt"
	"math"

	"bottune/internal/phrase"
	"bottune/internal/stats"
	"bottune/tuner"
)

// progress is the strength against the games played.
type progress struct {
	Title       string
	Summary     string // in place of the picture
	Solo        bool
	Scaled      bool // the scale of scores differs by seed
	Curve       *curve
	X, Y        []tick
	Start, Last *mark // the start's level, and the checked answer's
	Missing     int   // games that the log has lost
}

type mark struct {
	span
	Label string
}

func (r *run) progress(d *digest) progress {
	game := r.Plan.Game
	p := progress{Title: "The candidates' " + game.Measure, Solo: r.solo(), Scaled: game.Relative, Missing: max(0, r.Games-d.played)}
	if !r.solo() {
		p.Title += " against the start"
	} else if game.Minimize {
		p.Title += "; lower is better"
	}
	places, figures := d.strengthPoints()
	if len(figures) < 2 {
		return p
	}
	p.Summary = fmt.Sprintf("From %s to %s", phrase.Figure(game, figures[0]), phrase.Figure(game, figures[len(figures)-1]))

	var extremes []float64
	start, last := r.levels()
	for _, f := range figures {
		extremes = append(extremes, f.Low, f.High)
	}
	if start != nil {
		extremes = append(extremes, start.Mean)
	}
	if last != nil {
		extremes = append(extremes, last.Low, last.High)
	}
	y := axisOver(extremes...)
	spans := make([]span, len(figures))
	for i, f := range figures {
		spans[i] = y.span(f)
	}
	p.Curve = new(newCurve(places, spans))
	p.X = axis{0, float64(r.Games)}.ticks(func(games float64) string { return phrase.Count(int(games)) })
	p.Y = y.ticks(func(value float64) string {
		if game.Share {
			return phrase.Within(100*value, 100*(y.to-y.from)) + "%"
		}
		return phrase.Within(value, y.to-y.from)
	})
	if start != nil {
		p.Start = &mark{y.span(*start), "start"}
	}
	if last != nil {
		p.Last = &mark{y.span(*last), phrase.Measure(game, last.Mean)}
	}
	return p
}

// levels returns the strength of the start and of the tuned weights, as far as they are known.
func (r *run) levels() (start, answer *tuner.Interval) {
	if !r.solo() {
		start = &tuner.Interval{Mean: 0.5}
	}
	if r.checked() && r.Summary.Check.Interval.Bounded() {
		answer = &r.Summary.Check.Interval
		if r.solo() {
			start = r.Summary.Check.Second
		}
	}
	return start, answer
}

// strengthPoints pools the stretches into points that share no game. The games of one seed are
// not independent, so an interval goes by the spread between stretches.
func (d *digest) strengthPoints() (places []float64, figures []tuner.Interval) {
	const mostPoints, fewestPooled = 30, 8
	var filled []int
	for i, stretch := range d.strength {
		if stretch.Count() > 0 {
			filled = append(filled, i)
		}
	}
	points := min(mostPoints, len(filled)/fewestPooled, int(math.Sqrt(float64(len(filled)))))
	for point := range points {
		var place, results stats.Sample
		for _, i := range filled[point*len(filled)/points : (point+1)*len(filled)/points] {
			place.Add(100 * float64(i) / strengthStretches)
			results.Add(d.strength[i].Mean())
		}
		interval := results.Interval()
		if !d.solo() {
			interval = results.RateInterval()
		}
		if interval.Bounded() {
			places, figures = append(places, place.Mean()), append(figures, interval)
		}
	}
	return places, figures
}
