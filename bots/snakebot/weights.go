package snakebot

// Weights holds every factor, radius and threshold of the bot. A distance is a
// number of steps across an empty board, and a depth is a number of steps from the
// core across the board as it is. The weights without an off value are the write-up's.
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

	Straight float64 `initial:"0.2" range:"-0.4,1.8" off:"0" about:"Bonus for moving on in the same direction."`
	Bridge   float64 `initial:"0.2" range:"-0.6,1.6" off:"0" about:"Penalty for a cell that has taken cells on separate sides, and so closes a passage."`
	CutOff   float64 `initial:"0.03" range:"0,0.2" off:"0" about:"Penalty for each cell that a move cuts off from its room, up to 40."`
	Guard    float64 `initial:"10" range:"1,40" off:"0" about:"Penalty for a move that shuts our other end in."`

	Escape       float64 `initial:"20" range:"2,60" scale:"log" off:"0" about:"Bonus for the first step of the safest way out, when that way passes near Chef."`
	EscapeRadius int     `initial:"22" range:"12,60" off:"0" about:"An end nearer than this to one of Chef's looks for its way out."`
	EscapeCells  int     `initial:"1000" range:"300,4000" off:"0" about:"How many cells the search for a way out covers."`
	DangerRadius int     `initial:"12" range:"5,15" off:"0" about:"A cell within this many steps of Chef's ends is in danger, by the square of the steps to spare."`
	EscapeHome   float64 `initial:"1" range:"0.1,10" scale:"log" off:"0" about:"The danger that a way out may run for each step that it ends nearer the core."`
	EscapeCalm   float64 `initial:"0.5" range:"0,1.5" off:"0" about:"Moves before an end that is safe looks again, for each step that Chef is beyond danger_radius."`

	Outward   float64 `initial:"0.6" range:"0.2,3" off:"0" about:"Bonus to the working end for each step of depth. When off, there is no core and the ends take turns."`
	Homeward  float64 `initial:"0.8" range:"0.3,4" off:"0" about:"Penalty for each step of depth to an end that is retreating."`
	DepthCap  int     `initial:"9" range:"2,18" off:"0" about:"The largest difference in depth that counts between two moves."`
	Survey    float64 `initial:"0.05" range:"0.025,0.15" scale:"log" off:"0" about:"Moves between two surveys of a room, as a share of its size."`
	Repair    int     `initial:"700" range:"0,1000" off:"0" about:"The most cells whose depth is corrected after one of our moves."`
	CoreReach float64 `initial:"2.5" range:"0.7,8" scale:"log" off:"0" about:"How far from an end that is alone in its room the core lies, in square roots of the room's size."`

	NeckLimit  float64 `initial:"3" range:"1,12" scale:"log" off:"0" about:"The working end retreats when the necks between it and the core add up to more risk than this."`
	NeckGrowth float64 `initial:"10" range:"0,30" off:"0" about:"How fast neck_limit grows, as a multiple of itself, with the share of the board that fills once rooms form."`
	NeckAlone  float64 `initial:"0.6" range:"0.2,2" scale:"log" off:"0" about:"Factor on neck_limit for an end that has no spare in its room."`
	NeckPocket float64 `initial:"0.06" range:"0.005,0.15" scale:"log" off:"0" about:"A neck counts half when this share of the board lies on our side of it."`

	Relief         float64 `initial:"0.8" range:"0.4,1.1" off:"0" about:"The spare relieves the worker when its exposure, times this, exceeds the worker's by relief_margin."`
	ReliefMargin   float64 `initial:"0.6" range:"0,3" off:"0" about:"The exposure that the spare bears without relieving the worker."`
	ReliefEvery    float64 `initial:"0.0007" range:"0.0004,0.004" scale:"log" off:"0" about:"Moves between two comparisons of the ends' exposure, as a share of the board."`
	Urgency        float64 `initial:"0.35" range:"0.05,3" scale:"log" off:"0" about:"Once the ends are parted, the one with the larger room works; each unit of exposure adds this share to a room's size."`
	ExposurePocket float64 `initial:"0.015" range:"0.004,0.04" scale:"log" off:"0" about:"A neck adds half as much exposure when this share of the board lies on the end's side of it."`

	Decoy       float64 `initial:"0.1" range:"0,0.2" off:"0" about:"Until the snake covers this share of the board, it leaves corridors for Chef to waste its moves in."`
	DecoyLength int     `initial:"500" range:"150,1000" off:"0" about:"The longest of those corridors."`
	DecoyGap    int     `initial:"10" range:"3,30" off:"0" about:"How many steps the worker may stray from a corridor's wall, to fill the gap behind it."`
}
