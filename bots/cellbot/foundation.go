package cellbot

import "bottune/engine/cellularena"

// C and D come first, the scarcer before the other, as they pay for harvesters.
var (
	cFirst = [...]cellularena.Protein{cellularena.ProteinC, cellularena.ProteinD, cellularena.ProteinB, cellularena.ProteinA}
	dFirst = [...]cellularena.Protein{cellularena.ProteinD, cellularena.ProteinC, cellularena.ProteinB, cellularena.ProteinA}
)

// foundation prices an income of each protein: in full if we have it, and in part
// if our stock still pays for the way to a source and for its harvester. Spending
// the last C or D on anything else therefore forfeits all the incomes that are left.
func (b *Bot) foundation(r *raceResult) (sum points) {
	const plenty = 1 << 10 // stands for a protein that we harvest
	p := &b.prices
	if !p.seesFoundation {
		return 0
	}
	stock, income := b.state.Stock[b.us], &b.state.Income[b.us]
	for i := range stock {
		if income[i] > 0 {
			stock[i] = plenty
			sum += p.foundation[i]
		}
		if b.state.Income[b.rival][i] > 0 {
			sum -= p.rivalMeans.scaled(p.foundation[i])
		}
	}

	order := &cFirst
	if stock[cellularena.ProteinD] < stock[cellularena.ProteinC] {
		order = &dFirst
	}
	share := p.prospect
	for _, i := range order {
		steps := r.nearest[i]
		if income[i] > 0 || steps > b.weights.MissingRadius {
			continue
		}
		left := stock
		if left.Affords(cellularena.Harvester) {
			left.Pay(cellularena.Harvester)
			if walks := larger(steps-harvestDistance, 0); payWalks(&left, walks) {
				stock = left
				stock[i] = plenty
				sum += p.foundation[i].scaled(share.scaled(p.prospectFalloff[walks]))
			}
		} else if stock[i] == 0 && i >= cellularena.ProteinC && payWalks(&left, steps) {
			// Eating the source is the only way back to harvesters.
			stock = left
			stock[i] = cellularena.EatenSourceYield
			share = share.scaled(p.prospectFalloff[steps])
		}
	}
	return sum
}

// payWalks pays for so many organs of any type, and reports whether the stock lasts.
func payWalks(stock *cellularena.Stock, walks int) bool {
	basics := smaller(walks, int(stock[cellularena.ProteinA]))
	stock[cellularena.ProteinA] -= int32(basics)
	for ; walks > basics; walks-- {
		t := walkingType(stock)
		if !stock.Affords(t) {
			return false
		}
		stock.Pay(t)
	}
	return true
}
