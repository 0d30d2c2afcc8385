package enginetest_test

import (
	"bytes"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/recording"
)

// These tests need calls and assets of their own choosing, and so are not part of the suite.

func (w *world) on(index int32) onSphere { return onSphere{pool.IDAt(w.sim.Spheres.Rows, index)} }

// plainWorld returns a world of some spheres without dents.
func plainWorld(t *testing.T, spheres int) *world {
	w := newWorld(t, 24, 24, 1)
	for range spheres {
		check(t, w.drop(vector{Y: 1}, rubber, nil))
	}
	return w
}

func openToy(t *testing.T, file []byte, maxMemory int64) (*recording.Run, error) {
	options := recording.ReadOptions{Engines: []physics.Engine{spheresSpec}, MaxMemory: maxMemory}
	return recording.Open(t.Context(), bytes.NewReader(file), int64(len(file)), options)
}

func TestAFullTableOfGeometriesTakesOnlyAssetsInUseAndSwaps(t *testing.T) {
	w := plainWorld(t, 8)
	for i := range int32(6) {
		check(t, w.dent(w.on(i), someDents(int(i)+1)))
	}
	before := w.Hash()
	err := w.dent(w.on(6), someDents(7))
	refusedWith(t, err, physics.ErrCapacity, "Capacity.Geometries is 6, and 7 is needed")
	check(t, w.dent(w.on(0), someDents(1))) // It releases the last user, and uses it again.
	check(t, setDents.Do(w.sim, dentsArgs{w.on(0), someDents(1).Digest()}))
	if w.Hash() != before {
		t.Error("a refusal, or a swap of an asset for itself, has changed the world")
	}
	check(t, w.dent(w.on(0), someDents(7)))
	check(t, w.dent(w.on(6), someDents(7)))
	refusedWith(t, w.dent(w.on(6), someDents(8)), physics.ErrCapacity, "Capacity.Geometries") // It frees no row.
	check(t, w.Validate())
}

func TestACallMustBringTheAssetThatItNames(t *testing.T) {
	w := plainWorld(t, 1)
	args := dentsArgs{w.on(0), someDents(1).Digest()}
	refusedWith(t, setDents.Do(w.sim, args), physics.ErrInvalid, "is not in use")
	refusedWith(t, setDents.DoWithAsset(w.sim, args, someDents(2)), physics.ErrInvalid, "is given "+someDents(2).Digest().String())
	if _, err := w.FindAsset(args.Dents); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("the asset of a refused call is found: %v", err)
	}
}

// watched returns new dents, and a function that reports whether anything still keeps them alive.
func watched(seed int) (asset.Asset, func() bool) {
	d := newDents(seed, 100).(*dents)
	pointer := weak.Make(d)
	return d, func() bool {
		runtime.GC()
		return pointer.Value() != nil
	}
}

func TestAnAssetLivesJustAsLongAsAStateOrACheckpointNamesIt(t *testing.T) {
	w := plainWorld(t, 1)
	plain := w.SnapshotInto(nil)
	ring, err := physics.NewCheckpointRing(w, 2)
	check(t, err)
	ways := map[string]func() error{
		"a call":       func() error { return w.dent(w.on(0), nil) },
		"a snapshot":   func() error { return w.Restore(plain) },
		"a checkpoint": func() error { return ring.Restore(0) },
	}
	ring.Save(0)
	for way, drop := range ways {
		d, isAlive := watched(1)
		check(t, w.dent(w.on(0), d))
		ring.Save(1)
		check(t, drop())
		if !isAlive() {
			t.Fatalf("dropped by %s, an asset is gone while a checkpoint names it", way)
		}
		ring.Save(1)
		if isAlive() {
			t.Errorf("dropped by %s, an asset outlives its last checkpoint", way)
		}
	}
	runtime.KeepAlive(ring)
}

