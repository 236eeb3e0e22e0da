package snakebot

// Go 1.18 has no min or max. All of these compile to code without a branch.

func lesser(a, b int) int {
	if a < b {
		return a
	}
	return b
}

func greater(a, b int) int {
	if a > b {
		return a
	}
	return b
}

func absolute(a int) int { return greater(a, -a) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
