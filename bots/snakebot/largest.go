package snakebot

import (
	"container/heap"

	"bottune/engine/snake"
)

// rank is what a room was worth when it was last looked at. Rooms only shrink, so
// a stale rank is too high, and needs correcting only when it reaches the top.
type rank struct {
	size int32
	last snake.Cell
	room label
}

// ranking is a heap of the rooms. It is brought up to date only when a snake
// starts, so the first snake pays nothing for it.
type ranking []rank

func (r ranking) Len() int      { return len(r) }
func (r ranking) Swap(i, j int) { r[i], r[j] = r[j], r[i] }
func (r ranking) Less(i, j int) bool {
	return r[i].size > r[j].size || r[i].size == r[j].size && r[i].last > r[j].last
}

// Push and Pop only complete heap.Interface: a value passed to them would be allocated.
func (r *ranking) Push(interface{}) {}
func (r *ranking) Pop() interface{} { return nil }

// largestRoom returns the last cell, in reading order, of the largest room, or
// nowhere on a full board. Among equal rooms it prefers the later cell.
func (g *grid) largestRoom() snake.Cell {
	for i := len(g.ranking); i < len(g.rooms); i++ {
		g.ranking = append(g.ranking, rank{g.rooms[i].size, g.rooms[i].last, label(i)})
		heap.Fix(&g.ranking, i)
	}
	for {
		top := g.ranking[0]
		now := rank{g.rooms[top.room].size, g.lastCell(top.room), top.room}
		if now == top {
			return now.last
		}
		g.ranking[0] = now
		heap.Fix(&g.ranking, 0)
	}
}

// lastCell returns a room's last cell in reading order, or nowhere if it has none.
// Each scan resumes where the one before stopped.
func (g *grid) lastCell(l label) snake.Cell {
	r := &g.rooms[l]
	if r.size == 0 {
		return nowhere
	}
	for g.labels[r.last] != l {
		if r.last.Col() > int(r.left) {
			r.last--
		} else {
			r.last = snake.At(r.last.Row()-1, int(r.right))
		}
	}
	return r.last
}
