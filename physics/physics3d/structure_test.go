package physics3d_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/physics3d"
)

// forgery is the state of a copy of the sample world, to be broken. The snapshot of that copy has a sound checksum.
type forgery struct{ *state.State }

// chain returns the contacts of two shapes, leader first.
func (f forgery) chain(a, b int32) (links []*state.Contact) {
	for i := range f.Contacts.Rows {
		if c := &f.Contacts.Rows[i]; c.Live() && min(c.ShapeA, c.ShapeB) == min(a, b) && max(c.ShapeA, c.ShapeB) == max(a, b) {
			links = append(links, c)
		}
	}
	slices.SortFunc(links, func(c, d *state.Contact) int { return int(c.Place) - int(d.Place) })
	return links
}

// lodged returns one of the four contacts of the ball in the pit.
func (f forgery) lodged(place int) *state.Contact { return f.chain(samplePit, sampleLodger)[place] }
func (f forgery) resting() *state.Contact         { return f.chain(samplePlane, sampleCrate)[0] }
func (f forgery) sensed() *state.Contact          { return f.chain(sampleSensor, sampleCrate)[0] }
func (f forgery) body(i int) *state.Body          { return &f.Bodies.Rows[i] }
func (f forgery) shape(i int) *state.Shape        { return &f.Shapes.Rows[i] }

// add appends a contact, and returns the link that leads to it.
func (f forgery) add(c state.Contact) (next int32) {
	f.Contacts.Add(c)
	return int32(f.Contacts.Len())
}

func untouch(c *state.Contact) {
	*c = state.Contact{ShapeA: c.ShapeA, ShapeB: c.ShapeB, Place: c.Place, Next: c.Next}
}

type brokenStructure struct {
	name, reason string
	forge        func(forgery)
}

