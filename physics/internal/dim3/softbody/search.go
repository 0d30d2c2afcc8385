package softbody

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// A search lists what may touch if every particle and body keeps to its course for the rest of the step, within a
// margin. It is done again when one does not.

// neighbor is a shape that is near a soft body.
type neighbor struct {
	collider *collide.Shape
	proxy    int32
	// These are the pose of its body's center of mass as the step began, from the soft body's origin.
	center   Vec
	rotation geom3d.Quat

	conveyor Vec // the velocity of its surface, in the world's axes as the step began
	friction float32
	isOneWay bool

	expected motion // of its body, by the last search
	// Its probes are those of particles, and then those of faces.
	firstProbe, firstFace, endProbe int32
}

// toRest takes a point back along the way that the neighbor has come since the step began.
func (n *neighbor) toRest(p *proxy, position Vec) Vec {
	if !p.moves {
		return position
	}
	return n.center.Add(p.turn.Undo(position.Sub(n.center).Sub(p.shift)))
}

// toCollider takes a point from where [neighbor.toRest] leaves it into the frame of the collider.
func (n *neighbor) toCollider(rest Vec) Vec { return n.rotation.Undo(rest.Sub(n.center)) }

// spinTravel returns the most that a spin moves a point of the neighbor's core in some time.
func (n *neighbor) spinTravel(spin Vec, time float32) float32 {
	return float32(scalar.Min(float32(spin.Len()*time), 2) * n.collider.MaxExtent)
}

// swept returns the box around the neighbor's course for some time to come.
func (n *neighbor) swept(p *proxy, time float32) box {
	bounds := n.collider.AABB(n.center.Add(p.shift).Pos(), p.turn.Mul(n.rotation))
	around := box{bounds.Min.Vec(), bounds.Max.Vec()}
	later := around.moved(p.linear.Scale(time))
	around.includeBox(&later)
	return around.grown(n.spinTravel(p.angular, time))
}

// AddShape lets the soft body that was added last touch a shape, if that comes within a distance of it. Shapes are
// added in slot order.
func (s *Solver) AddShape(shape int32, collider *collide.Shape, within float32) {
	b := s.active[len(s.active)-1]
	row := s.state.Shapes.At(shape)
	frame, bodyRow := &s.env.SolverBodies[row.Body], s.state.Bodies.At(row.Body)
	n := neighbor{
		collider: collider,
		center:   state.Saturate(frame.Center.Sub(b.origin), 2*softlanes.MaxOffset),
		rotation: frame.Rotation,
		conveyor: frame.Rotation.Apply(row.ConveyorVelocity),
		friction: geom.Sqrt(row.Friction * b.row.Friction),
		isOneWay: row.OneWay,
	}
	swept := n.swept(&proxy{turn: geom3d.NoRot(), motion: motion{s.velocityOf(row.Body), bodyRow.Spin}}, s.dt)
	swept = swept.grown(within)
	isClear := b.eachPatch(0, &swept, func(*softmesh.Node, *box) bool { return false })
	switch {
	case isClear:
	case len(s.neighbors) == cap(s.neighbors):
		s.neighborsNeeded = max(s.neighborsNeeded, len(s.neighbors)) + 1
	default:
		n.proxy = s.proxyFor(row.Body)
		s.neighbors = append(s.neighbors, n)
		b.neighbors = b.neighbors[:len(b.neighbors)+1]
	}
}

// EachTouched visits the bodies that a soft body of the running step is about to touch. It may visit one twice.
func (s *Solver) EachTouched(slot int32, visit func(body int32)) {
	for _, n := range s.bodies[slot].neighbors {
		if n.endProbe > n.firstProbe {
			visit(s.proxies[n.proxy].body)
		}
	}
}

// search searches again for each island in which something has left its course.
func (s *Solver) search() {
	for _, b := range s.active {
		if b.mustSearch || s.hasStrayNeighbor(b) {
			b.island.mustSearch = true
		}
	}
	anyStale := false
	for _, b := range s.active {
		b.mustSearch = b.island.mustSearch
		anyStale = anyStale || b.mustSearch
	}
	if !anyStale {
		return
	}
	if s.done > 0 {
		s.shareBodies(s.tasks.refit)
	}
	s.shareBodies(s.tasks.search)
}

// hasStrayNeighbor reports whether a neighbor's motion has so changed that it would leave its course within the step.
func (s *Solver) hasStrayNeighbor(b *body) bool {
	time := s.left()
	for i := range b.neighbors {
		n := &b.neighbors[i]
		if p := &s.proxies[n.proxy]; p.moves {
			change := p.plus(n.expected, -1)
			if float32(change.linear.Len()*time)+n.spinTravel(change.angular, time) > b.margin {
				return true
			}
		}
	}
	return false
}

