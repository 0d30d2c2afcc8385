package physics_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics/internal/enginetest/goldentest"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// bytesPer measures what one more of each kind of object adds to a snapshot.
func bytesPer(t *testing.T, m *goldentest.Markdown) {
	w := newTestWorld(t, roomyDef())
	floor := w.floor()
	ball := w.add(dynamicAt(0, 0.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	m.Head("One more", "Bytes")
	measure := func(what string, add func()) {
		before := w.SnapshotSize()
		add()
		m.Row(what, fmt.Sprint(w.SnapshotSize()-before))
	}
	m.Row("world, empty", fmt.Sprint(newTestWorld(t, roomyDef()).SnapshotSize()))
	measure("contact", func() { w.run(2) }) // the second step drops the begin event
	measure("body", func() { w.bareBody(staticAt(0, 9)) })
	measure("shape, or link of a chain", func() { w.check(errorOf(w.CreateShape(floor, geom.Box(1, 1), physics.ShapeDef{}))) })
	measure("joint", func() { w.joint(physics.RevoluteDef{A: floor, B: ball, CollideConnected: true}) })
	measure("particle", func() { w.particle(physics.ParticleDef{}) })
	measure("volume", func() { w.volume(physics.VolumeDef{}) })
	measure("character, with its body and shape", func() { w.character(physics.CharacterDef{}) })
}

func stampTable(t *testing.T, m *goldentest.Markdown) {
	w := onEarth(t)
	data := w.snapshot()
	m.Head("Bytes", "Holds", "In this version")
	m.Row("8", "the magic", fmt.Sprintf("`%s` or `%s`", data[:8], w.tapeOf(func() {})[:8]))
	m.Row("2, 2", "major and minor version", fmt.Sprint(data[8], ", ", data[10]))
	m.Row("4", "the format's number", fmt.Sprint(data[12]))
	m.Row(fmt.Sprint(snapshot.StampSize-16), "a digest of the solver's revision, the float sizes and the rounding rules", fmt.Sprint("of revision ", sim.Revision))
}

func TestTheLayoutsInTheDocsAreWhatTheCodeGives(t *testing.T) {
	e := published()
	e.CheckPage(t, "../docs/reference/formats.md", goldentest.Tables{"stamp": stampTable, "tables": e.TableOfTables, "sizes": bytesPer})
	e.CheckPage(t, "../docs/reference/layouts.md", goldentest.Tables{"records": e.RecordTables, "calls": e.CallTable})
}

func TestTheLayoutsArePinnedAtCompileTime(t *testing.T) {
	published().CheckPins(t, "internal/dim2/state/sizes_gen.go")
}