var brokenStructures = []brokenStructure{
	{"a volume inside out", "lies past bounds.max", func(f forgery) { f.Volumes.Rows[0].Bounds.Min.Z = 99 }},
	{"a live volume in the free list", "Volumes", func(f forgery) { f.FreeVolumes.Row.Head = 0 }},
	{"a short rotation", "not of unit length", func(f forgery) { f.body(sampleCrate).Rotation.W = 0.9 }},
	{"no rotation", "not of unit length", func(f forgery) { f.body(samplePit).Rotation = geom3d.Quat{} }},
	{"no mass", "mass 0 is below", func(f forgery) { f.body(sampleCrate).Mass = 0 }},
	{"a static body with inertia", "not dynamic", func(f forgery) { f.body(samplePit).Inertia.XY = 1 }},
	{"a moving static body", "has a velocity", func(f forgery) { f.body(samplePit).Spin.Z = 1 }},
	{"a moving sleeper", "has a velocity", func(f forgery) { f.body(sampleSleeper).Velocity.Z = 1 }},
	{"a sleeping static body", "asleep, and static", func(f forgery) { f.body(samplePit).Asleep = true }},
	{"a spin about a locked axis", "locked", func(f forgery) {
		f.body(sampleCrate).LockSpinY = true
		f.body(sampleCrate).Spin.Y = 1
	}},
	{"a free list that is too long", "Bodies", func(f forgery) { f.FreeBodies.Row = pool.FreeList{} }},

	{"a shape on no body", "is not live", func(f forgery) { f.shape(sampleCrate).Body = 11 }},
	{"a shape out of its box", "broad-phase box", func(f forgery) { f.body(sampleHull).Position.Z++ }},
	{"a turned shape that is stretched", "not of unit length", func(f forgery) { f.shape(sampleHull).Rotation.W = 0.5 }},
	{"a plane with no normal", "not of unit length", func(f forgery) { f.shape(samplePlane).Extent.Y = 0 }},
	{"a flat box", "half sizes", func(f forgery) { f.shape(sampleCrate).Extent.Y = 0 }},
	{"a box with a radius", "does not use", func(f forgery) { f.shape(sampleCrate).Radius = 0.01 }},
	{"a capsule with no length", "no length", func(f forgery) { f.shape(sampleSleeper).Extent = geom3d.Vec{} }},
	{"a hull that names a mesh", "has the data of a mesh", func(f forgery) { f.shape(sampleHull).Digest = f.shape(samplePit).Digest }},
	{"a mesh called a height field", "has the data of a mesh", func(f forgery) { f.shape(samplePit).Kind = state.HeightField }},
	{"a mesh on a dynamic body", "no volume", func(f forgery) { f.shape(samplePit).Body = sampleHull }},
	{"a dynamic body under a height field", "no volume", func(f forgery) {
		f.body(sampleField).Type = state.Dynamic
		f.body(sampleField).Mass = 1
	}},
	{"a user too many", "users, and has", func(f forgery) { f.Geometries.Rows[0].Users++ }},
	{"an asset that no shape uses", "users, and has", func(f forgery) { f.shape(sampleHull).Geometry = state.Geometry{Kind: state.Sphere, Radius: 0.01} }},

	{"a contact of no shape", "not both live", func(f forgery) { f.resting().ShapeB = 15 }},
	{"a contact of two surfaces", "cannot touch", func(f forgery) { f.resting().ShapeB = samplePit }},
	{"a plane as B", "is not convex", func(f forgery) { f.resting().ShapeA, f.resting().ShapeB = sampleCrate, samplePlane }},
	{"a second leader", "two contacts", func(f forgery) { f.add(state.Contact{ShapeA: samplePit, ShapeB: sampleLodger}) }},
	{"a dead slot at the end", "the slot is dead", func(f forgery) { f.add(state.Contact{}) }},
	{"a short normal", "its normal", func(f forgery) { f.lodged(2).Normal = geom3d.Vec{} }},
	{"a short normal with all points", "its normal", func(f forgery) { f.resting().Normal.Y = 0.5 }},
	{"a point past the count", "holds another", func(f forgery) { f.lodged(1).Impulses[3] = 1 }},
	{"too much slack", "its slack", func(f forgery) { f.resting().Slack = 1 }},
	{"a sensor with an impulse", "has impulses", func(f forgery) { f.sensed().Twist = 1 }},
	{"a sensor with a color", "a color", func(f forgery) { f.sensed().Color = 9 }},
	{"one color twice in a chain", "used twice", func(f forgery) { f.lodged(3).Color = f.lodged(0).Color }},
	{"a sleeper under an awake body", "sleeping body", func(f forgery) {
		crate := f.body(sampleCrate)
		crate.Asleep = true
		crate.ConstrainMotion()
	}},

	{"a link past the table", "cannot have that", func(f forgery) { f.lodged(3).Next = 1 << 30 }},
	{"a chain that loops", "too long", func(f forgery) { f.lodged(3).Next = f.lodged(0).Next }},
	{"a chain that skips a link", "not the next of its pair", func(f forgery) { f.lodged(0).Next = f.lodged(1).Next }},
	{"a link to another pair", "not the next of its pair", func(f forgery) { f.resting().Next = f.lodged(0).Next }},
	{"a cut chain", "has no leader", func(f forgery) { f.lodged(1).Next = 0 }},
	{"a follower that nothing leads to", "has no leader", func(f forgery) { f.add(state.Contact{ShapeA: samplePit, ShapeB: sampleLodger, Place: 2}) }},
	{"a follower alone", "has no leader", func(f forgery) { f.resting().Place = 1 }},
	{"a follower that touches without its leader", "touches and it does not", func(f forgery) { untouch(f.lodged(0)) }},
	{"a follower of two convex shapes", "cannot have that", func(f forgery) {
		leader := f.chain(sampleCrate, sampleHull)[0]
		leader.Next = f.add(state.Contact{ShapeA: leader.ShapeA, ShapeB: leader.ShapeB, Place: 1})
	}},
	{"a chain on a sensor", "Contacts[", func(f forgery) { f.shape(samplePit).Sensor = true }},

	{"a joint to no body", "not both live", func(f forgery) { f.Joints.Rows[0].BodyB = 11 }},
	{"a joint within one body", "both ends", func(f forgery) { f.Joints.Rows[0].BodyB = f.Joints.Rows[0].BodyA }},
	{"a joint with a contact's color", "used twice", func(f forgery) { f.Joints.Rows[0].Color = f.lodged(0).Color }},
	{"an event of no shape", "never was", func(f forgery) { f.Events.Rows[0].ShapeA.Index = 15 }},
	{"a hit of no body", "never was", func(f forgery) { f.Hits.Rows[0].BodyB.Generation = 0 }},
	{"a break of no joint", "never was", func(f forgery) { f.Breaks.Rows[0].Joint.Index = 3 }},
	{"a queued begin", "not an end", func(f forgery) { f.Queued.Rows[0].Kind = state.ContactBegin }},
}

