package snakebot

// walls is a union-find of the taken cells, connected by sides or corners. A cell
// that touches no other starts a wall; every other cell adopts a neighbour's.
// An entry holds its wall's parent or, at a root, minus the size of its tree.
type walls []label

func (w *walls) add() label {
	*w = append(*w, -1)
	return label(len(*w) - 1)
}

func (w walls) root(wall label) label {
	root := wall
	for w[root] >= 0 {
		root = w[root]
	}
	if wall != root {
		w[wall] = root
	}
	return root
}

// join makes two walls one. It reports false if they were one already.
func (w walls) join(a, b label) bool {
	a, b = w.root(a), w.root(b)
	if a == b {
		return false
	}
	if w[a] > w[b] {
		a, b = b, a
	}
	w[a] += w[b]
	w[b] = a
	return true
}
