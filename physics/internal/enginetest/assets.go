package enginetest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// The clauses on the assets of snapshots and checkpoints.

// assetWalkFrames is how far a walk must go to have put assets in use and out of it.
const assetWalkFrames = 200

// digests returns those of the assets in use, in order.
func (w world) digests() (all []asset.Digest) {
	for _, a := range w.core.PresentAssets().All() {
		all = append(all, a.Digest())
	}
	return all
}

// assetWatcher is a listener that follows which assets a world uses.
type assetWatcher struct {
	world
	before []asset.Digest // the running call
	named  map[asset.Digest]bool

	// How many calls have added an asset, how many have dropped one, and how many restores have done either.
	added, dropped, restored int
}

func (w world) watchAssets() *assetWatcher {
	watcher := &assetWatcher{world: w, named: map[asset.Digest]bool{}}
	for _, d := range w.digests() {
		watcher.named[d] = true
	}
	w.core.Listen(watcher)
	return watcher
}

func (w *assetWatcher) Before()             { w.before = w.digests() }
func (*assetWatcher) Refused(string, error) {}

func (w *assetWatcher) After(call tape.Record) {
	if a := w.core.CallAsset(); a != nil {
		w.named[a.Digest()] = true
	}
	after := w.digests()
	switch {
	case slices.Equal(w.before, after):
	case call.Op == engine.Restore.Op:
		w.restored++
	case len(after) < len(w.before):
		w.dropped++
	default:
		w.added++
	}
}

// countingSpec returns the world's engine, but for a reader of assets that counts its calls.
func (w world) countingSpec(reads *int) *engine.Spec {
	counting := *w.core.Spec
	counting.ReadAsset = func(canonical []byte, maxMemory int64) (asset.Asset, error) {
		*reads++
		return w.core.Spec.ReadAsset(canonical, maxMemory)
	}
	return &counting
}

// countingClone returns a fresh world in the same state, which counts the assets that it reads.
func (w world) countingClone(reads *int) world {
	fresh, err := w.countingSpec(reads).OpenSnapshot(w.snapshot(), 1, 0)
	w.suite.check(err)
	return w.suite.adopt(fresh.(physics.AnyWorld), w.seed)
}

func (s suite) walksMakeAndDestroyAssets() {
	for seed := range s.Walks {
		w := s.walk(seed)
		watcher := w.watchAssets()
		w.frames(assetWalkFrames)
		if watcher.added < 2 || watcher.dropped < 2 {
			s.Errorf("walk %d has added an asset %d times, and dropped one %d times", seed, watcher.added, watcher.dropped)
		}
	}
	if count := len(s.sample().digests()); count < 2 {
		s.Errorf("the first sample has %d assets, and needs two", count)
	}
}

func (s suite) snapshotCarriesEachAssetOnce() {
	w := s.walk(0)
	for range assetWalkFrames {
		w.frames(1)
		assets := AssetsOf(w.AnyWorld)
		inOrder := slices.IsSortedFunc(assets, func(a, b []byte) int { return bytes.Compare(storedDigestOf(a), storedDigestOf(b)) })
		if !inOrder || !bytes.Equal(w.snapshot(), sealWithAssets(tablesOf(w.AnyWorld), assets)) {
			s.Fatalf("step %d: the snapshot is not its tables, and then its %d assets in the order of their digests", w.StepCount(), len(assets))
		}
	}
}

func (s suite) restoredAssetsOutliveTheirBuffer() {
	for _, w := range s.samples() {
		data := w.snapshot()
		opened, err := w.core.Spec.OpenSnapshot(data, 1, 0)
		s.check(err)
		clear(data)
		fresh := s.adopt(opened.(physics.AnyWorld), 0)
		if !bytes.Equal(fresh.snapshot(), w.snapshot()) {
			s.Fatal("a world has kept a part of the buffer that it was restored from")
		}
		fresh.checkStepsLike("a world that never saw the assets", w.core)
	}
}