func forged(t *testing.T, sound []byte, forge func(forgery)) []byte {
	w := reopened(t, sound)
	forge(forgery{sim.Of(w.World).State})
	return w.snapshot()
}

func TestASnapshotWithABrokenStructureIsRefusedWithItsReason(t *testing.T) {
	checkForgeriesAreRefused(t, sampleWorld(t), slices.Concat(brokenStructures, brokenVehicles, brokenSoftBodies))
}

// A restore checks less of what its world has already, so each forgery goes to a fresh world too.
func checkForgeriesAreRefused(t *testing.T, w testWorld, forgeries []brokenStructure) {
	sound := w.snapshot()
	for _, broken := range forgeries {
		t.Run(broken.name, func(t *testing.T) {
			data := forged(t, sound, broken.forge)
			_, freshErr := physics3d.NewWorldFromSnapshot(data, physics3d.Options{})
			for _, err := range []error{freshErr, w.Restore(data)} {
				if !errors.Is(err, physics.ErrFormat) || !strings.Contains(err.Error(), broken.reason) {
					t.Errorf("the error is %v, want one that says %q", err, broken.reason)
				}
			}
			if !bytes.Equal(w.snapshot(), sound) || w.LastMisuse() != nil {
				t.Fatal("the refusal changed the world")
			}
		})
	}
}

// No call leads to these states, and no check refuses them.
func TestAnOddSnapshotThatIsAcceptedStepsSafely(t *testing.T) {
	sound := sampleWorld(t).snapshot()
	for name, forge := range map[string]func(forgery){
		"a material and a triangle that the mesh lacks": func(f forgery) {
			f.lodged(0).Material = 255
			f.lodged(0).Triangle = 1 << 30
		},
		"a material on a plane":      func(f forgery) { f.resting().Material = 7 },
		"a cached axis out of range": func(f forgery) { f.chain(sampleCrate, sampleHull)[0].Axis = 1<<32 - 1 },
		"a follower on a plane": func(f forgery) {
			f.resting().Next = f.add(state.Contact{ShapeA: samplePlane, ShapeB: sampleCrate, Place: 1})
		},
		"a chain in the overflow color": func(f forgery) {
			for _, c := range f.chain(samplePit, sampleLodger) {
				c.Color = 0
			}
		},
		"a chain that is apart": func(f forgery) {
			for _, c := range f.chain(samplePit, sampleLodger) {
				untouch(c)
			}
		},
		"two convex shapes in the wrong order": func(f forgery) {
			c := f.chain(sampleCrate, sampleHull)[0]
			c.ShapeA, c.ShapeB = c.ShapeB, c.ShapeA
		},
		"an inertia that no body can have": func(f forgery) { f.body(sampleCrate).Inertia = state.Inertia{XX: 1e-45, XY: -1e24, YZ: 1e24} },
	} {
		t.Run(name, func(t *testing.T) {
			w := reopened(t, sound)
			w.check(w.Restore(forged(t, sound, forge)))
			w.checkStepsLikeACopy(20)
		})
	}
}
