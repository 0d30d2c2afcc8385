package solver

import "github.com/retrace/retrace/physics/internal/dim2/lanes"

// Islands do not affect each other, so how they are grouped changes no result.
// Small ones are packed into groups that fit a core's cache, and one worker takes
// such a group through all its substeps. The rest make up group 0, which the
// workers share a color at a time.
const (
	// groupSize is the bodies and constraints that fill a group, and the most that
	// a small island has. So a group has under twice as many.
	groupSize = 1536
	// leastSplit is the smallest load that is worth splitting.
	leastSplit = 4 * groupSize
	// patience is how many changes pass before a load that would not split is
	// tried again.
	patience = 32
)

func mostGroups(load int) int {
	if load < leastSplit {
		return 1
	}
	return load/groupSize + 2
}

// grouping finds islands by union-find.
type grouping struct {
	group  []int32 // by body; 0 for one that is not awake
	parent []int32 // the lowest body of an island is its root
	size   []int32
	wait   int
}

func newGrouping(bodies int) grouping {
	return grouping{group: make([]int32, bodies), parent: make([]int32, bodies), size: make([]int32, bodies)}
}

// split gives each body a group, and returns how many groups there are. If that is
// one, the bodies' groups mean nothing.
func (g *grouping) split(e *lanes.Env, load *ActiveSet) int {
	total := load.Bodies.Len() + load.Contacts.Len() + load.Joints.Len()
	g.wait = max(g.wait-1, 0)
	if total < leastSplit || g.wait > 0 || load.Fluid != nil {
		return 1
	}
	for body := range load.Bodies.All() {
		g.parent[body], g.size[body] = body, 1
	}
	tie := func(a, b int32) {
		if !load.Bodies.Has(a) {
			g.group[a], a = 0, b
		} else if !load.Bodies.Has(b) {
			g.group[b], b = 0, a
		}
		a, b = g.root(a), g.root(b)
		a, b = min(a, b), max(a, b)
		if a != b {
			g.parent[b] = a
			g.size[a] += g.size[b]
		}
		g.size[a]++
	}
	for c := range load.Contacts.All() {
		tie(e.ContactInfos[c].BodyA, e.ContactInfos[c].BodyB)
	}
	for j := range load.Joints.All() {
		tie(e.Joints[j].BodyA, e.Joints[j].BodyB)
	}

	last, filled, small := int32(0), int32(groupSize), 0
	for body := range load.Bodies.All() {
		switch root := g.root(body); {
		case root != body:
			g.group[body] = g.group[root]
		case g.size[body] > groupSize:
			g.group[body] = 0
		default:
			if filled >= groupSize {
				last, filled = last+1, 0
			}
			g.group[body], filled, small = last, filled+g.size[body], small+int(g.size[body])
		}
	}
	if small < total/2 {
		g.wait = patience
		return 1
	}
	return int(last) + 1
}

func (g *grouping) root(body int32) int32 {
	for g.parent[body] != body {
		g.parent[body] = g.parent[g.parent[body]]
		body = g.parent[body]
	}
	return body
}
