package constraint

// Islands do not affect each other, so how they are grouped changes no result. Small islands are
// packed into groups that fit a core's cache, and one worker takes such a group through all its
// substeps. The rest make up the shared group, which the workers solve together, a color at a time.
// Islands that something else ties together, as particles do, are in the shared group too.
//
// The size of an island or a group counts its bodies and its constraints.
const (
	// SharedGroup is the number of the shared group. The small groups follow it.
	SharedGroup = 0
	// fullGroupSize is the size at which a small group takes no more islands. It is also the size of
	// the largest small island.
	fullGroupSize = 1536
	// MaxGroupSize follows from that: a group that is not full takes one more small island.
	MaxGroupSize = 2 * fullGroupSize
	// minSizeToSplit is the size of the smallest active set that is worth splitting into groups.
	minSizeToSplit = 4 * fullGroupSize
	// retryAfter is how many changes pass before an active set that would not split is tried again.
	retryAfter = 32
)

// maxGroups returns the most groups that an active set of some size is split into.
func maxGroups(size int) int {
	if size < minSizeToSplit {
		return 1
	}
	return size/fullGroupSize + 2 // one group may not be full, and one is shared
}

// grouping finds the islands by union-find, and packs them into groups. Its lists are by body.
type grouping struct {
	// group is SharedGroup for a body that is not awake, if an active constraint names it.
	group  []int32
	parent []int32 // the root of an island is its lowest body
	size   []int32 // of the island, at its root
	wait   int     // how many changes remain until the next try
}

func newGrouping(bodies int) grouping {
	return grouping{group: make([]int32, bodies), parent: make([]int32, bodies), size: make([]int32, bodies)}
}

func (a *Active) size() int { return a.Bodies.Len() + a.Contacts + a.Joints }

// shouldTry counts a change of the active set, and reports whether that may be worth splitting.
func (g *grouping) shouldTry(active *Active) bool {
	g.wait = max(g.wait-1, 0)
	return active.size() >= minSizeToSplit && g.wait == 0 && !active.AllShared
}

// split gives each awake body a group, and returns how many groups there are. If that is one, all
// is in the shared group, and the bodies' entries mean nothing.
func (g *grouping) split(active *Active, contacts, joints []Entry) int {
	for body := range active.Bodies.All() {
		g.parent[body] = body
		g.size[body] = 1
	}
	for _, list := range [...][]Entry{contacts, joints} {
		for _, c := range list {
			g.addConstraint(active, c.BodyA, c.BodyB)
		}
	}
	if active.Shared != nil {
		for body := range active.Shared.All() {
			if active.Bodies.Has(body) {
				g.size[g.root(body)] = fullGroupSize + 1 // too large for a small group
			}
		}
	}

	groups, inSmallGroups := g.pack(active)
	if inSmallGroups < active.size()/2 {
		g.wait = retryAfter
		return 1
	}
	return groups
}

// stillShares reports whether the last split left in the shared group all that has to be there now.
// It is right only while the awake bodies are those of that split.
func (g *grouping) stillShares(active *Active) bool {
	if active.Shared == nil {
		return !active.AllShared
	}
	for body := range active.Shared.All() {
		if active.Bodies.Has(body) && g.group[body] != SharedGroup {
			return false
		}
	}
	return true
}

// addConstraint merges the islands of two bodies, and counts the constraint. A body that is not
// awake belongs to no island, so the constraint then counts as one from the other body to itself.
func (g *grouping) addConstraint(active *Active, a, b int32) {
	if !active.Bodies.Has(a) {
		g.group[a] = SharedGroup
		a = b
	} else if !active.Bodies.Has(b) {
		g.group[b] = SharedGroup
		b = a
	}
	rootA, rootB := g.root(a), g.root(b)
	root, other := min(rootA, rootB), max(rootA, rootB)
	if root != other {
		g.parent[other] = root
		g.size[root] += g.size[other]
	}
	g.size[root]++
}

// root returns the root of a body's island, and halves the path to it.
func (g *grouping) root(body int32) int32 {
	for g.parent[body] != body {
		g.parent[body] = g.parent[g.parent[body]]
		body = g.parent[body]
	}
	return body
}

// pack gives each island a group. It returns how many groups there are, and the size of all the
// small ones together.
func (g *grouping) pack(active *Active) (groups, inSmallGroups int) {
	open := int32(SharedGroup)
	openSize := int32(fullGroupSize) // so that the first small island opens a group
	for body := range active.Bodies.All() {
		root := g.root(body)
		switch {
		case root != body:
			g.group[body] = g.group[root] // the root is lower, and so already has its group
		case g.size[root] > fullGroupSize:
			g.group[root] = SharedGroup
		default:
			if openSize >= fullGroupSize {
				open++
				openSize = 0
			}
			g.group[root] = open
			openSize += g.size[root]
			inSmallGroups += int(g.size[root])
		}
	}
	return int(open) + 1, inSmallGroups
}
