package physics_test

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
)

func (w testWorld) ring(size int) *physics.CheckpointRing {
	ring, err := physics.NewCheckpointRing(w.World, size)
	w.check(err)
	return ring
}

func TestARingKeepsItsLastFramesWhateverTheirNumbers(t *testing.T) {
	for _, first := range []int{0, -5, math.MinInt, math.MaxInt - 9} {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity})
		w.crate(0, 5)
		ring := w.ring(4)
		var hashes []physics.HashParts
		for i := range 10 {
			ring.Save(first + i)
			hashes = append(hashes, w.HashParts())
			w.run(1)
		}
		for _, i := range []int{7, 0, 9, 5, 6, 8} {
			saved, has := ring.HashParts(first + i)
			if want := i >= 6; has != want || ring.Has(first+i) != want {
				t.Fatalf("from frame %d: the ring has frame +%d: %v", first, i, has)
			}
			if has && (ring.Restore(first+i) != nil || w.HashParts() != hashes[i] || saved != hashes[i]) {
				t.Errorf("from frame %d: frame +%d is not restored, or has another hash", first, i)
			}
		}
	}
}

func TestRestoringAFrameThatARingLacksIsAMisuseThatSaysWhy(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity})
	ring := w.ring(4)
	ring.Save(1)
	ring.Save(5)
	w.run(1)
	refused := func(frame int, want string) {
		t.Helper()
		err := ring.Restore(frame)
		if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), want) || !errors.Is(w.LastMisuse(), err) || w.StepCount() != 1 {
			t.Errorf("frame %d gives %v at step %d, want %q", frame, err, w.StepCount(), want)
		}
	}
	refused(0, "no checkpoint for frame 0")
	refused(1, "room for 4 frames, and frame 5 is in its place")
	ring.Clear()
	refused(5, "no checkpoint for frame 5")
}

func TestARingNeedsAWorldAndASizeInRange(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	for _, c := range []struct {
		world *physics.World
		size  int
		want  error
	}{
		{nil, 8, physics.ErrInvalid},
		{w.World, 0, physics.ErrInvalid},
		{w.World, physics.MaxCheckpoints + 1, physics.ErrLimit},
	} {
		if ring, err := physics.NewCheckpointRing(c.world, c.size); ring != nil || !errors.Is(err, c.want) {
			t.Errorf("size %d gives %v, want %v", c.size, err, c.want)
		}
	}
}

func TestTheZeroRingHoldsNothing(t *testing.T) {
	for _, ring := range []*physics.CheckpointRing{nil, {}} {
		ring.Save(1)
		ring.Clear()
		_, hasHash := ring.HashParts(1)
		if err := ring.Restore(1); ring.Has(1) || hasHash || !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("the ring %v has a frame, or restores it with %v", ring, err)
		}
	}
}

func TestARingGivesUpItsMemoryWhileAnotherLivesOn(t *testing.T) {
	heap := func() int64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for name, end := range map[string]func(*physics.CheckpointRing){"cleared": (*physics.CheckpointRing).Clear, "dropped": func(*physics.CheckpointRing) {}} {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, NoSleep: true})
		w.floor()
		w.pyramid(20)
		other := w.ring(1)
		other.Save(0)
		before := heap()

		ring := w.ring(300)
		for frame := range 300 {
			w.run(1)
			ring.Save(frame)
		}
		full := heap() - before
		end(ring)

		// A cleanup runs some time after the collection that finds its ring.
		left := full
		for try := 0; try < 200 && left > full/10; try++ {
			time.Sleep(time.Millisecond)
			other.Save(0)
			left = heap() - before
		}
		if left > full/10 || !other.Has(0) {
			t.Errorf("%s, a ring of %d bytes leaves %d", name, full, left)
		}
	}
}
