package draw3d

import (
	"image/color"
	"slices"
	"sync"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/internal/ease"
	"github.com/retrace/retrace/render/render3d"
)

// softColor is that of a soft body with no tint.
var softColor = color.NRGBA{236, 150, 200, 255}

// softBuffers is room for the particles and faces of one soft body.
type softBuffers struct {
	positions []geom3d.Pos
	indices   []uint32
}

var softPool = sync.Pool{New: func() any { return new(softBuffers) }}

// softBodies adds each soft body, and a line for each anchor that has given way.
func softBodies(l *render3d.List, w *physics3d.World, s Style) {
	for id := range w.SoftBodies() {
		if paint := s.softPaint(w.SoftBody(id)); paint != (render3d.Paint{}) {
			addSoftBody(l, w, s.Blend, id, paint, softBodyPickID(id))
		}
	}
	for id := range w.Anchors() {
		if anchor := w.Anchor(id); anchor.MaxForce() > 0 && !s.Ghost {
			soft, particle := anchor.Particle()
			from := s.Blend.Particle(w, soft, particle)
			l.Line(from, s.Blend.Point(w, anchor.Body(), anchor.Target()), render3d.Paint{Edge: markWhite, Through: 0.5})
			l.Point(from, render3d.Paint{Edge: markWhite, Width: 6, Through: 0.5})
		}
	}
}

// OutlineSoftBody is [Outline] for a soft body.
func OutlineSoftBody(l *render3d.List, w *physics3d.World, s Style, id physics3d.SoftBodyID, paint render3d.Paint) {
	addSoftBody(l, w, s.Blend, id, paint, 0)
}

func (s *Style) softPaint(soft physics3d.SoftBody) render3d.Paint {
	if s.Ghost {
		return render3d.Paint{Edge: render.Ghost}
	}
	ink := softColor
	if s.Tint != nil {
		if tint, ok := s.Tint(soft.UserData()); ok {
			ink = tint
		}
	}
	switch {
	case ink.A == 0:
		return render3d.Paint{}
	case !soft.Awake():
		ink = withAlpha(render.Mix(ink, sleeping, 0.35), ink.A)
	}
	return render3d.Paint{Fill: ink}
}

func addSoftBody(l *render3d.List, w *physics3d.World, blend Blend, id physics3d.SoftBodyID, paint render3d.Paint, pickID uint64) {
	buffers := softPool.Get().(*softBuffers)
	defer softPool.Put(buffers)
	soft := w.SoftBody(id)
	buffers.positions = buffers.positions[:0]
	for particle := range soft.ParticleCount() {
		buffers.positions = append(buffers.positions, blend.Particle(w, id, particle))
	}
	buffers.indices = soft.Mesh().Indices(buffers.indices[:0])
	if soft.Mesh().Kind() != geom3d.RopeMesh {
		l.Triangles(buffers.positions, buffers.indices, paint, pickID)
		return
	}
	for segment := range slices.Chunk(buffers.indices, 2) {
		from, to := buffers.positions[segment[0]], buffers.positions[segment[1]]
		if paint.Edge.A > 0 { // The outlines of so many capsules would be a tangle.
			l.Line(from, to, paint)
		} else {
			l.Shape(geom3d.Capsule{B: to.Sub(from), Radius: soft.Radius()}, geom3d.Pose{Position: from}, paint, pickID)
		}
	}
}

// pastSoftBody is where the particles of a soft body are among the captured ones.
type pastSoftBody struct {
	id    physics3d.SoftBodyID
	first int
}

type pastParticle struct {
	position geom3d.Pos
	speed    float32
}

func (p *Poses) captureSoftBodies(w *physics3d.World) {
	p.particles = p.particles[:0]
	for id := range w.SoftBodies() {
		soft := w.SoftBody(id)
		if !soft.Awake() {
			continue
		}
		p.softBodies = ease.AppendAt(p.softBodies, id.Index(), pastSoftBody{id, len(p.particles)})
		for number := range soft.ParticleCount() {
			particle := soft.Particle(number)
			p.particles = append(p.particles, pastParticle{particle.Position(), particle.Velocity().Len()})
		}
	}
}

// Particle returns where to draw a particle of a soft body. It moves in a straight line, unless it is new or has moved
// farther than its speed explains. A [Smoother] does not ease its corrections.
func (b Blend) Particle(w *physics3d.World, id physics3d.SoftBodyID, number int) geom3d.Pos {
	particle := w.SoftBody(id).Particle(number)
	now := particle.Position()
	if b.From == nil || b.Alpha >= 1 || !particle.Valid() || id.Index() >= len(b.From.softBodies) {
		return now
	}
	soft := b.From.softBodies[id.Index()]
	// After a restore, the id may name a soft body with more particles.
	if soft.id != id || soft.first+number >= len(b.From.particles) {
		return now
	}
	past := &b.From.particles[soft.first+number]
	moved := now.Sub(past.position)
	if moved.Len() > ease.Reach(past.speed, particle.Velocity().Len(), b.From.dt) {
		return now
	}
	return past.position.Add(moved.Scale(b.Alpha))
}
