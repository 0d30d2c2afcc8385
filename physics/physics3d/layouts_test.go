package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/enginetest/goldentest"
	"github.com/retrace/retrace/physics/physics3d"
)

// bytesPer measures what one more of each kind of object adds to a snapshot.
func bytesPer(t *testing.T, m *goldentest.Markdown) {
	w := softWorld(t, gravity)
	m.Head("One more", "Bytes")
	m.Row("world, empty", fmt.Sprint(w.SnapshotSize()))
	floor := w.floor(physics3d.ShapeDef{})
	ball := w.add(dynamicAt(0, 0.5, 0), geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{})
	measure := func(what string, add func()) {
		before := w.SnapshotSize()
		add()
		m.Row(what, fmt.Sprint(w.SnapshotSize()-before))
	}
	measure("contact", func() { w.run(2) }) // the second step drops the begin event
	measure("body", func() { must(w.CreateBody(staticAt(0, 9, 0))) })
	measure("shape, without the data of a hull, a mesh or a height field", func() { must(w.CreateShape(floor, unitCube, physics3d.ShapeDef{})) })
	measure("volume", func() { w.volume(physics3d.VolumeDef{}) })
	measure("vehicle of four wheels", func() { must(w.CreateVehicle(physics3d.VehicleDef{Body: ball, Wheels: carDef().Wheels})) })
	measure("character, with its body and its shape", func() { must(w.CreateCharacter(physics3d.CharacterDef{})) })
	soft, _ := w.soft(walkRope, physics3d.SoftBodyDef{})
	measure("soft body of 5 particles, without its mesh", func() { w.soft(walkRope, physics3d.SoftBodyDef{}) })
	measure("anchor", func() { w.anchor(soft, 0, ball) })
	measure("joint", func() { must(w.CreateJoint(physics3d.SphericalDef{A: floor, B: ball, CollideConnected: true})) })
}

func TestTheLayoutsInTheDocsAreWhatTheCodeGives(t *testing.T) {
	e := published()
	e.CheckPage(t, "../../docs/reference/layouts3d.md", goldentest.Tables{
		"sizes": bytesPer, "tables": e.TableOfTables, "records": e.RecordTables, "calls": e.CallTable,
	})
}

func TestTheLayoutsArePinnedAtCompileTime(t *testing.T) {
	published().CheckPins(t, "../internal/dim3/state/sizes_gen.go")
}