func (s *Solver) refitIfStale(b *body) {
	if b.mustSearch {
		b.refit(s.left())
	}
}

func (s *Solver) searchIfStale(b *body) {
	if !b.mustSearch {
		return
	}
	b.mustSearch = false
	b.searchedAt = s.done
	b.probes = b.probes[:0]
	for i := range b.notes {
		b.notes[i].seenBy = 0
	}
	dropped := 0
	for i := range b.neighbors {
		n := &b.neighbors[i]
		search := &b.search
		*search = shapeSearch{body: b, neighbor: n, number: int32(i + 1), proxy: &s.proxies[n.proxy], time: s.left()}
		search.isDynamic = s.state.Bodies.At(search.proxy.body).Type == state.Dynamic
		search.run()
		dropped += search.dropped
	}
	if dropped > 0 {
		b.probesNeeded = max(b.probesNeeded, len(b.probes)+dropped)
	}
	s.searchTouches(b)
}

// shapeSearch finds the probes of one soft body with one neighbor.
type shapeSearch struct {
	body      *body
	neighbor  *neighbor
	number    int32 // for note.seenBy
	proxy     *proxy
	isDynamic bool
	time      float32 // that is left of the step
	slack     float32 // the gap that a particle's course must keep, to need no probe
	dropped   int     // the probes that there was no room for
}

func (f *shapeSearch) run() {
	b, n := f.body, f.neighbor
	n.expected = f.proxy.motion
	n.firstProbe = int32(len(b.probes))
	f.slack = b.margin + n.spinTravel(f.proxy.angular, f.time)
	swept := n.swept(f.proxy, f.time)
	if n.collider.IsSolid() {
		f.searchSolid(&swept)
	} else {
		b.eachPatch(0, &swept, f.searchSurface)
		n.firstFace = int32(len(b.probes))
	}
	n.endProbe = int32(len(b.probes))
}

func (f *shapeSearch) add(p probe) {
	if len(f.body.probes) == cap(f.body.probes) {
		f.dropped++
		return
	}
	f.body.probes = append(f.body.probes, p)
}

// course returns where a particle is and how far it will go, as the neighbor at rest sees them.
func (f *shapeSearch) course(particle int32) (at, travel Vec) {
	travel = f.body.velocity(particle).Sub(f.proxy.linear).Scale(f.time)
	if f.proxy.moves {
		travel = f.proxy.turn.Undo(travel)
	}
	return f.neighbor.toRest(f.proxy, f.body.position(particle)), travel
}

// isHeldInside reports whether a pin or an anchor holds a particle in the neighbor, where no contact could move it.
func (f *shapeSearch) isHeldInside(particle uint16) bool {
	note := &f.body.notes[particle]
	return note.gap < 0 && (note.holder == f.proxy.body || note.holder == theWorld && !f.isDynamic)
}

// searchSurface gives a probe to each particle of a patch that is near a mesh or the like. Those find their own triangles.
func (f *shapeSearch) searchSurface(patch *softmesh.Node, around *box) (goOn bool) {
	b, n := f.body, f.neighbor
	reach := float32(0.5*around.high.Sub(around.low).Len()) + float32(f.proxy.linear.Len()*f.time) + n.spinTravel(f.proxy.angular, f.time)
	owned := b.mesh.OwnedBy(patch)
	if len(owned) == 0 || !n.collider.IsNear(n.toCollider(n.toRest(f.proxy, around.middle())), reach) {
		return true
	}
	for _, particle := range owned {
		if holder := b.notes[particle].holder; holder != theWorld && holder != f.proxy.body {
			at, _ := f.course(int32(particle))
			f.add(probe{corners: softmesh.Face{particle}, at: at})
		}
	}
	return true
}

// searchSolid gives a probe to each particle that may touch a convex shape or a plane, and to each edge and triangle
// that may do so between its corners. It looks at the patches that overlap a box.
func (f *shapeSearch) searchSolid(within *box) {
	b := f.body
	b.near = b.near[:0]
	b.eachPatch(0, within, f.listCorners)
	b.share((*body).measureNear, len(b.near), probeGrain)
	for _, particle := range b.near {
		if note := &b.notes[particle]; note.leastGap < f.slack && !f.isHeldInside(particle) {
			p := probe{corners: softmesh.Face{particle}, clearance: scalar.Max(0, note.gap), reach: far}
			p.at = f.neighbor.toRest(f.proxy, b.position(int32(particle)))
			p.Gaps.Gaps[0] = collide.Gap{Normal: note.normal, Distance: note.gap}
			p.Count = 1
			f.add(p)
		}
	}
	f.neighbor.firstFace = int32(len(b.probes))
	b.eachPatch(0, within, f.searchFaces)
}