func TestARollbackAcrossTheMakingOfAnAssetAllocatesNothing(t *testing.T) {
	w := plainWorld(t, 2)
	ring, err := physics.NewCheckpointRing(w, 3)
	check(t, err)
	first, second := someDents(1), someDents(2)
	rollBack := func() {
		ring.Save(0)
		check(t, w.dent(w.on(0), first))
		ring.Save(1)
		check(t, w.dent(w.on(0), second))
		ring.Save(2)
		check(t, ring.Restore(1))
		check(t, ring.Restore(0))
	}
	rollBack()
	if allocations := testing.AllocsPerRun(5, rollBack); allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

func TestRecordersLetGoOfAssetsThatTheyNoLongerNeed(t *testing.T) {
	w := plainWorld(t, 2)
	var file bytes.Buffer
	stream, err := recording.StreamAny(&file, w, recording.Options{})
	check(t, err)
	flight := recording.RecordAny(w, recording.Options{Keep: time.Second})
	passing, isAlive := watched(1)
	check(t, w.dent(w.on(0), passing))
	check(t, w.dent(w.on(1), someDents(2))) // This one stays, and its only call is forgotten.
	var memory []int64
	for step := range 1200 {
		check(t, w.dent(w.on(0), newDents(step+2, 1000)))
		check(t, w.Step(1.0/60, 1))
		memory = append(memory, flight.Run().Memory())
	}
	check(t, stream.Flush())
	if early, late := memory[479], memory[1199]; isAlive() || late > early+early/10 || early < 60*5000 {
		t.Errorf("the first asset is alive (%v), or the run took %d bytes and then %d", isAlive(), early, late)
	}
	check(t, errors.Join(stream.Close(), flight.Run().Verify(t.Context())))
	run, err := openToy(t, file.Bytes(), 0)
	check(t, err)
	check(t, run.Verify(t.Context()))
}

func TestAWorldWithAMemoryLimitStillRestoresItsOwnSnapshots(t *testing.T) {
	start := plainWorld(t, 1)
	opened, err := spheresSpec.OpenSnapshot(start.SnapshotInto(nil), 1, spheresSpec.Memory(start.Capacities()))
	check(t, err)
	w := opened.(*world)
	check(t, w.dent(w.on(0), newDents(1, 1000)))
	own := w.SnapshotInto(nil)
	check(t, w.dent(w.on(0), nil))
	check(t, w.Restore(own))

	check(t, start.dent(start.on(0), newDents(1, 300_000)))
	refusedWith(t, w.Restore(start.SnapshotInto(nil)), physics.ErrCapacity, "memory limit")
}

// swapped returns the run of a sphere that has other dents of 100 KB in each step, out of so many kinds.
func swapped(t *testing.T, steps, kinds int) *recording.Run {
	w := plainWorld(t, 1)
	recorder := recording.RecordAny(w, recording.Options{})
	for step := range steps {
		check(t, w.dent(w.on(0), newDents(step%kinds, 100_000)))
		check(t, w.Step(1.0/60, 1))
	}
	return recorder.Run()
}

func write(t *testing.T, run *recording.Run, kind recording.Kind) []byte {
	var file bytes.Buffer
	check(t, run.Write(t.Context(), &file, kind))
	return file.Bytes()
}

func TestReadingTakesOnlySoMuchMemoryForGeometry(t *testing.T) {
	const limit = 4 << 20
	many := swapped(t, 20, 20) // They take 10 MB in all, and half a megabyte at a time.
	run, err := openToy(t, write(t, many, recording.Recording), limit)
	check(t, err)
	check(t, run.Verify(t.Context()))

	_, err = openToy(t, write(t, many, recording.Tape), limit)
	refusedWith(t, err, physics.ErrCapacity, "its geometry needs")

	run, err = openToy(t, write(t, swapped(t, 60, 2), recording.Recording), limit)
	check(t, err)
	refusedWith(t, run.Write(t.Context(), new(bytes.Buffer), recording.Tape), physics.ErrCapacity, "the geometry of the tape")

	w := plainWorld(t, 1)
	check(t, w.dent(w.on(0), newDents(1, 3<<20)))
	_, err = openToy(t, fileOf(t, w, recording.Recording), limit)
	refusedWith(t, err, physics.ErrCapacity, "the chunk at byte")
}

func TestAFileThatIsCutAnywhereHasTheAssetsOfItsSteps(t *testing.T) {
	w := plainWorld(t, 1)
	var file bytes.Buffer
	recorder, err := recording.StreamAny(&file, w, recording.Options{})
	check(t, err)
	for step := range 4 {
		check(t, errors.Join(w.dent(w.on(0), someDents(step+1)), w.Step(1.0/60, 1), recorder.Flush()))
	}
	check(t, recorder.Close())
	lasts := map[uint64]bool{}
	for size := 0; size <= file.Len(); size += 7 {
		if run, err := openToy(t, file.Bytes()[:size], 0); err == nil {
			check(t, run.Verify(t.Context()))
			lasts[run.Last()] = true
		}
	}
	if len(lasts) != 5 {
		t.Errorf("the cut files end at the steps %v", lasts)
	}
}

func TestAReportNamesEachGeometryByItsDigest(t *testing.T) {
	var runs [2]*recording.Run
	for side := range runs {
		w := plainWorld(t, 5)
		recorder := recording.RecordAny(w, recording.Options{})
		for i := range int32(4) {
			check(t, w.dent(w.on(i), someDents(int(i)+1)))
		}
		check(t, errors.Join(w.Step(1.0/60, 1), w.dent(w.on(4), someDents(10+side)), w.Step(1.0/60, 1)))
		runs[side] = recorder.Run()
	}
	found, err := recording.Compare(t.Context(), runs[0], runs[1])
	check(t, err)
	a, b := someDents(10).Digest().String(), someDents(11).Digest().String()
	report := strings.Join(strings.Fields(found.String()), " ")
	for _, want := range []string{
		"A SetDents(sphere 4, " + a + ")", "B SetDents(sphere 4, " + b + ")", "sphere 4 dents " + a + " " + b,
		`"` + a + `" only in A`, `"` + b + `" only in B`,
	} {
		if !strings.Contains(report, want) || len(found.Objects) != 3 {
			t.Fatalf("the report lacks %q, or lists geometries that both worlds have:\n%v", want, found)
		}
	}
}
