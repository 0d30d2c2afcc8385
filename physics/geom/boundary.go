package geom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// This file finds the boundary of the area between an outline and its holes, which may touch.
//
// Each side is divided at the corners that lie on it, so that any two edges are the same or meet
// only at their ends. An edge is on the boundary if the area is on just one side of it. That leaves
// out a cut that is walked both ways, and the wall that two holes share. Counting crossings says what
// is inside, so it does not matter which way a loop goes round.

// loopID is 0 for the outline, and counts the holes from 1.
type loopID int

const rim loopID = 0

func (id loopID) String() string {
	if id == rim {
		return "the outline"
	}
	return fmt.Sprintf("hole %d", id-1)
}

// loop is the outline or a hole, without the points that repeat the one before.
type loop struct {
	points  []Vec
	indices []int // of each point in the caller's list
}

func loopOf(id loopID, points []Vec) (loop, error) {
	var l loop
	for i, p := range points {
		if !p.finite() {
			return loop{}, fmt.Errorf("%v: point %d, %v, is not finite", id, i, p)
		}
		if i == 0 || distance(p, l.points[len(l.points)-1]) >= MinEdge {
			l.points = append(l.points, p)
			l.indices = append(l.indices, i)
		}
	}
	for len(l.points) > 1 && distance(l.points[0], l.points[len(l.points)-1]) < MinEdge {
		l.points = l.points[:len(l.points)-1]
	}
	return l, nil
}

// side names a side as the caller knows it.
type side struct {
	loop     loopID
	from, to int
}

func (s side) String() string {
	return fmt.Sprintf("the side of %v from point %d to point %d", s.loop, s.from, s.to)
}

// other names the loop of another side, in a sentence whose subject is the loop of s.
func (s side) other(t side) string {
	if s.loop == t.loop {
		return "itself"
	}
	return t.loop.String()
}

// edge is a stretch of one or more sides, with no corner between its ends.
type edge struct {
	a, b  Vec
	sides []side
}

// toggle takes the loops that a point is inside to those of a point across the edge.
func (e edge) toggle(inside []bool) {
	for _, s := range e.sides {
		inside[s.loop] = !inside[s.loop]
	}
}

// boundaryOf checks some loops, and returns the edges that have the area on their left only.
func boundaryOf(loops []loop) ([]edge, error) {
	edges := edgesOf(loops)
	if err := cmp.Or(checkAreas(edges, len(loops)), checkCrossings(edges)); err != nil {
		return nil, err
	}
	var boundary []edge
	for i, e := range edges {
		right := insideRightOf(edges, i, len(loops))
		left := slices.Clone(right)
		e.toggle(left)
		if err := e.checkBetween(left, right); err != nil {
			return nil, err
		}
		switch {
		case inArea(left) && !inArea(right):
			boundary = append(boundary, e)
		case inArea(right) && !inArea(left):
			boundary = append(boundary, edge{e.b, e.a, e.sides})
		}
	}
	if len(boundary) == 0 {
		return nil, errors.New("the holes leave no area")
	}
	return boundary, checkGaps(boundary)
}

// inArea reports whether a point that is inside some loops is inside the outline and no hole.
func inArea(inside []bool) bool { return inside[rim] && !slices.Contains(inside[rim+1:], true) }

// weld moves each point that touches an earlier one on to it, and returns the distinct points.
func weld(loops []loop) (corners []Vec) {
	for _, l := range loops {
		for i, p := range l.points {
			if k := slices.IndexFunc(corners, func(c Vec) bool { return distance(c, p) < touchTolerance }); k >= 0 {
				l.points[i] = corners[k]
			} else {
				corners = append(corners, p)
			}
		}
	}
	return corners
}

// edgesOf divides the sides of some loops into edges. Each runs toward +y, or if it is level toward −x.
func edgesOf(loops []loop) (edges []edge) {
	corners := weld(loops)
	indexOf := map[[2]Vec]int{}
	for id, l := range loops {
		for i, start := range l.points {
			next := (i + 1) % len(l.points)
			stops := cornersAlong(corners, start, l.points[next])
			for k := 1; k < len(stops); k++ {
				a, b := stops[k-1], stops[k]
				if a.Y > b.Y || a.Y == b.Y && a.X < b.X {
					a, b = b, a
				}
				n, known := indexOf[[2]Vec{a, b}]
				if !known {
					n = len(edges)
					indexOf[[2]Vec{a, b}] = n
					edges = append(edges, edge{a: a, b: b})
				}
				edges[n].sides = append(edges[n].sides, side{loopID(id), l.indices[i], l.indices[next]})
			}
		}
	}
	return edges
}