func (s suite) restoreReadsOnlyNewAssets() {
	reads := 0
	w := s.walk(0).countingClone(&reads)
	var saved [][]byte
	for range assetWalkFrames {
		w.frames(1)
		saved = append(saved, w.snapshot())
	}
	for i := range saved {
		before := w.digests()
		reads = 0
		w.restore(saved[i*101%len(saved)])
		fresh := slices.DeleteFunc(w.digests(), func(d asset.Digest) bool { return slices.Contains(before, d) })
		if reads != len(fresh) {
			s.Fatalf("a restore has read %d assets, of which %d were new", reads, len(fresh))
		}
	}

	w = s.sample()
	data := w.snapshot()
	if allocations := testing.AllocsPerRun(3, func() { w.restore(data) }); allocations != 0 {
		s.Errorf("a restore of assets that the world has allocates %v times", allocations)
	}
}

func (s suite) checkpointKeepsAssetsAlive() {
	const size = 40
	reads := 0
	w := s.walk(0).countingClone(&reads)
	ring := w.ring(size)
	watcher := w.watchAssets()
	var firstBytes [size][]*byte // of each asset
	locate := func() (first []*byte) {
		for _, a := range w.core.PresentAssets().All() {
			first = append(first, &a.Bytes()[0])
		}
		return first
	}
	for frame := range size {
		w.frames(assetWalkFrames / size)
		ring.Save(frame)
		firstBytes[frame] = locate()
	}
	reads = 0
	for i := range size {
		frame := i * 17 % size
		s.check(errors.Join(ring.Restore(frame), w.Validate()))
		// The world may have had another copy of an asset in between.
		if !slices.Equal(locate(), firstBytes[frame]) {
			s.Fatalf("the checkpoint of frame %d has copied an asset", frame)
		}
	}
	if reads != 0 || watcher.restored == 0 {
		s.Errorf("%d restores that changed the assets have read %d", watcher.restored, reads)
	}
}

// forgedAssets returns snapshots of the world whose assets are wrong, by what their refusal must say.
func (w world) forgedAssets() map[string][]byte {
	tables := tablesOf(w.AnyWorld)
	assets := AssetsOf(w.AnyWorld)
	last := len(assets) - 1
	withAssets := func(change func(assets [][]byte)) []byte {
		changed := AssetsOf(w.AnyWorld)
		change(changed)
		return sealWithAssets(tables, changed)
	}
	layout := w.core.Spec.Model.Tables[w.core.Spec.Snapshots.AssetTable].Layout
	withRows := func(change func(first, second []byte)) []byte {
		data := w.snapshot()
		rows := RowsIn(w.AnyWorld, data)[w.core.Spec.Snapshots.AssetTable]
		change(rows[:layout.Size], rows[layout.Size:2*layout.Size])
		return Resealed(data)
	}
	users := layout.Field("users")
	whole := snapshot.Body(w.snapshot())
	// The other tables name a digest that has no row.
	unknown := w.snapshot()
	for i, rows := range RowsIn(w.AnyWorld, unknown) {
		if i != w.core.Spec.Snapshots.AssetTable {
			copy(rows, bytes.ReplaceAll(rows, storedDigestOf(assets[0]), storedDigestOf(nil)))
		}
	}
	return map[string][]byte{
		"the bytes of only 0 of":                  snapshot.Seal(slices.Clone(tables)),
		fmt.Sprintf("the bytes of only %d", last): withAssets(func(a [][]byte) { a[0] = nil }),
		"Geometries[0]: its 0 bytes":              withAssets(func(a [][]byte) { a[0] = []byte{} }),
		"do not have that digest":                 withAssets(func(a [][]byte) { a[0] = a[1] }),
		fmt.Sprintf("Geometries[%d]", last):       withAssets(func(a [][]byte) { a[last] = append(a[last], 0) }),
		"geometry 0 of":                           snapshot.Seal(appendAsset(slices.Clone(whole), 0, assets[0])),
		fmt.Sprintf("geometry %d of", last+1):     snapshot.Seal(appendAsset(slices.Clone(whole), last+1, assets[0])),
		"does not come after":                     withRows(func(first, second []byte) { copy(second, first) }),
		"its digest is zero":                      withRows(func(first, _ []byte) { clear(first[:asset.DigestSize]) }),
		"has no user":                             withRows(func(first, _ []byte) { users.Store(first, 0) }),
		"users, and has":                          withRows(func(first, _ []byte) { users.Store(first, users.Stored(first)+1) }),
		"":                                        Resealed(unknown), // The engine's audit may put it in its own words.
	}
}