// listCorners adds a patch's corners to the particles that are near, unless an earlier patch has.
func (f *shapeSearch) listCorners(patch *softmesh.Node, _ *box) (goOn bool) {
	b := f.body
	for _, corner := range b.mesh.CornersOf(patch) {
		if note := &b.notes[corner]; note.seenBy != f.number {
			note.seenBy = f.number
			b.near = append(b.near, corner)
		}
	}
	return true
}

// measureNear notes the gaps of some of the particles that are near.
func (b *body) measureNear(lo, hi int) {
	f := &b.search
	n := f.neighbor
	for _, particle := range b.near[lo:hi] {
		note := &b.notes[particle]
		at, travel := f.course(int32(particle))
		gap := n.collider.GapTo(n.toCollider(at), b.row.Radius+f.slack+travel.Len()+b.mesh.LongestEdge)
		note.normal = n.rotation.Apply(gap.Normal)
		note.gap = gap.Distance - b.row.Radius
		note.leastGap = note.gap + scalar.Min(0, note.normal.Dot(travel))
	}
}

// searchFaces gives probes to the edges and triangles of a patch whose corners have been measured.
func (f *shapeSearch) searchFaces(patch *softmesh.Node, _ *box) (goOn bool) {
	b := f.body
	corners := b.mesh.CornersOf(patch)
	nearest := float32(far)
	// The shape is flat under this patch if each normal is within half of the least turn from the first. No edge then bulges.
	isFlat := true
	for _, corner := range corners {
		nearest = scalar.Min(nearest, b.notes[corner].leastGap)
		turn := b.notes[corner].normal.Sub(b.notes[corners[0]].normal)
		isFlat = isFlat && turn.Dot(turn) < leastSquaredTurn/4
	}
	if isFlat || nearest > f.slack+b.mesh.LongestEdge {
		return true
	}
	// One probe holds one point, so a triangle that lies across an edge of the shape needs one on each of its own edges.
	for _, edge := range b.mesh.EdgesOf(patch) {
		if f.mayBulge(edge[0], edge[1]) {
			f.searchFace(softmesh.Face{edge[0], edge[1], edge[1]})
		}
	}
	for _, number := range b.mesh.FacesOf(patch) {
		if face := b.mesh.Faces[number]; f.mayBulge(face[1], face[2]) && f.mayBulge(face[0], face[1]) && f.mayBulge(face[2], face[0]) {
			f.searchFace(face)
		}
	}
	return true
}

// searchFace gives a probe to a triangle or an edge, unless its course keeps it clear.
func (f *shapeSearch) searchFace(face softmesh.Face) {
	if f.isHeldInside(face[0]) || f.isHeldInside(face[1]) || f.isHeldInside(face[2]) {
		return
	}
	var at, travel [3]Vec
	for i, corner := range face {
		at[i], travel[i] = f.course(int32(corner))
	}
	// The shape lies behind the plane of each corner's gap, so the face is clear of it while it is in front of one.
	var clearance float32
	for i, corner := range face {
		note := &f.body.notes[corner]
		now, ever := float32(far), float32(far)
		for j := range at {
			gap := note.gap + note.normal.Dot(at[j].Sub(at[i]))
			now = scalar.Min(now, gap)
			ever = scalar.Min(ever, gap+scalar.Min(0, note.normal.Dot(travel[j])))
		}
		if ever >= f.slack {
			return
		}
		clearance = scalar.Max(clearance, now)
	}
	const third = 1.0 / 3
	weights := [3]float32{third, third, third}
	f.add(probe{corners: face, isFace: true, weights: weights, at: collide.Weighted(&at, weights), clearance: clearance})
}

// leastSquaredTurn is the square of the least difference of two normals that is taken for a curve.
const leastSquaredTurn = 1e-10

// mayBulge reports whether the shape is so curved that it would poke through an edge whose ends lie on it.
//
// The normals at the ends of an edge e differ by Δn. So they meet at the distance Δn·e / |Δn|², which is the gap
// plus the shape's radius of curvature R. A chord of that length sinks (Δn·e)² / (8·R·|Δn|²) into the shape.
func (f *shapeSearch) mayBulge(from, to uint16) bool {
	const allowedShare = 0.25 // of the soft body's radius
	b := f.body
	first, second := &b.notes[from], &b.notes[to]
	turn := second.normal.Sub(first.normal)
	squaredTurn := turn.Dot(turn)
	if squaredTurn < leastSquaredTurn {
		return false
	}
	edge := b.position(int32(to)).Sub(b.position(int32(from)))
	if f.proxy.moves {
		edge = f.proxy.turn.Undo(edge)
	}
	bulge := turn.Dot(edge)
	gap := scalar.Max(0, scalar.Max(first.gap, second.gap))
	return squared(bulge) > float32(float32(8*allowedShare*b.row.Radius)*(bulge-float32(gap*squaredTurn)))
}
