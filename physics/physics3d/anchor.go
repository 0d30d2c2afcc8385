package physics3d

import (
	"iter"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// AnchorDef describes a new anchor, which holds a particle where it now is.
type AnchorDef struct {
	SoftBody SoftBodyID
	Particle int
	// Body is what it holds the particle to. Each pulls on the other. With none, it holds the particle to a target
	// in the world, which [Anchor.SetTarget] moves.
	Body     BodyID
	MaxForce float32 // N, past which it gives way; 0 is no limit
	UserData uint64
}

// CreateAnchor ties a particle of a soft body to a body or to a place, and wakes both. It ends with either of them.
// It does nothing while its body is disabled.
func (w *World) CreateAnchor(def AnchorDef) (AnchorID, error) {
	if err := sim.CheckParticle(w.sim, def.SoftBody.id, int64(def.Particle)); err != nil {
		return AnchorID{}, w.sim.Refuse(sim.CreateAnchor.Name, err)
	}
	soft := w.SoftBody(def.SoftBody)
	args := sim.CreateAnchorArgs{
		ID:             pool.Next(w.sim.Anchors.Rows, &w.sim.FreeAnchors.Row),
		OnSoftBody:     soft.on(),
		Particle:       int32(def.Particle),
		Body:           def.Body.id,
		AnchorSettings: state.AnchorSettings{MaxForce: def.MaxForce, UserData: def.UserData},
	}
	position := soft.Particle(def.Particle).Position()
	if body := w.Body(def.Body); body.Valid() {
		args.Point = body.row().Pose().ToLocal(position)
	} else {
		args.Target = position
	}
	return created[AnchorID](args.ID, sim.CreateAnchor.Do(w.sim, args))
}

// Anchors visits the anchors in the order of their slots. The loop may destroy any.
func (w *World) Anchors() iter.Seq[AnchorID] {
	return liveIDs[AnchorID](func() []state.Anchor { return w.sim.Anchors.Rows })
}

// Anchor is an anchor's getters and setters.
type Anchor struct {
	w  *World
	id pool.ID
}

// Anchor returns the getters and setters of an anchor.
func (w *World) Anchor(id AnchorID) Anchor { return Anchor{w, id.id} }

// noAnchor is what the getters read for an id that is stale.
var noAnchor state.Anchor

func (a Anchor) row() *state.Anchor { return rowOr(a.w.sim.Anchors.Rows, a.id, &noAnchor) }
func (a Anchor) on() sim.OnAnchor   { return sim.OnAnchor{Anchor: a.id} }

// Valid reports whether the anchor exists. It is the one method that the zero Anchor has.
func (a Anchor) Valid() bool { return a.w != nil && a.row() != &noAnchor }

// Destroy removes the anchor, and wakes what it held.
func (a Anchor) Destroy() { _ = sim.DestroyAnchor.Do(a.w.sim, sim.DestroyAnchorArgs{OnAnchor: a.on()}) }

// Particle returns the soft body and the number of the particle that the anchor holds.
func (a Anchor) Particle() (SoftBodyID, int) {
	if !a.Valid() {
		return SoftBodyID{}, 0
	}
	return SoftBodyID{pool.IDAt(a.w.sim.SoftBodies.Rows, a.row().SoftBody)}, int(a.row().Particle)
}

// Body returns what the anchor holds its particle to, or none.
func (a Anchor) Body() BodyID {
	if a.row().Body == 0 {
		return BodyID{}
	}
	return a.w.bodyAt(a.row().Body - 1)
}

// Force returns how the soft body pulled on the anchor in the last step that moved it, in N. A game breaks an anchor by
// destroying it when this is too great. It leaves out the weight of the particles that hang on tethers, so set
// NoTethers to read that.
func (a Anchor) Force() geom3d.Vec { return a.row().Force }

// set makes a call that changes some of the anchor's settings. A change of any but the user data wakes both its ends.
func (a Anchor) set(call sim.Call[sim.AnchorArgs], change func(*state.AnchorSettings)) {
	settings := &a.w.draft.anchor
	*settings = a.row().AnchorSettings
	change(settings)
	_ = call.Do(a.w.sim, sim.AnchorArgs{OnAnchor: a.on(), AnchorSettings: *settings})
}

// Target returns where in the world the anchor holds its particle, whether or not it has a body.
func (a Anchor) Target() geom3d.Pos {
	row := a.row()
	if row.Body == 0 {
		return row.Target
	}
	return a.w.sim.Bodies.At(row.Body - 1).Pose().ToWorld(row.Point)
}

// SetTarget moves an anchor that has no body. Its particle goes there evenly through the next step.
func (a Anchor) SetTarget(target geom3d.Pos) {
	a.set(sim.SetAnchorTarget, func(to *state.AnchorSettings) { to.Target = target })
}

// Point returns where the anchor is in its body's frame, or zero if it has none.
func (a Anchor) Point() geom3d.Vec { return a.row().Point }

// SetPoint moves an anchor on its body.
func (a Anchor) SetPoint(point geom3d.Vec) {
	a.set(sim.SetAnchorPoint, func(to *state.AnchorSettings) { to.Point = point })
}

// MaxForce returns the force past which the anchor gives way, in N, or 0 for no limit.
func (a Anchor) MaxForce() float32 { return a.row().MaxForce }

// SetMaxForce sets the force past which the anchor gives way, in N, or 0 for no limit.
func (a Anchor) SetMaxForce(force float32) {
	a.set(sim.SetAnchorMaxForce, func(to *state.AnchorSettings) { to.MaxForce = force })
}

// UserData returns the game's own number.
func (a Anchor) UserData() uint64 { return a.row().UserData }

// SetUserData sets the game's own number.
func (a Anchor) SetUserData(data uint64) {
	a.set(sim.SetAnchorData, func(to *state.AnchorSettings) { to.UserData = data })
}
