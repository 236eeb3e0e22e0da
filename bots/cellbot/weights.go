package cellbot

// Weights holds every number of the evaluation and the pruning. The evaluation
// is in points, and an organ is worth about one. Distances are steps through
// free cells.
type Weights struct {
	Organ        float64 `initial:"1" range:"0.2,4" about:"Each organ that we have more than the rival."`
	Voronoi      float64 `initial:"0.5" range:"0,1.5" about:"Each free cell that we reach before the rival."`
	RivalVoronoi float64 `initial:"0.1" range:"0,1" about:"Penalty for each free cell that the rival reaches before us."`

	ProteinA float64 `initial:"0.35" range:"0,1.5" about:"Each A in stock."`
	ProteinB float64 `initial:"0.35" range:"0,1.5" about:"Each B in stock."`
	ProteinC float64 `initial:"0.35" range:"0,1.5" about:"Each C in stock."`
	ProteinD float64 `initial:"0.35" range:"0,1.5" about:"Each D in stock."`

	HarvesterA     float64 `initial:"18" range:"0,60" about:"The first harvested source of A."`
	HarvesterB     float64 `initial:"18" range:"0,60" about:"The first harvested source of B."`
	HarvesterC     float64 `initial:"20" range:"0,60" about:"The first harvested source of C."`
	HarvesterD     float64 `initial:"18" range:"0,60" about:"The first harvested source of D."`
	HarvesterDecay float64 `initial:"3" range:"0.3,30" scale:"log" about:"The nth source of a protein is worth the first divided by 1 + this * ln n."`

	Nearness        float64 `initial:"0.4" range:"0,2" about:"Each unharvested source on our side within 2 steps."`
	NearnessFalloff float64 `initial:"0.6" range:"0.1,0.95" about:"What is left of nearness after each further step."`
	NearnessRadius  int     `initial:"5" range:"2,10" about:"The farthest source that counts for nearness."`

	AttackNear float64 `initial:"4" range:"0,20" about:"Each free cell beside the rival that our tentacles face."`
	AttackFar  float64 `initial:"1.5" range:"0,10" about:"Each free cell 2 steps from the rival that our tentacles face."`

	Starvation    float64 `initial:"25" range:"0,80" about:"Penalty while our income can pay for no organ."`
	Stranded      float64 `initial:"10" range:"0,40" about:"Penalty while our stock cannot pay for a harvester, so that our income cannot grow."`
	Missing       float64 `initial:"1" range:"0,4" about:"Penalty for each step to the nearest source of a protein that we do not harvest."`
	MissingRadius int     `initial:"10" range:"3,20" about:"The most steps that the missing penalty counts."`

	TurnDecay    float64 `initial:"0.015" range:"0,0.06" about:"The share that the harvester, nearness and missing terms lose each turn."`
	StockDecay   float64 `initial:"0.08" range:"0.005,1" scale:"log" about:"Those terms are divided by 1 + this * our stock of the protein."`
	ClosingTurns int     `initial:"6" range:"0,30" about:"In this many last turns, income no longer counts and no organism waits."`

	Haste float64 `initial:"0.6" range:"0,2" about:"How much of a line's score carries over to the next turn, so that sooner is better."`
	Idle  float64 `initial:"0.5" range:"0,3" about:"Penalty for each turn that an organism waits."`

	PruneStock   float64 `initial:"0.15" range:"0.01,2" scale:"log" about:"Pruning: how much each protein in stock lessens the need for its sources."`
	PruneIncome  float64 `initial:"2" range:"0.1,20" scale:"log" about:"Pruning: how much each harvested source lessens the need for more of its kind."`
	PruneFalloff float64 `initial:"0.75" range:"0.3,0.98" about:"Pruning: what is left of a source's pull after each step."`
	PruneEat     float64 `initial:"0.9" range:"0,2" about:"Pruning: a source's pull on its own cell, against 1 at harvesting distance."`
	PruneBeside  float64 `initial:"0.7" range:"0,2" about:"Pruning: a source's pull on the cells beside it, which are too near to harvest from."`
	PruneRival   float64 `initial:"0.005" range:"0,0.03" about:"Pruning: what each step from the rival costs an action toward protein."`
	PruneProtein float64 `initial:"1" range:"0,6" about:"Pruning: how many steps a full pull is worth to an action toward the rival."`
	PruneHorizon int     `initial:"28" range:"8,48" about:"Pruning: distances beyond this count as this."`

	SporeLeapProtein float64 `initial:"0.03" range:"0,0.15" about:"Pruning: each step that a spore toward protein lands away from our organs."`
	SporeLeapRival   float64 `initial:"0.2" range:"0,1.5" about:"Pruning: each step that a spore toward the rival lands away from our organs."`
	SporeMinLeap     int     `initial:"3" range:"1,8" about:"Pruning: a spore lands at least this far from our organs."`
	SporeStandoff    int     `initial:"3" range:"1,8" about:"Pruning: a spore lands at least this far from the rival."`
}
