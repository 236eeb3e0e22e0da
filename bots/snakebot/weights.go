package snakebot

// Weights holds every factor, radius and threshold of the bot. A distance is a
// number of steps across an empty board.
type Weights struct {
	StartRow float64 `initial:"0.9" range:"0.5,1" about:"Where the first snake starts, from the top (0) to the bottom (1)."`
	StartCol float64 `initial:"0.5" range:"0,1" about:"Where the first snake starts, from the left (0) to the right (1)."`

	Down float64 `initial:"1" range:"0,3" about:"Bonus for moving down rather than sideways."`
	Up   float64 `initial:"1" range:"0,3" about:"Penalty for moving up rather than sideways."`

	SmallerRoom float64 `initial:"100" range:"5,2000" scale:"log" about:"Penalty for entering a smaller room, times the share by which it falls short of the largest in reach."`

	TakenSide   float64 `initial:"0.6" range:"-1,3" about:"Bonus for each taken cell that shares a side with the new cell."`
	TakenCorner float64 `initial:"0.3" range:"-1,2" about:"Bonus for each taken cell that shares only a corner with the new cell."`

	OtherEnd       float64 `initial:"1" range:"0,4" about:"Penalty for each step that the new cell lies within other_end_radius of our other end."`
	OtherEndRadius int     `initial:"12" range:"0,50" about:"The distance up to which our ends repel each other."`

	Chef       float64 `initial:"1.5" range:"0,5" about:"Penalty for each step that the new cell lies within chef_radius of Chef's head, and likewise of its tail."`
	ChefRadius int     `initial:"8" range:"0,24" about:"The distance up to which Chef's ends repel ours."`
	FleeRadius int     `initial:"10" range:"0,30" about:"An end nearer than this to one of Chef's moves out of turn."`
}
