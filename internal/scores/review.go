package scores

import "bottune/internal/game"

// Review judges some results in the light of them all. It is for games that were played at different
// times: a broken bot that played alone had no other scores to be compared with.
func (g *Guard) Review(results []*game.Result) {
	for _, result := range results {
		g.count(*result)
	}
	for _, result := range results {
		*result = g.judge(*result)
	}
}
