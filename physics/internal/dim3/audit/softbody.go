package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
)

// checkSoftBodies checks the soft bodies, their particles and their anchors. It relies on the check of the bodies' pool.
func (a *Auditor) checkSoftBodies(first *consistency.FirstError) {
	s := a.state
	first.Table("SoftBodies", pool.Check(s.SoftBodies.Rows, &s.FreeSoftBodies.Row))
	first.Table("Anchors", pool.Check(s.Anchors.Rows, &s.FreeAnchors.Row))
	first.Rows("SoftBodies", s.SoftBodies.Len(), a.checkSoftBody)
	first.Rows("Particles", s.Particles.Len(), a.checkParticle)
	first.Rows("Anchors", s.Anchors.Len(), a.checkAnchor)
}

func (a *Auditor) checkSoftBody(i int32) error {
	soft := a.state.SoftBodies.At(i)
	if !soft.Live() {
		return nil
	}
	mesh, isSoft := a.assets.Find(soft.Digest).(*softmesh.Mesh)
	switch {
	case !isSoft:
		return fmt.Errorf("geometry %v is not a soft mesh in use", soft.Digest)
	case int(soft.Count) != len(mesh.Points):
		return fmt.Errorf("it has %d particles, and its mesh has %d", soft.Count, len(mesh.Points))
	case int64(soft.First)+int64(soft.Count) > int64(a.state.Particles.Len()):
		return fmt.Errorf("its particles, from %d on, reach past the %d that there are", soft.First, a.state.Particles.Len())
	case soft.Asleep && soft.Moving:
		return errors.New("it is asleep, and moving")
	}
	for number, particle := range a.state.ParticlesOf(soft) {
		if int32(particle.SoftBody) != i {
			return fmt.Errorf("its particle %d belongs to soft body %d", number, particle.SoftBody)
		}
	}
	return soft.Check(mesh.IsHollow())
}

func (a *Auditor) checkParticle(i int32) error {
	p := a.state.Particles.At(i)
	if !pool.LiveAt(a.state.SoftBodies.Rows, int32(p.SoftBody)) {
		return fmt.Errorf("its soft body, %d, is not live", p.SoftBody)
	}
	switch soft := a.state.SoftBodies.At(int32(p.SoftBody)); {
	case i < soft.First || i-soft.First >= soft.Count:
		return fmt.Errorf("it is not among the rows of its soft body, %d", p.SoftBody)
	case !soft.Bounds.ContainsPoint(p.Position):
		return errors.New("it is outside its soft body's bounds")
	case (p.Pinned || soft.Asleep) && p.Velocity != geom3d.Vec{}:
		return errors.New("it is pinned or asleep, and has a velocity")
	}
	return nil
}

func (a *Auditor) checkAnchor(i int32) error {
	switch anchor := a.state.Anchors.At(i); {
	case !anchor.Live():
		return nil
	case !pool.LiveAt(a.state.SoftBodies.Rows, anchor.SoftBody):
		return fmt.Errorf("its soft body, %d, is not live", anchor.SoftBody)
	case anchor.Particle >= a.state.SoftBodies.At(anchor.SoftBody).Count:
		return fmt.Errorf("its soft body has no particle %d", anchor.Particle)
	case anchor.Body != 0 && !pool.LiveAt(a.state.Bodies.Rows, anchor.Body-1):
		return fmt.Errorf("its body, %d, is not live", anchor.Body-1)
	default:
		return anchor.Check(anchor.Body != 0)
	}
}

// eachSoftDigest visits the digests that the soft bodies name.
func (a *Auditor) eachSoftDigest(yield func(asset.Digest) bool) {
	for i := range a.state.SoftBodies.Rows {
		if !yield(a.state.SoftBodies.Rows[i].Digest) {
			return
		}
	}
}
