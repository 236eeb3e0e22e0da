# A single-player game: the cost grows with the distance from a = 0.8, depth = 5.
BEGIN {
	seed = ARGV[1]
	miss = 1000 * (ENVIRON["WEIGHT_a"] - 0.8)^2 + 10 * (ENVIRON["WEIGHT_depth"] - 5)^2
	printf "Score = %d\n", (1 + seed % 5) * (100 + miss)
}
