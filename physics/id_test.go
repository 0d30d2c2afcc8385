package physics_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

func TestAStaleIdReadsAsZeroAndCannotReachTheObjectThatReusesItsSlot(t *testing.T) {
	w := newAPIWorld(t)
	w.run(1)
	w.destroyAll()
	for _, slotsReused := range []bool{false, true} {
		if slotsReused {
			w.populate()
		}
		for _, c := range w.calls {
			if !strings.HasPrefix(c.name, "World.") { // the world has no id to go stale
				w.checkStale(t, c)
			}
		}
	}
	w.eachHandle(func(name string, handles []reflect.Value) {
		if reflect.Zero(handles[0].Type()).MethodByName("Valid").Call(nil)[0].Bool() {
			t.Errorf("the zero %s is valid", name)
		}
	})
}

func TestIdsSurviveARestoreAndNeverNameAnotherObject(t *testing.T) {
	w := onEarth(t)
	first, second := w.crate(0, 0), w.crate(5, 0)
	w.Body(second).Destroy()
	w.Body(first).Destroy()
	saved := w.snapshot()
	reused := w.crate(9, 0)
	if reused.Index() != second.Index() || w.Body(second).Valid() || w.Body(second).Position() != (geom.Pos{}) {
		t.Errorf("slot %d was reused first; the stale id is valid: %v", reused.Index(), w.Body(second).Valid())
	}
	w.check(w.Restore(saved))
	again := w.crate(9, 0)
	if again != reused || w.Counters().Misuses != 0 {
		t.Errorf("after a restore the id is %v, not %v", again, reused)
	}
}

func TestEveryKindOfIdHasANumberATextAndBytes(t *testing.T) {
	enginetest.CheckID(t, physics.BodyIDOf)
	enginetest.CheckID(t, physics.ShapeIDOf)
	enginetest.CheckID(t, physics.ChainIDOf)
	enginetest.CheckID(t, physics.JointIDOf)
	enginetest.CheckID(t, physics.CharacterIDOf)
	enginetest.CheckID(t, physics.ParticleIDOf)
	enginetest.CheckID(t, physics.VolumeIDOf)
}

func TestAForgedNumberIsAStaleId(t *testing.T) {
	w := newAPIWorld(t)
	for _, number := range enginetest.ForgedNumbers() {
		handles := []any{
			w.Body(physics.BodyIDOf(number)), w.Shape(physics.ShapeIDOf(number)), w.Chain(physics.ChainIDOf(number)),
			w.Joint(physics.JointIDOf(number)), w.Character(physics.CharacterIDOf(number)),
			w.Particle(physics.ParticleIDOf(number)), w.Volume(physics.VolumeIDOf(number)),
		}
		for _, handle := range handles {
			for _, c := range w.callsOn(reflect.TypeOf(handle).Name(), reflect.ValueOf(handle)) {
				w.checkStale(t, c)
			}
		}
	}
}

// checkStale checks that a method of a stale id's handle is refused, or reads as zero.
func (w *apiWorld) checkStale(t *testing.T, c apiCall) {
	if c.writes {
		_ = w.refuses(c.name, physics.ErrInvalid, 1, func() error { return w.invoke(c, c.args()) })
		return
	}
	_ = w.refuses(c.name, nil, 0, func() error {
		for _, result := range resultsOfRead(c, c.args()) {
			if !result.IsZero() {
				t.Errorf("%s on a stale id gives %+v", c.name, result)
			}
		}
		return nil
	})
}
