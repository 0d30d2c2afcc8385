package enginetest

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// The clauses on the assets of tapes.

// walkBackAndForth walks on, and goes far back now and then, by a snapshot or by a checkpoint.
func (w world) walkBackAndForth() {
	const stretch = assetWalkFrames / 4
	ring := w.ring(1)
	defer ring.Clear()
	for round := range 4 {
		w.frames(stretch)
		saved := w.snapshot()
		ring.Save(0)
		w.frames(stretch)
		if round%2 == 0 {
			w.restore(saved)
		} else {
			w.suite.check(ring.Restore(0))
		}
	}
}

func (s suite) tapeHoldsOnlyNewAssets() {
	w := s.walk(0)
	w.frames(assetWalkFrames / 2)
	watcher := w.watchAssets()
	recorded := w.taped(w.walkBackAndForth)
	if watcher.added == 0 || watcher.restored == 0 {
		s.Fatalf("%d calls and %d restores have changed the assets", watcher.added, watcher.restored)
	}

	replay := s.adopt(w.core.Spec.NewWorld(w.core.Spec, w.core.Capacities(), 1).(physics.AnyWorld), 0)
	for n, record := range w.records(recorded) {
		before := replay.core.PresentAssets().Clone()
		s.check(replay.core.Play(record))
		if record.Op == engine.Restore.Op {
			assets := AssetsOf(replay.AnyWorld)
			for row := range assets {
				if before.Find(asset.DigestOf(assets[row])) != nil {
					assets[row] = nil
				}
			}
			if !bytes.Equal(record.Body, sealWithAssets(tablesOf(replay.AnyWorld), assets)) {
				s.Fatalf("record %d: the restore does not hold just the assets that the world lacked", n)
			}
			continue
		}
		d := w.core.Spec.Calls.Numbered(record.Op).DigestIn(record.Body)
		if lacked := !d.IsZero() && before.Find(d) == nil; lacked != (record.Asset != nil) {
			s.Fatalf("record %d: it holds %d bytes of geometry %v, and that the world lacked it is %v", n, len(record.Asset), d, lacked)
		}
	}
	if replay.Hash() != w.Hash() {
		s.Error("the replay ends on another hash")
	}
}

func (s suite) replayKeepsNoPartOfItsTape() {
	w := s.walk(0)
	recorded := w.taped(func() { w.frames(assetWalkFrames) })
	// With a listener, a world makes each call itself. Without one, it takes the state of its trial.
	plain, heard := s.walk(0), s.walk(0)
	heard.watchAssets()
	s.check(plain.ReplayJournal(recorded))
	s.check(heard.ReplayJournal(recorded))
	clear(recorded)
	if want := w.snapshot(); !bytes.Equal(plain.snapshot(), want) || !bytes.Equal(heard.snapshot(), want) {
		s.Error("a world has changed with the buffer of the tape that it replayed")
	}
}

// examplesWithAssets returns a call of each kind that brings an asset.
func (s suite) examplesWithAssets() []example {
	all := slices.DeleteFunc(s.examples(), func(e example) bool { return e.record.Asset == nil })
	if len(all) == 0 {
		s.Fatal("no walk made a call that brings an asset")
	}
	return all
}

func (s suite) tapeWithWrongAssetsIsRefused() {
	for _, e := range s.examplesWithAssets() {
		w := e.world
		start := tape.Record{Op: engine.Restore.Op, Body: e.before}
		// The world that refuses these has the asset, and must not lend it.
		s.check(w.ReplayJournal(w.join(start, e.record)))
		after := tape.Record{Op: engine.Restore.Op, Body: w.core.BareSnapshotInto(nil)}
		withBytes := func(r tape.Record, canonical []byte) tape.Record {
			r.Asset = canonical
			return r
		}
		framed := tape.Record{Op: 0xffff, Body: e.record.Asset}
		forgeries := []struct {
			reason  string
			records []tape.Record
		}{
			{"its bytes are missing", []tape.Record{start, withBytes(e.record, nil)}},
			{"geometry", []tape.Record{start, withBytes(e.record, []byte{})}},
			{"geometry", []tape.Record{start, withBytes(e.record, e.record.Asset[1:])}},
			{"names none", []tape.Record{withBytes(start, e.record.Asset)}},
			{"belongs to no call", []tape.Record{start, framed}},
			{"belongs to no call", []tape.Record{start, framed, e.record}},
		}
		for _, f := range forgeries {
			s.mentions(w.refusesTape(e.kind.Name, physics.ErrFormat, w.join(f.records...)), f.reason)
		}
		if w.core.Asset(asset.DigestOf(e.record.Asset)) != nil {
			s.mentions(w.refusesTape("a bare start", physics.ErrFormat, w.join(after)), "record 0", "the bytes of only 0")
			s.mentions(w.refusesTape("a bare restore", physics.ErrFormat, w.join(start, after)), "record 1", "its bytes are missing")
		}
	}
}

func (s suite) changedAssetOfACallIsSafe() {
	for _, e := range s.examplesWithAssets() {
		w := e.world
		w.restore(e.before)
		changedCopies(e.record.Asset, func(at int, changed []byte) {
			what := fmt.Sprintf("%s, byte %d of its asset", e.kind.Name, at)
			body := bytes.Replace(e.record.Body, storedDigestOf(e.record.Asset), storedDigestOf(changed), 1)
			forged := w.join(tape.Record{Op: engine.Restore.Op, Body: e.before}, tape.Record{Op: e.kind.Op, Body: body, Asset: changed})
			if err := w.ReplayJournal(forged); err != nil {
				w.checkRefusalOfBytes(what, err, e.before)
				return
			}
			s.check(w.Validate())
			w.checkStepsLike(what, w.clone().core)
			w.restore(e.before)
		})
	}
}
