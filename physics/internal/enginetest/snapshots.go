package enginetest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// The clauses on the bytes and hashes that a world writes.

func (s suite) snapshotSizeIsExact() {
	w := s.walk(2)
	// Only the assets in use move the bound.
	tablesBound := func() int { return w.MaxSnapshotSize() - assetsSize(w.AnyWorld) }
	bound := tablesBound()
	var buf []byte
	for range 250 {
		w.frames(1)
		buf = slices.Grow(buf[:0], w.MaxSnapshotSize())[:w.MaxSnapshotSize()]
		if size, err := w.Snapshot(buf); err != nil || size != w.SnapshotSize() || tablesBound() != bound {
			s.Fatalf("step %d: %d bytes were written of %d, at most %d: %v", w.StepCount(), size, w.SnapshotSize(), w.MaxSnapshotSize(), err)
		}
	}
	stores := w.core.Simulation.Stores()
	for i, table := range stores.Model.Tables {
		defer stores.At(i).Resize(stores.At(i).Len())
		stores.At(i).Resize(int(table.MaxRows(&stores.Capacities)))
	}
	if w.SnapshotSize() != w.MaxSnapshotSize() {
		s.Errorf("a world with every table full takes %d bytes, not %d", w.SnapshotSize(), w.MaxSnapshotSize())
	}
}

func (s suite) shortBufferIsZeroed() {
	w := s.sample()
	buf := w.snapshot()[:w.SnapshotSize()-1]
	size, err := w.Snapshot(buf)
	if size != 0 || !errors.Is(err, physics.ErrCapacity) || physics.Needed(err) != w.SnapshotSize() || slices.Max(buf) != 0 {
		s.Errorf("wrote %d bytes, with the error %v, and left a byte of %d", size, err, slices.Max(buf))
	}
}

func (s suite) equalWorldsWriteEqualBytes() {
	w := s.adopt(s.Crowd(s.T, 1), 0)
	w.steps(2)
	unaligned := bytes.Repeat([]byte{0xff}, w.MaxSnapshotSize()+4)[3:]
	size, err := w.clone().Snapshot(unaligned)
	if err != nil || !bytes.Equal(unaligned[:size], w.snapshot()) || unaligned[size] != 0xff {
		s.Errorf("the bytes differ, or run on: %v", err)
	}
}

func (s suite) storedValuesArePortable() {
	w := s.sample()
	data := w.snapshot()
	stores := w.core.Simulation.Stores()
	for i, stored := range RowsIn(w.AnyWorld, data) {
		table := &stores.Model.Tables[i]
		tableAt := cap(data) - cap(stored)
		for row := 0; row < len(stored); row += table.Layout.Size {
			for _, f := range table.Layout.Fields {
				want := binary.LittleEndian.AppendUint64(nil, f.Bits(stores.At(i).Bytes()[row:]))[:f.Size]
				if at := tableAt + row + f.Offset; at%f.Size != 0 || !bytes.HasPrefix(data[at:], want) {
					s.Fatalf("%s.%s is at byte %d, as %x and not %x", table.Name, f.Name, at, data[at:at+f.Size], want)
				}
			}
		}
	}
}

func (s suite) hashCoversEveryBit() {
	samples := s.samples()
	for i, table := range samples[0].core.Spec.Model.Tables {
		first := slices.IndexFunc(samples, func(w world) bool { return w.core.Simulation.Stores().At(i).Len() > 0 })
		if first < 0 {
			s.Fatalf("no sample has %s", table.Name)
		}
		samples[first].checkHashCovers(&table)
	}
}

func (w world) checkHashCovers(table *schema.TableInfo) {
	data := w.snapshot()
	parts := w.HashParts()
	var want physics.PartSet
	if table.Part != schema.NoPart {
		want = 1 << table.Part
	}
	rows := w.core.Simulation.Stores().At(table.Index).Bytes()
	for bit := range 8 * len(rows) {
		flipBit(rows, bit)
		got := parts.Diff(w.HashParts())
		inHash := w.Hash() != parts.Sum()
		if got != want || inHash != (want != 0) || bytes.Equal(w.snapshot(), data) {
			w.suite.Fatalf("bit %d of %s shows in the parts %q, want %q, and in the hash and the snapshot", bit, table.Name, got, want)
		}
		flipBit(rows, bit)
	}
}

func flipBit(data []byte, bit int) { data[bit/8] ^= 1 << (bit % 8) }
