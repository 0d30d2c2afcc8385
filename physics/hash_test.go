package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// partOf is where the hash has each table. A new table has to be placed here too.
var partOf = map[string]string{
	"World":  "world",
	"Bodies": "bodies", "Shapes": "bodies", "Chains": "bodies", "Characters": "bodies",
	"FreeBodies": "bodies", "FreeShapes": "bodies", "FreeChains": "bodies", "FreeCharacters": "bodies",
	"Contacts": "contacts", "Events": "contacts", "Queued": "contacts", "Hits": "contacts", "Touches": "contacts", "Crushes": "contacts",
	"Joints": "joints", "FreeJoints": "joints", "Breaks": "joints",
	"Particles": "particles", "FreeParticles": "particles", "Fluid": "particles",
	"Volumes": "volumes", "FreeVolumes": "volumes",
	"Game": "game", "GameData": "game", "GameNames": "none",
}

func TestEachTableCountsTowardItsDocumentedPartOfTheHash(t *testing.T) {
	for _, table := range state.Model.Tables {
		if got := table.Part.String(); got != partOf[table.Name] {
			t.Errorf("the table %s is in the part %q, want %q", table.Name, got, partOf[table.Name])
		}
	}
}

func TestEachChangeShowsInItsOwnHashPartAlone(t *testing.T) {
	for want, change := range map[string]func(testWorld){
		"world":    func(w testWorld) { sim.Of(w.World).World.Row.Gravity.X = 1 },
		"bodies":   func(w testWorld) { w.Body(nth(w.Bodies(), 1)).SetSpin(1) },
		"contacts": func(w testWorld) { sim.Of(w.World).Contacts.Rows[0].Impulses[0].Normal++ },
		"joints":   func(w testWorld) { sim.Of(w.World).Joints.Rows[0].Length++ },
		"game": func(w testWorld) {
			game, err := physics.GameOf[walkState](w.World)
			w.check(err)
			game.Set(walkState{})
		},
	} {
		w := sampleWorld(t)
		before := w.HashParts()
		change(w)
		if before.Diff(w.HashParts()).String() != want || w.HashParts().Sum() != w.Hash() {
			t.Errorf("a change of %s shows in %q", want, before.Diff(w.HashParts()))
		}
	}
}

func TestCapacitiesAreNotInTheHash(t *testing.T) {
	small := newTestWorld(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Bodies: 3}})
	if small.Hash() != onEarth(t).Hash() {
		t.Error("capacities change the hash")
	}
}
