package enginetest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// The clauses on snapshots that cannot be trusted.

// kindOfDamageAt returns the error that a change of one byte of a snapshot or tape must get.
func kindOfDamageAt(at int) error {
	const magicSize = 8
	if at >= magicSize && at < snapshot.StampSize {
		return physics.ErrVersion
	}
	return physics.ErrFormat
}

// byteStride is how far apart the bytes are that a costly clause changes. In a short run it is a
// prime, so that the bytes fall on all parts of words and of rows.
func byteStride() int {
	if testing.Short() {
		return 7
	}
	return 1
}

func (s suite) cutSnapshotIsRefused() {
	for _, w := range s.samples() {
		data := w.snapshot()
		for size := range len(data) {
			_ = w.refusesSnapshot("a cut snapshot", physics.ErrFormat, data[:size])
		}
		_ = w.refusesSnapshot("a longer snapshot", physics.ErrFormat, append(data, make([]byte, 8)...))
	}
}

func (s suite) flippedBitIsRefused() {
	w := s.sample()
	data := w.snapshot()
	for bit := range 8 * len(data) {
		want := kindOfDamageAt(bit / 8)
		flipBit(data, bit)
		_, freshErr := w.core.Spec.OpenSnapshot(data, 1, 0)
		if err := w.Restore(data); !errors.Is(err, want) || !errors.Is(freshErr, want) {
			s.Fatalf("with bit %d flipped, a restore gives %v, and a new world %v; want %v", bit, err, freshErr, want)
		}
		flipBit(data, bit)
	}
	if !bytes.Equal(w.snapshot(), data) {
		s.Error("a refusal changed the world")
	}
}

func (s suite) changedByteIsSafe() {
	for i, w := range s.samples() {
		data := w.snapshot()
		misuses := w.misuses()
		accepted := 0
		for at := 0; at < len(snapshot.Body(data)); at += byteStride() {
			flips := []byte{0x01, 0x40, 0x80}
			if i > 0 { // the other samples may be larger
				flips = []byte{0x41 << (at / 4 % 2)}
			}
			for _, flip := range flips {
				if w.tryChangedByte(data, at, flip) {
					accepted++
				}
			}
		}
		// No change of an asset or of its digest is accepted.
		changeable := len(data) - assetsSize(w.AnyWorld) - 2*asset.DigestSize*w.core.PresentAssets().Len()
		if accepted < changeable/4/byteStride() || w.misuses() != misuses {
			s.Errorf("in sample %d, of %d bytes, %d changes were accepted, and %d counted as misuse", i, len(data), accepted, w.misuses()-misuses)
		}
	}
}

// tryChangedByte restores the world's own snapshot with one byte changed, and then the snapshot itself.
func (w world) tryChangedByte(data []byte, at int, flip byte) (accepted bool) {
	what := fmt.Sprintf("byte %d ^ %#x", at, flip)
	changed := slices.Clone(data)
	changed[at] ^= flip
	changed = Resealed(changed)
	hash, state := w.Hash(), w.hashedBytes()
	// A world that knows the original may check less than one that knows nothing.
	blank := w.core.Simulation.Trial(nil).Base()
	err, blankErr := w.Restore(changed), blank.Restore(changed)
	if (err == nil) != (blankErr == nil) {
		w.suite.Fatalf("%s: one world says %v, and another %v", what, err, blankErr)
	}
	if err != nil {
		w.checkRefusalOfBytes(what, err, data)
		return false
	}
	if !bytes.Equal(w.snapshot(), changed) || (w.Hash() == hash) != bytes.Equal(w.hashedBytes(), state) {
		w.suite.Fatalf("%s: the change was lost, or the hash is wrong about it", what)
	}
	w.checkStepsLike(what, blank)
	w.restore(data)
	return true
}

// hashedBytes returns the tables of the world that are state, each with its length.
func (w world) hashedBytes() (all []byte) {
	stores := w.core.Simulation.Stores()
	for i, table := range stores.Model.Tables {
		if table.Part != schema.NoPart {
			all = binary.AppendUvarint(all, uint64(stores.At(i).Len()))
			all = append(all, stores.At(i).Bytes()...)
		}
	}
	return all
}

func (s suite) storedRangesHold() {
	for _, w := range s.samples() {
		data := w.snapshot()
		for i, rows := range RowsIn(w.AnyWorld, data) {
			if len(rows) > 0 {
				w.tryForbiddenValues(&w.core.Spec.Model.Tables[i], data, rows)
			}
		}
	}
}

// tryForbiddenValues puts each value that a field may not hold in some row of a table, within a snapshot.
func (w world) tryForbiddenValues(table *schema.TableInfo, data, rows []byte) {
	size := table.Layout.Size
	for _, f := range table.Layout.Fields {
		for i, value := range forbidden(&f) {
			row := (i + f.Offset) % (len(rows) / size) // so that every lane of the vector check is tried
			record := rows[row*size:][:size]
			original := f.Stored(record)
			f.Store(record, schema.BitsOf(f.Kind, value))
			place := fmt.Sprintf("%s[%d]: %s", table.Name, row, f.Name)
			w.suite.mentions(w.refusesSnapshot(place, physics.ErrFormat, Resealed(data)), place)
			f.Store(record, original)
		}
	}
}

func (s suite) foreignSnapshotIsRefused() {
	w := s.sample()
	for _, at := range []int{8, 10, 12, 16} { // major, minor, format, solver
		data := w.snapshot()
		data[at] += 7
		s.mentions(w.refusesSnapshot("another version", physics.ErrVersion, data), "the snapshot is of version", thisVersion)
	}
	s.mentions(w.refusesSnapshot("other capacities", physics.ErrFormat, s.walk(0).snapshot()), "other capacities", " there and ")
}

var thisVersion = fmt.Sprintf("this engine is version %d.%d", snapshot.Major, snapshot.Minor)

func (s suite) hugeWorldIsRefused() {
	w := s.sample()
	data := w.snapshot()
	binary.LittleEndian.PutUint32(data[snapshot.StampSize:], 100_000_000) // the first capacity
	_, err := w.core.Spec.OpenSnapshot(Resealed(data), 1, 0)
	s.mentions(err, "memory limit")
	if !errors.Is(err, physics.ErrCapacity) {
		s.Errorf("the error is %v", err)
	}
}
