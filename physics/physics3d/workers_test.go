package physics3d_test

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestSolvingIslandsInGroupsChangesNoBit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	// Each island is a leaning stack, with a ball tied to its top and a ball that lodges in a pit.
	finalPoses := func(islands, workers int) (poses []geom3d.Pose) {
		capacity := physics3d.Capacity{Bodies: 5000, Shapes: 5000, Contacts: 20_000, Joints: 500}
		w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
		for i := range islands {
			x := float64(30 * i)
			top := w.add(staticAt(x, -1, 0), geom3d.Box(4, 1, 4), physics3d.ShapeDef{})
			for row := range 6 {
				top = w.crate(x+float64(row)/8, float64(row)+0.5, float64(row)/16)
			}
			w.tie(top, w.add(dynamicAt(x+3, 5.5, 0), walkHulls[0], physics3d.ShapeDef{}), 0)
			w.add(staticAt(x, 0, 8), walkMeshes[0], physics3d.ShapeDef{})
			w.add(dynamicAt(x, 0.6, 8), geom3d.Sphere{Radius: 0.3}, physics3d.ShapeDef{RollingResistance: 0.1})
		}
		w.run(15)
		for id := range w.Bodies() {
			poses = append(poses, w.Body(id).Pose())
		}
		return poses
	}
	alone, together := finalPoses(1, 1), finalPoses(500, 1)
	if !slices.Equal(alone, together[:len(alone)]) {
		t.Errorf("an island alone ends at %v, and among many at %v", alone, together[:len(alone)])
	}
	for _, workers := range []int{2, 8} {
		if !slices.Equal(finalPoses(500, workers), together) {
			t.Errorf("%d workers differ from one", workers)
		}
	}
}

// fieldOfCrates returns a world whose snapshot is large enough for workers to share, a step after its crates have landed.
func fieldOfCrates(t *testing.T, workers int) testWorld {
	capacity := physics3d.Capacity{Bodies: 1300, Shapes: 1300, Contacts: 4000, Joints: 8}
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
	w.floor(physics3d.ShapeDef{})
	w.add(staticAt(-40, 0, 0), bumpyGround, physics3d.ShapeDef{})
	for i := range 1200 {
		w.crate(2*float64(i%40), 0.5, 2*float64(i/40))
	}
	w.run(2)
	return w
}

func TestWorkersAndManyReadersWriteTheSnapshotOfOneWorker(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	want := fieldOfCrates(t, 1).snapshot()
	for _, workers := range []int{2, 5} {
		w := fieldOfCrates(t, workers)
		write := func() {
			buf := bytes.Repeat([]byte{0xa5}, len(want))
			if _, err := w.Snapshot(buf); err != nil || !bytes.Equal(buf, want) {
				t.Errorf("%d workers write other bytes, or give %v", workers, err)
			}
		}
		write()
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(write)
		}
		readers.Wait()
	}
}

func TestWorkersRefuseALargeSnapshotForTheFirstReasonThatOneDoes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	alone, team := fieldOfCrates(t, 1), fieldOfCrates(t, 5)
	sound := alone.snapshot()
	expectRefusal := func(data []byte, reason string) {
		t.Helper()
		want, got := alone.Restore(data), team.Restore(data)
		if want == nil || got == nil || got.Error() != want.Error() || !strings.Contains(got.Error(), reason) {
			t.Errorf("one worker gives %v, and five give %v; want %q", want, got, reason)
		}
	}
	for reason, forge := range map[string]func(f forgery, row int){
		"mass":             func(f forgery, row int) { f.body(row).Mass = -1 },
		"not of unit":      func(f forgery, row int) { f.body(row).Rotation.W = 0.9 },
		"broad-phase box":  func(f forgery, row int) { f.body(row).Position.X += 3 },
		"is not live":      func(f forgery, row int) { f.shape(row).Body = 1250 },
		"its normal":       func(f forgery, row int) { f.Contacts.Rows[row].Normal = geom3d.Vec{} },
		"holds another":    func(f forgery, row int) { f.Contacts.Rows[row].Count = 3 },
		"not both live":    func(f forgery, row int) { f.Contacts.Rows[row].ShapeB = 1250 },
		"has no leader":    func(f forgery, row int) { f.Contacts.Rows[row].Place = 1 },
		"has two contacts": func(f forgery, row int) { f.add(state.Contact{ShapeA: 0, ShapeB: int32(row)}) },
	} {
		expectRefusal(forged(t, sound, func(f forgery) {
			forge(f, 700)
			forge(f, 1199)
		}), reason)
	}
	for at := 1000; at < len(sound); at += len(sound) / 23 {
		damaged := bytes.Clone(sound)
		damaged[at] ^= 0x40
		expectRefusal(damaged, "checksum")
	}

	team.run(3)
	team.check(team.Restore(sound))
	team.run(3)
	alone.run(3)
	if !bytes.Equal(team.snapshot(), alone.snapshot()) {
		t.Error("after the refusals and a restore, the two worlds part")
	}
}

func TestWorkersShareOneLargeClothWithTheSameBitsAndAllocateNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	var want uint64
	for _, workers := range []int{1, 2, 5} {
		capacity := physics3d.Capacity{Bodies: 4, Particles: 5000, SoftBodies: 1}
		w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
		w.SetWind(physics3d.Wind{Velocity: xAxis, Drag: 1, Gust: 0.5, GustHertz: 0.5})
		w.add(staticAt(0, -0.2, 0), bumpyGround, physics3d.ShapeDef{})
		w.add(staticAt(-1, -9.9, 0), geom3d.Sphere{Radius: 10}, physics3d.ShapeDef{})
		w.add(dynamicAt(1, 0.8, 0), unitCube, physics3d.ShapeDef{})
		turntable := physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{X: 1, Y: -19.95, Z: 1}, Spin: geom3d.Vec{Y: 1}}
		w.add(turntable, geom3d.Sphere{Radius: 20}, physics3d.ShapeDef{})
		_, cloth := w.soft(sheet(4, 50), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.15}, Bending: 0.01, Pins: []int{0}})
		if n := enginetest.Allocations(func() { w.run(30) }); n > 0 {
			t.Errorf("with %d workers, the steps allocate %d times", workers, n)
		}
		if bounds := cloth.Bounds(); bounds.Min.Y < -0.2 || bounds.Min.Y > 0 || bounds.Max.Y > 0.2 {
			t.Errorf("with %d workers, the cloth is from %.3f to %.3f m high, and should lie on the ball and the ground", workers, bounds.Min.Y, bounds.Max.Y)
		}
		if workers == 1 {
			want = w.Hash()
		} else if got := w.Hash(); got != want {
			t.Errorf("%d workers give the hash %x, and one gives %x", workers, got, want)
		}
	}
}
