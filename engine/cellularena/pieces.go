package cellularena

// MaxTurns is the length of a game that nothing ends sooner.
const MaxTurns = 100

// EatenSourceYield is the protein that an organ gets from the source it replaces.
const EatenSourceYield = 3

// Direction is the way that an organ faces. North is toward row 0.
type Direction uint8

// The directions, clockwise.
const (
	North Direction = iota
	East
	South
	West
)

const directionLetters = "NESW"

// Opposite returns the direction turned by half a circle.
func (d Direction) Opposite() Direction { return d ^ 2 }

// String returns the protocol's letter.
func (d Direction) String() string { return directionLetters[d : d+1] }

// Protein is one of the four resources.
type Protein uint8

// The proteins. NoProtein stands for a cell without a source.
const (
	ProteinA Protein = iota
	ProteinB
	ProteinC
	ProteinD
	NoProtein
)

// NumProteins is the length of an array indexed by Protein.
const NumProteins = 4

const proteinLetters = "ABCD-"

// String returns the protocol's letter.
func (p Protein) String() string { return proteinLetters[p : p+1] }

// OrganType is what an organ does.
type OrganType uint8

// The types of organ. NoOrgan stands for a cell without one.
const (
	NoOrgan OrganType = iota
	Basic
	Harvester
	Tentacle
	Sporer
	Root
)

var organNames = [...]string{"NONE", "BASIC", "HARVESTER", "TENTACLE", "SPORER", "ROOT"}

var organCosts = [...]Stock{
	Basic:     {1, 0, 0, 0},
	Harvester: {0, 0, 1, 1},
	Tentacle:  {0, 1, 1, 0},
	Sporer:    {0, 1, 0, 1},
	Root:      {1, 1, 1, 1},
}

// String returns the protocol's name.
func (t OrganType) String() string { return organNames[t] }

// Cost returns the proteins that one organ of the type takes.
func (t OrganType) Cost() Stock { return organCosts[t] }

// Organ is one cell of an organism.
type Organ struct {
	ID     int32
	RootID int32 // names the organism; a root's is its own ID
	Parent Cell  // always a neighbour; NoCell for a root
	Type   OrganType
	Facing Direction
	Owner  uint8
}

// Stock is an amount of each protein.
type Stock [NumProteins]int32

// Affords reports whether the stock pays for one organ of the type.
func (s *Stock) Affords(t OrganType) bool {
	cost := &organCosts[t]
	return (s[0]-cost[0])|(s[1]-cost[1])|(s[2]-cost[2])|(s[3]-cost[3]) >= 0 // one branch, not four
}

// AffordsAny reports whether the stock pays for an organ of some type.
func (s *Stock) AffordsAny() bool {
	return s.Affords(Basic) || s.Affords(Harvester) || s.Affords(Tentacle) || s.Affords(Sporer)
}

// Pay takes away the cost of one organ.
func (s *Stock) Pay(t OrganType) {
	cost := &organCosts[t]
	s[0], s[1], s[2], s[3] = s[0]-cost[0], s[1]-cost[1], s[2]-cost[2], s[3]-cost[3]
}

// Gain adds another stock.
func (s *Stock) Gain(other *Stock) {
	s[0], s[1], s[2], s[3] = s[0]+other[0], s[1]+other[1], s[2]+other[2], s[3]+other[3]
}

// Total returns the number of proteins of all kinds.
func (s *Stock) Total() int {
	return int(s[0]) + int(s[1]) + int(s[2]) + int(s[3])
}
