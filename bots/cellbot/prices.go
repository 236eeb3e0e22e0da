package cellbot

import "bottune/engine/cellularena"

const (
	numProteins = cellularena.NumProteins

	// harvestDistance is how far a source is from an organ that can harvest it
	// in one move: the harvester goes between them.
	harvestDistance = 2

	// patientTurns is how long proteins are saved for the fight rather than spent on filling.
	patientTurns = 60

	// maxIncome is the most sources of one protein that add to the evaluation.
	maxIncome = 32
)

// prices are the weights as points.
type prices struct {
	organ, attackNear, attackFar points
	protein                      [numProteins]points
	harvesters                   [maxIncome + 1]points // n sources, in units of the first
	falloff, prospectFalloff     [unreachable + 1]points
	youth                        [cellularena.MaxTurns]float64 // what the turn leaves of the economic terms

	threat, danger                       peril
	stake                                stakes
	front, rivalFront, corridor, larder  points
	airborne, prospect, rivalMeans       points
	unpaid, late, fillPace, tiebreak     points
	supplyCurve, reserveCurve, armsCurve curve

	haste, replyLoss, replyGain, doubtKill, doubtRace points

	// A group of terms costs no time while all its weights are off.
	seesThreats, seesLand, seesMeans, seesFoundation bool

	// These change from turn to turn.
	cell, rivalCell, idle, patience, starvation, stranded points
	arms, reserve, roots, vanguard, fedRoots              points
	harvester, nearness, missing, supply, foundation      [numProteins]points
}

func (p *prices) setForGame(w *Weights) {
	*p = prices{
		organ: toPoints(w.Organ), attackNear: toPoints(w.AttackNear), attackFar: toPoints(w.AttackFar),
		haste: toPoints(w.Haste),
	}
	p.setAdditions(w)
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

// setAdditions prices what the write-up lacks.
func (p *prices) setAdditions(w *Weights) {
	p.threat = peril{toPoints(w.ThreatSure), toPoints(w.ThreatOpen), toPoints(w.ThreatNear)}
	p.danger = peril{toPoints(w.DangerSure), toPoints(w.DangerOpen), toPoints(w.DangerNear)}
	p.stake = stakes{toPoints(w.StakeBreach), toPoints(w.StakeHarvester), toPoints(w.StakeRoot)}
	p.seesThreats = p.threat != peril{} || p.danger != peril{}

	p.front, p.rivalFront = toPoints(w.Front), toPoints(w.RivalFront)
	p.corridor, p.larder, p.airborne = toPoints(w.Corridor), toPoints(w.Larder), toPoints(w.Airborne)
	p.seesLand = p.front != 0 || p.rivalFront != 0 || p.corridor != 0 || p.larder != 0
	p.unpaid, p.late, p.fillPace = toPoints(w.Unpaid), toPoints(w.Late), toPoints(w.FillPace)

	p.tiebreak = toPoints(w.Tiebreak)

	p.rivalMeans = toPoints(w.RivalMeans)
	p.supplyCurve.fill(w.SupplyHalf)
	p.reserveCurve.fill(reserveHalf)
	p.armsCurve.fill(armsHalf)
	p.seesMeans = w.SupplyA+w.SupplyB+w.SupplyC+w.SupplyD+w.Arms+w.Reserve+w.Roots+w.FedRoots+w.Vanguard > 0

	p.prospect = toPoints(w.Prospect)
	fillFalloff(p.prospectFalloff[:], 0, w.ProspectFalloff)
	p.seesFoundation = w.IncomeA+w.IncomeB+w.IncomeC+w.IncomeD > 0

	p.replyLoss, p.replyGain = toPoints(w.ReplyLoss), toPoints(w.ReplyGain)
	p.doubtKill, p.doubtRace = toPoints(w.DoubtKill), toPoints(w.DoubtRace)
}

// setForTurn fixes the economic prices from the stock at the turn's start. If
// they followed the stock of each line, spending would look like a gain.
func (p *prices) setForTurn(w *Weights, at *phase, stock, income *cellularena.Stock) {
	land := tilted(w.TerritoryOpen, at.open) * tilted(w.TerritoryLate, at.late)
	p.cell, p.rivalCell = toPoints(land*w.Voronoi), toPoints(land*w.RivalVoronoi)

	economy := tilted(w.EconomyApart, at.apart) * tilted(w.EconomyOpen, at.open) * tilted(w.EconomyRich, at.rich)
	p.setMeans(w, at, economy)

	p.idle = toPoints(w.Idle)
	if !income.AffordsAny() {
		p.idle += toPoints(w.Stall * float64(at.turn) / openingTurns)
	}
	p.patience = 0
	if !at.sealed && !at.closing {
		p.patience = toPoints(w.Patience * float64(larger(patientTurns-at.turn, 0)) / patientTurns)
	}

	youth := 0.0
	p.starvation, p.stranded = 0, 0
	if !at.closing {
		youth, p.starvation, p.stranded = economy*p.youth[at.turn], toPoints(w.Starvation), toPoints(w.Stranded)
	}
	for i, harvester := range [...]float64{w.HarvesterA, w.HarvesterB, w.HarvesterC, w.HarvesterD} {
		want := youth * dampened(w.StockDecay, float64(stock[i]))
		p.harvester[i] = toPoints(want * harvester)
		p.nearness[i] = toPoints(want * w.Nearness)
		p.missing[i] = toPoints(want * w.Missing)
	}
}

// setMeans prices what we fight with. It loses its worth as the game runs out, and
// once the sides are sealed off.
func (p *prices) setMeans(w *Weights, at *phase, economy float64) {
	const fadingTurns, sealedShare = 30, 0.25
	share := economy * float64(smaller(at.turnsLeft-1, fadingTurns)) / fadingTurns
	p.arms, p.vanguard = toPoints(share*w.Arms), toPoints(share*w.Vanguard)
	if at.sealed {
		share, p.arms, p.vanguard = share*sealedShare, 0, 0
	}
	for i, supply := range [...]float64{w.SupplyA, w.SupplyB, w.SupplyC, w.SupplyD} {
		p.supply[i] = toPoints(share * supply)
	}
	for i, income := range [...]float64{w.IncomeA, w.IncomeB, w.IncomeC, w.IncomeD} {
		p.foundation[i] = toPoints(share * income)
		if at.closing {
			p.foundation[i] = 0
		}
	}
	p.reserve, p.roots, p.fedRoots = toPoints(share*w.Reserve), toPoints(share*w.Roots), toPoints(share*w.FedRoots)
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
