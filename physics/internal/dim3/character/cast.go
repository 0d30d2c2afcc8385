package character

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// spot is a place on a shape's surface.
type spot struct {
	point    geom3d.Pos
	normal   geom3d.Vec // toward the character
	triangle int32      // its number plus 1, or 0
	material uint8
	cell     voxel.Cell // if the shape is a grid
}

// obstacle is where a character meets a shape.
type obstacle struct {
	spot
	shape    int32
	fraction float32 // of the cast
	// surfaceNormal is that of the shape's own surface. At an edge, it differs from normal.
	surfaceNormal geom3d.Vec
}

// nearest keeps the first of the obstacles that it is offered along a vector. A tie goes to the more level
// surface, then to the one that is met more squarely, and then to the lowest slot.
type nearest struct {
	obstacle
	found bool
}

func (n *nearest) offer(o *obstacle, by geom3d.Vec) {
	if !n.found || cmp.Or(
		cmp.Compare(o.fraction, n.fraction),
		cmp.Compare(n.surfaceNormal.Y, o.surfaceNormal.Y),
		cmp.Compare(o.normal.Dot(by), n.normal.Dot(by)),
		cmp.Compare(o.shape, n.shape),
	) < 0 {
		n.obstacle = *o
		n.found = true
	}
}

// castRule says what stops a cast.
type castRule struct {
	margin      float32 // how near it comes to what stops it
	ignoredBody int32   // is passed through, because it is carrying the character; or none
	passOneWays bool
	passFences  bool
	// leaving is the shape that the character is being pushed out of, or none. See [move.holdsAgainstPush].
	leaving int32
}

var ordinaryRule = castRule{margin: skin, ignoredBody: none, leaving: none}

// bounds returns the box around the character, with its feet at a place.
func (p *progress) bounds(feet geom3d.Pos) geom3d.Bounds {
	return geom3d.Bounds{Min: feet.Add(geom3d.Vec{X: -p.Radius, Z: -p.Radius}), Max: feet.Add(geom3d.Vec{X: p.Radius, Y: p.Height, Z: p.Radius})}
}

func (m move) filter() *state.Surface { return &m.state.Shapes.At(m.shape).Surface }

// neighbor is a convex piece of a shape that is near a character.
type neighbor struct {
	piece    collide.Piece
	shape    int32
	row      *state.Shape
	pose     collide.Transform // of the character, in the shape's frame
	rotation geom3d.Quat       // of that frame
}

// eachInReach visits the pieces that can stop the character along a vector. Their shapes come in no fixed order. Other
// characters are not among them.
func (m move) eachInReach(by geom3d.Vec, visit func(neighbor)) {
	const margin = 2 * skin
	path := m.bounds(m.position).Union(m.bounds(m.position.Add(by))).Grow(margin)
	m.queries.EachNear(path, m.filter(), func(shape int32) {
		row := m.state.Shapes.At(shape)
		if row.Body == m.rule.ignoredBody || m.state.Bodies.At(row.Body).Character || !m.queries.CanMeet(m.shape, shape) {
			return
		}
		pose, rotation := m.shapes.PoseToLocal(shape, geom3d.Pose{Position: m.position, Rotation: geom3d.NoRot()})
		m.shapes.Collider(shape).EachPiece(m.collider(), pose, rotation.Undo(by), margin, func(piece collide.Piece) {
			// The side of a one-way mesh would hold by its upper edge.
			if !row.OneWay || !piece.LooksAway(rotation.Undo(up), tuning.MinOneWayRise) {
				visit(neighbor{piece: piece, shape: shape, row: row, pose: pose, rotation: rotation})
			}
		})
	})
}

// obstacleAt returns the obstacle at a hit on a neighbor. Deep in that, no face of it is the ground.
func (m move) obstacleAt(n *neighbor, hit *collide.Hit) obstacle {
	o := obstacle{shape: n.shape, fraction: hit.Fraction}
	o.spot = spot{
		point:    m.bodies.Center(n.row.Body).Add(n.rotation.Apply(hit.Point)),
		normal:   n.rotation.Apply(hit.Normal),
		triangle: hit.Triangle + 1,
		material: hit.Material,
		cell:     hit.Cell,
	}
	o.surfaceNormal = o.normal
	if hit.Separation >= -skin {
		o.surfaceNormal = n.rotation.Apply(n.piece.GroundNormal(hit, n.rotation.Undo(up)))
	}
	return o
}

// advance moves in a straight line up to the first thing in the way, and returns that.
func (m move) advance(by geom3d.Vec) (hit obstacle, found bool) {
	hit, found = m.cast(by)
	if found {
		by = by.Scale(hit.fraction)
	}
	m.position = m.position.Add(by)
	return hit, found
}

// cast returns the first obstacle along a vector. Going down into the angle between ground
// and a steep face, that is the ground.
func (m move) cast(by geom3d.Vec) (hit obstacle, found bool) {
	if by == (geom3d.Vec{}) {
		return obstacle{}, false
	}
	var first, ground nearest
	isStraightDown := by.X == 0 && by.Z == 0 && by.Y < 0
	offer := func(o obstacle) {
		first.offer(&o, by)
		if isStraightDown && m.canStandOn(&o) {
			ground.offer(&o, by)
		}
	}
	m.eachInReach(by, func(n neighbor) {
		o, meets := m.castAt(&n, by)
		if meets && !m.fallsPast(o.shape, o.normal) && (m.rule.leaving == none || m.holdsAgainstPush(&n, &o)) {
			offer(o)
		}
	})
	if m.inCrowd {
		m.castAtHeads(by, offer)
		m.castAtFences(by, offer)
	}
	if ground.found && (ground.fraction-first.fraction)*by.Len() < skin/2 {
		ground.fraction = first.fraction
		return ground.obstacle, true
	}
	return first.obstacle, first.found
}

// castAt returns where the character meets one piece along a vector.
func (m move) castAt(n *neighbor, by geom3d.Vec) (hit obstacle, meets bool) {
	if m.Crushed() && !n.row.OneWay {
		if at, touching := m.closestOn(n); touching && at.Separation <= 0 {
			hit = m.obstacleAt(n, &at)
			return hit, leadsInto(by, hit.normal)
		}
	}
	if n.row.OneWay && m.rule.passOneWays {
		return obstacle{}, false
	}
	at, meets := n.piece.Cast(m.collider(), n.pose, n.rotation.Undo(by), m.rule.margin)
	if !meets {
		return obstacle{}, false
	}
	hit = m.obstacleAt(n, &at)
	if !n.row.OneWay {
		return hit, true
	}
	// A box meets the foot of a slope corner to corner, where the normal may point anywhere.
	normal := hit.normal
	if m.Box {
		normal = hit.surfaceNormal
	}
	gap := n.piece.SeparationAlong(m.collider(), n.pose, n.rotation.Undo(hit.surfaceNormal))
	return hit, m.wasAbove(n.row, gap, normal)
}

// wasAbove reports whether the character was on top of a one-way shape before that moved
// in this step, given the gap between them after it did.
func (m move) wasAbove(shape *state.Shape, gap float32, normal geom3d.Vec) bool {
	rise := m.bodies.Translation(shape.Body).Dot(normal)
	switch {
	case !m.carried:
		gap += rise
	case shape.Body != m.carrier:
		// The shape has only gained on the character by what it rose more than the ground did.
		gap += max(rise-float32(m.GroundVelocity.Dot(normal)*m.dt), 0)
	}
	return normal.Y >= tuning.MinOneWayRise && gap > -skin
}
