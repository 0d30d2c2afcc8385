package physics_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

func TestACreateThatDoesNotFitNamesItsCapacityAndChangesNothing(t *testing.T) {
	w := newAPIWorld(t)
	for _, c := range w.acceptedWrites() {
		if !strings.HasPrefix(c.name, "World.Create") && c.name != "World.FillParticles[Circle]" {
			continue
		}
		for made := 0; w.invoke(c, c.args()) == nil; made++ {
			if made > 48 {
				t.Fatalf("%s goes on past the capacity", c.name)
			}
		}
		err := w.refuses(c.name, physics.ErrCapacity, 0, func() error { return w.invoke(c, c.args()) })
		mentions(t, err, "Capacity.", " is 48, and ")
		if physics.Needed(err) <= 48 {
			t.Errorf("%s needs %d", c.name, physics.Needed(err))
		}
		w.check(errors.Join(w.Validate(), w.Restore(w.start)))
	}
}

func TestAShatterThatDoesNotFitChangesNothing(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Capacity: physics.Capacity{Bodies: 3}})
	crate := w.crate(0, 0)
	err := w.refuses("four wedges", physics.ErrCapacity, 0, func() error { return errorOf(w.Shatter(crate, physics.ShatterDef{})) })
	mentions(t, err, "Capacity.Bodies is 3, and 4 is needed")
}

func TestAStepThatRanOutOfContactsIsOnTheTape(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Contacts: 2}})
	w.floor()
	w.pyramid(3)
	other := w.clone()
	recorded := w.tapeOf(func() {
		if err := w.Step(dt, 4); !errors.Is(err, physics.ErrCapacity) {
			t.Fatalf("the step gives %v", err)
		}
	})
	other.check(other.ReplayJournal(recorded))
	if other.StepCount() != 1 || other.Hash() != w.Hash() {
		t.Errorf("the replay ends at step %d, or on another hash", other.StepCount())
	}
}

func TestAWorldTooLargeForTheMachineIsRefusedBeforeAllocating(t *testing.T) {
	contacts := physics.MaxCapacity + 1
	if strconv.IntSize == 32 {
		contacts = 30_000_000 // their snapshot alone is over 2 GiB
	}
	var err error
	allocated := enginetest.BytesAllocated(func() {
		_, err = physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Contacts: contacts}})
	})
	if !errors.Is(err, physics.ErrCapacity) || allocated > 1<<20 {
		t.Errorf("the error is %v, after allocating %.0f bytes", err, allocated)
	}
}

func TestTheMemoryLimitIsAnOption(t *testing.T) {
	data := onEarth(t).snapshot()
	for limit, kind := range map[int64]error{-1: physics.ErrInvalid, 1 << 20: physics.ErrCapacity, 1 << 26: nil, 0: nil} {
		if _, err := physics.NewWorldFromSnapshot(data, physics.Options{MaxMemory: limit}); !errors.Is(err, kind) {
			t.Errorf("a limit of %d gives %v, want %v", limit, err, kind)
		}
	}
}

func TestAStepWithTooFewContactSlotsCompletesAndSaysSo(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Contacts: 2}})
	w.floor()
	boxes := []physics.BodyID{w.crate(0, 0.5), w.crate(3, 0.5), w.crate(6, 0.5)}
	err := w.Step(dt, 4)
	if !errors.Is(err, physics.ErrCapacity) || physics.Needed(err) != 3 || w.StepCount() != 1 {
		t.Fatalf("after step %d, the error is %v", w.StepCount(), err)
	}
	mentions(t, err, "Capacity.Contacts")
	w.Body(boxes[0]).Destroy()
	w.run(60)
	near(t, "the box that got its contact late", w.Body(boxes[2]).Position().Y, 0.5, 0.005)
}
