package view3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/view"
)

// The debugger names a particle by its row among those of all soft bodies, and the world by its number in its own.

// firstParticleOf returns the row of a soft body's first particle.
func firstParticleOf(w *physics3d.World, soft recording.Object) int {
	first, _ := recording.InspectAny(w).Field(soft, "first")
	return int(first.Bits)
}

// locateSoft finds a soft body, a particle or an anchor that the world has.
func locateSoft(w *physics3d.World, o recording.Object) (p place) {
	switch o.Kind {
	case "softBody":
		p.softBody = view.WithIndex(w.SoftBodies(), o.Index)
	case "particle":
		for _, owner := range recording.InspectAny(w).Related(o) {
			soft := w.SoftBody(view.WithIndex(w.SoftBodies(), owner.Index))
			p.points = []geom3d.Pos{soft.Particle(o.Index - firstParticleOf(w, owner)).Position()}
		}
	case "anchor":
		anchor := w.Anchor(view.WithIndex(w.Anchors(), o.Index))
		soft, particle := anchor.Particle()
		p.points = []geom3d.Pos{anchor.Target(), w.SoftBody(soft).Particle(particle).Position()}
	}
	return p
}

// softHitAt returns where a soft body shows at a point, in front of the first of some hits.
func (c *camera) softHitAt(w *physics3d.World, at render.Point, hits []physics3d.CastHit) (physics3d.SoftHit, bool) {
	const farthest = 100_000 // m
	r := c.rayAt(at)
	hit, found := w.CastRaySoft(r.Origin, r.Direction.Unit().Scale(farthest), physics3d.Filter{Category: everyCategory})
	return hit, found && (len(hits) == 0 || c.projection.Depth(hit.Point) < c.projection.Depth(hits[0].Point))
}

// softObjectsAt returns the soft body that shows at a point, its nearest particle, and the anchors of that.
func (c *camera) softObjectsAt(w *physics3d.World, at render.Point, hits []physics3d.CastHit) []recording.Object {
	hit, found := c.softHitAt(w, at, hits)
	if !found {
		return nil
	}
	soft := recording.ObjectOf(hit.SoftBody)
	objects := []recording.Object{soft, {Kind: "particle", Index: firstParticleOf(w, soft) + hit.Particle}}
	for id := range w.Anchors() {
		if held, particle := w.Anchor(id).Particle(); held == hit.SoftBody && particle == hit.Particle {
			objects = append(objects, recording.ObjectOf(id))
		}
	}
	return objects
}