func (s suite) forgedAssetsAreRefused() {
	w := s.sample()
	// One world has the assets, and must not take them on trust. The other has to read them.
	blank := s.adopt(w.core.Spec.NewWorld(w.core.Spec, w.core.Capacities(), 1).(physics.AnyWorld), 0)
	for reason, data := range w.forgedAssets() {
		for _, target := range []world{w, blank} {
			s.mentions(target.refusesSnapshot(reason, physics.ErrFormat, data), reason)
		}
		_, err := w.core.Spec.OpenSnapshot(data, 1, 0)
		s.mentions(err, reason)
	}
	s.check(errors.Join(w.Validate(), blank.Validate()))
}

func (s suite) changedAssetIsSafe() {
	for _, w := range s.samples() {
		data := w.snapshot()
		misuses := w.misuses()
		for row, canonical := range AssetsOf(w.AnyWorld) {
			if !bytes.Equal(WithAssetReplaced(w.AnyWorld, row, canonical), data) {
				s.Fatal("a snapshot with an asset replaced by itself has changed")
			}
			try := func(at int, changed []byte) {
				w.tryChangedAsset(fmt.Sprintf("asset %d, byte %d", row, at), data, row, changed)
			}
			changedCopies(canonical, try)
			for _, size := range []int{1, 4, 8, len(canonical) / 2, len(canonical) - 4, len(canonical) - 1} {
				try(size, canonical[:max(min(size, len(canonical)), 1)])
			}
			try(len(canonical), append(canonical, 0, 0, 0, 0))
		}
		if w.misuses() != misuses {
			s.Errorf("%d bad assets counted as misuse", w.misuses()-misuses)
		}
	}
}

// tryChangedAsset restores the world's own snapshot with other bytes for one asset, and then the snapshot itself.
func (w world) tryChangedAsset(what string, data []byte, row int, canonical []byte) {
	changed := WithAssetReplaced(w.AnyWorld, row, canonical)
	if err := w.Restore(changed); err != nil {
		w.checkRefusalOfBytes(what, err, data)
		return
	}
	if !bytes.Equal(w.snapshot(), changed) {
		w.suite.Fatalf("%s: the change was lost", what)
	}
	w.checkStepsLike(what, w.clone().core)
	w.restore(data)
}

func (s suite) memoryLimitCoversAssets() {
	w := s.sample()
	data := w.snapshot()
	reserved := w.core.Spec.Memory(w.core.Capacities())
	need := w.core.PresentAssets().Memory()
	for _, left := range []int64{0, need / 2, need - 1} {
		_, err := w.core.Spec.OpenSnapshot(data, 1, reserved+left)
		s.mentions(err, "geometry", "memory limit")
		if !errors.Is(err, physics.ErrCapacity) {
			s.Errorf("with %d bytes for assets that take %d, the error is %v", left, need, err)
		}
	}
	// A reader may count what it needs while it works, too.
	_, err := w.core.Spec.OpenSnapshot(data, 1, reserved+8*need+1<<20)
	s.check(err)

	// A world keeps its limit for later bytes.
	blank := w.core.Spec.NewWorld(w.core.Spec, w.core.Capacities(), 1)
	opened, err := w.core.Spec.OpenSnapshot(engine.CoreOf(blank).SnapshotInto(nil), 1, reserved+need-1)
	s.check(err)
	limited := s.adopt(opened.(physics.AnyWorld), 0)
	s.mentions(limited.refusesSnapshot("too much geometry", physics.ErrCapacity, data), "memory limit")
	s.mentions(limited.refusesTape("too much geometry", physics.ErrCapacity, w.taped(func() {})), "memory limit")
}