// cornersAlong returns in order the corners that touch the side from a to b, its ends among them.
func cornersAlong(corners []Vec, a, b Vec) (stops []Vec) {
	for _, c := range corners {
		if distanceToSide(c, a, b) < touchTolerance {
			stops = append(stops, c)
		}
	}
	slices.SortStableFunc(stops, func(p, q Vec) int { return cmp.Compare(dot(a, b, p), dot(a, b, q)) })
	return stops
}

// insideRightOf returns which loops hold a point just to the right of the middle of edge i. It counts
// the edges that a ray toward +x crosses. A corner at the ray's height counts as below it, so the
// ray starts just above a level edge, which is to its right.
func insideRightOf(edges []edge, i, loops int) []bool {
	x := float64((float64(edges[i].a.X) + float64(edges[i].b.X)) / 2)
	y := float64((float64(edges[i].a.Y) + float64(edges[i].b.Y)) / 2)
	inside := make([]bool, loops)
	for k, e := range edges {
		ax, ay := float64(e.a.X), float64(e.a.Y)
		bx, by := float64(e.b.X), float64(e.b.Y)
		if k != i && ay <= y && y < by && (bx-ax)*(y-ay) > (by-ay)*(x-ax) {
			e.toggle(inside)
		}
	}
	return inside
}

// checkAreas refuses a loop that walks back over all of its edges.
func checkAreas(edges []edge, loops int) error {
	hasArea := make([]bool, loops)
	changes := make([]bool, loops)
	for _, e := range edges {
		clear(changes)
		e.toggle(changes)
		for _, s := range e.sides {
			hasArea[s.loop] = hasArea[s.loop] || changes[s.loop]
		}
	}
	if id := slices.Index(hasArea, false); id >= 0 {
		return fmt.Errorf("%v encloses no area", loopID(id))
	}
	return nil
}

func checkCrossings(edges []edge) error {
	for i, e := range edges {
		for _, earlier := range edges[:i] {
			if crosses(e.a, e.b, earlier.a, earlier.b) {
				s, t := e.sides[0], earlier.sides[0]
				return fmt.Errorf("%v crosses %s: %v crosses %v", s.loop, s.other(t), s, t)
			}
		}
	}
	return nil
}

// checkBetween checks an edge, given the loops that hold the points on each side of it.
func (e edge) checkBetween(left, right []bool) error {
	for _, s := range e.sides {
		if !left[s.loop] && !right[s.loop] {
			return fmt.Errorf("%v touches itself: %v is walked both ways, and is not a cut through the inside", s.loop, s)
		}
	}
	for _, inside := range [...][]bool{left, right} {
		var holes []loopID
		for id := rim + 1; int(id) < len(inside); id++ {
			if inside[id] {
				holes = append(holes, id)
			}
		}
		switch {
		case len(holes) > 0 && !inside[rim]:
			return fmt.Errorf("%v is outside the outline, at %v", holes[0], e.sides[0])
		case len(holes) > 1:
			return fmt.Errorf("%v overlaps %v, at %v", holes[1], holes[0], e.sides[0])
		}
	}
	return nil
}

// checkGaps keeps each corner [MinEdge] from the edges that do not end there, so that no cut
// between two corners is too short to be a side.
func checkGaps(boundary []edge) error {
	for _, from := range boundary {
		corner := from.a
		for _, e := range boundary {
			if corner != e.a && corner != e.b && distanceToSide(corner, e.a, e.b) < MinEdge {
				s, t := from.sides[0], e.sides[0]
				return fmt.Errorf("%v nearly touches %s: %v is within %v of %v", s.loop, s.other(t), corner, MinEdge, t)
			}
		}
	}
	return nil
}

// trace links the edges of a boundary into rings. Where several leave a corner, a ring takes the
// sharpest turn to the left, which keeps it beside the same part of the area.
func trace(boundary []edge) (rings []ring) {
	used := make([]bool, len(boundary))
	for first := range boundary {
		var r ring
		for i := first; i >= 0 && !used[i]; i = following(boundary, boundary[i]) {
			used[i] = true
			r = append(r, boundary[i].a)
		}
		if r != nil {
			rings = append(rings, r)
		}
	}
	return rings
}

// following returns the edge that turns most to the left from the end of another.
func following(boundary []edge, arrival edge) int {
	turnsLeft := func(e edge) bool { return Turn(arrival.a, arrival.b, e.b) > 0 }
	isLeftOf := func(e, other edge) bool {
		if turnsLeft(e) != turnsLeft(other) {
			return turnsLeft(e)
		}
		return Turn(e.a, other.b, e.b) > 0
	}
	best := -1
	for i, e := range boundary {
		if e.a == arrival.b && (best < 0 || isLeftOf(e, boundary[best])) {
			best = i
		}
	}
	return best
}
