package cellbot

import "bottune/engine/cellularena"

const (
	numProteins = cellularena.NumProteins

	// harvestDistance is how far a source is from an organ that can harvest it
	// in one move: the harvester goes between them.
	harvestDistance = 2

	// maxIncome is the most sources of one protein that add to the evaluation.
	maxIncome = 32
)

// prices are the evaluation's weights as points.
type prices struct {
	organ                 points
	cell, rivalCell       points
	attackNear, attackFar points
	haste, idle           points
	protein               [numProteins]points
	harvesters            [maxIncome + 1]points // n sources, in units of the first
	falloff               [unreachable + 1]points
	youth                 [cellularena.MaxTurns]float64 // what the turn leaves of the economic terms

	// These change from turn to turn.
	starvation, stranded         points
	harvester, nearness, missing [numProteins]points
}

func (p *prices) setForGame(w *Weights) {
	*p = prices{
		organ: toPoints(w.Organ), cell: toPoints(w.Voronoi), rivalCell: toPoints(w.RivalVoronoi),
		attackNear: toPoints(w.AttackNear), attackFar: toPoints(w.AttackFar),
		haste: toPoints(w.Haste), idle: toPoints(w.Idle),
	}
	for i, weight := range [...]float64{w.ProteinA, w.ProteinB, w.ProteinC, w.ProteinD} {
		p.protein[i] = toPoints(weight)
	}

	logN := 0.0
	for n := 1; n <= maxIncome; n++ {
		p.harvesters[n] = p.harvesters[n-1] + toPoints(dampened(w.HarvesterDecay, logN))
		logN += logStep(n)
	}
	fillFalloff(p.falloff[:smaller(w.NearnessRadius, unreachable)+1], harvestDistance, w.NearnessFalloff)

	left := 1.0
	for turn := range p.youth {
		p.youth[turn] = left
		left *= 1 - w.TurnDecay
	}
}

// setForTurn fixes the economic prices from the stock at the turn's start. If
// they followed the stock of each line, spending would look like a gain.
func (p *prices) setForTurn(w *Weights, turn int, stock *cellularena.Stock, closing bool) {
	youth := 0.0
	p.starvation, p.stranded = 0, 0
	if !closing {
		youth, p.starvation, p.stranded = p.youth[turn], toPoints(w.Starvation), toPoints(w.Stranded)
	}
	for i, harvester := range [...]float64{w.HarvesterA, w.HarvesterB, w.HarvesterC, w.HarvesterD} {
		want := youth * dampened(w.StockDecay, float64(stock[i]))
		p.harvester[i] = toPoints(want * harvester)
		p.nearness[i] = toPoints(want * w.Nearness)
		p.missing[i] = toPoints(want * w.Missing)
	}
}

// fillFalloff fills a table by distance: 1 up to flat, then shrinking by a factor each step.
func fillFalloff(table []points, flat int, factor float64) {
	value := 1.0
	for distance := range table {
		if distance > flat {
			value *= factor
		}
		table[distance] = toPoints(value)
	}
}
