// Package audit checks that a state whose fields are in range also hangs
// together, so that stepping it is safe. It changes nothing, does not allocate,
// and takes time in proportion to the state's size.
package audit

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Auditor holds the scratch of the checks.
type Auditor struct {
	// After a check that passed, Shapes and Contacts hold the slots that differ from
	// the known state's: a shape in anything but its box, and a contact in its head or in
	// one of its shapes.
	ChangedShapes, ChangedContacts bitset.Set

	st       *state.State
	known    Baseline
	touching int
	// alteredBodies differ from the known ones in something that scratch is derived from.
	alteredBodies bitset.Set
	puppets       bitset.Set // the bodies of characters not yet met, and then those whose shape has been

	// Bonds that the known state has too cannot clash with each other. So they are
	// checked only around the bodies that have another bond, or another sleep.
	suspects bitset.Set
	palette  constraint.ColorMasks
	ends     []end  // by shape
	links    []link // by contact
}

// Baseline is a sound state and its shapes' hulls. What it shares with the state under
// audit is not checked again.
type Baseline struct {
	State    *state.State
	Convexes []collide.Convex
}

// NoBaseline is the Known that has no objects.
var NoBaseline = Baseline{State: new(state.State)}

// New returns an auditor for states with at most so many rows.
func New(bodies, shapes, contacts int) *Auditor {
	return &Auditor{
		ChangedShapes: bitset.New(shapes), ChangedContacts: bitset.New(contacts), suspects: bitset.New(bodies), puppets: bitset.New(bodies),
		alteredBodies: bitset.New(bodies),
		palette:       make(constraint.ColorMasks, bodies), ends: make([]end, shapes), links: make([]link, contacts),
	}
}

// Check returns an ErrFormat that names the first broken structure, if any.
func (a *Auditor) Check(st *state.State, known Baseline) error {
	a.st, a.known, a.touching = st, known, 0
	a.ChangedShapes.Clear()
	a.ChangedContacts.Clear()
	a.suspects.Clear()
	a.puppets.Clear()
	a.alteredBodies.Clear()
	for i := len(st.Shapes); i < len(known.State.Shapes); i++ {
		a.ChangedShapes.Add(int32(i))
	}
	for i := len(st.Contacts); i < len(known.State.Contacts); i++ {
		a.ChangedContacts.Add(int32(i))
	}

	// Each check relies on those before it.
	var r run
	r.table("Bodies", pool.Check(st.Bodies, &st.FreeBodies.Row))
	r.table("Shapes", pool.Check(st.Shapes, &st.FreeShapes.Row))
	r.table("Chains", pool.Check(st.Chains, &st.FreeChains.Row))
	r.table("Characters", pool.Check(st.Characters, &st.FreeCharacters.Row))
	r.table("Joints", pool.Check(st.Joints, &st.FreeJoints.Row))
	r.table("Particles", pool.Check(st.Particles, &st.FreeParticles.Row))
	r.table("Volumes", pool.Check(st.Volumes, &st.FreeVolumes.Row))
	r.table("Fluid", CheckFluid(&st.Fluid.Row))
	r.rows("Particles", len(st.Particles), a.particle)
	r.rows("Volumes", len(st.Volumes), func(i int32) error { return CheckVolume(&st.Volumes[i].VolumeSettings) })
	r.rows("Bodies", len(st.Bodies), a.body)
	r.rows("Characters", len(st.Characters), a.character)
	if body, stray := a.puppets.First(); stray {
		r.table("Characters", fmt.Errorf("none moves body %d", body))
	}
	r.rows("Chains", len(st.Chains), a.chain)
	r.rows("Shapes", len(st.Shapes), a.shape)
	r.rows("Characters", len(st.Characters), a.clothed)
	r.rows("Contacts", len(st.Contacts), a.contact)
	r.rows("Joints", len(st.Joints), a.joint)
	if r.err == nil && a.suspects.Len() > 0 {
		a.beginBonds()
		r.rows("Contacts", len(st.Contacts), a.contactBond)
		r.rows("Joints", len(st.Joints), a.jointBond)
		r.rows("Shapes", len(st.Shapes), a.pairs)
	}
	r.rows("Events", len(st.Events), func(i int32) error { return a.event(&st.Events[i].Pair) })
	r.rows("Hits", len(st.Hits), func(i int32) error { return a.event(&st.Hits[i].Pair) })
	r.rows("Breaks", len(st.Breaks), a.broken)
	r.rows("Queued", len(st.Queued), a.queued)
	return r.err
}

// run keeps the first error of a series of checks.
type run struct{ err error }

func (r *run) table(name string, err error) {
	if r.err == nil && err != nil {
		r.err = fault.Malformed(name, err)
	}
}

func (r *run) rows(name string, count int, check func(row int32) error) {
	for i := int32(0); int(i) < count && r.err == nil; i++ {
		if err := check(i); err != nil {
			r.err = fault.Malformed(fmt.Sprintf("%s[%d]", name, i), err)
		}
	}
}

func isUnit(x, y float32) bool {
	square := float32(x*x) + float32(y*y)
	return square > 0.999 && square < 1.001
}

func (a *Auditor) joint(i int32) error {
	j := &a.st.Joints[i]
	if !j.Live() {
		return nil
	}
	if !pool.LiveAt(a.st.Bodies, j.BodyA) || !pool.LiveAt(a.st.Bodies, j.BodyB) {
		return fmt.Errorf("its bodies, %d and %d, are not both live", j.BodyA, j.BodyB)
	}
	if old := a.known.State.Joints; !pool.LiveAt(old, i) || old[i].BodyA != j.BodyA || old[i].BodyB != j.BodyB || old[i].Color != j.Color {
		a.suspects.Add(j.BodyA)
		a.suspects.Add(j.BodyB)
	}
	return joint.Check(&j.JointSettings, j.BodyA, j.BodyB)
}
