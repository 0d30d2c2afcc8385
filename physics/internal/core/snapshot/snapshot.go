// Package snapshot turns a state into portable bytes and hashes, and bytes back
// into a state whose every field is in range. docs/formats.md gives the layout.
package snapshot

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Magic starts every snapshot.
const Magic = "RTRCSNAP"

// countsAt is where the tables' row counts start, after stamp and capacities.
const countsAt = StampSize + int(unsafe.Sizeof(state.Capacity{}))

var (
	headerSize     = countsAt + 8*len(state.Tables)
	capacityLayout = schema.Of[state.Capacity]()
)

// Align rounds a size up to a multiple of eight.
func Align[T int | int64](size T) T { return (size + 7) &^ 7 }

// Size returns the size of the snapshot of s.
func Size(s *state.State) int { return BodySize(s) + ChecksumSize }

// BodySize returns the size of the snapshot of s without its checksum.
func BodySize(s *state.State) int {
	size := headerSize
	for i := range state.Tables {
		size += Align(len(s.Store(i).Bytes()))
	}
	return size
}

// MaxSize returns the size of the snapshot of a full world.
func MaxSize(c state.Capacity) int64 {
	size := int64(headerSize + ChecksumSize)
	for i := range state.Tables {
		t := &state.Tables[i]
		size += Align(t.Rows(&c) * int64(t.Layout.Size))
	}
	return size
}

// Write stores s in buf, which holds at least [Size] bytes.
func Write(buf []byte, s *state.State) {
	WriteBody(buf, s)
	body := buf[:BodySize(s)]
	binary.LittleEndian.PutUint64(buf[len(body):], checksumOfWritten(body, s))
}

// WriteBody is [Write] without the checksum. It makes a recording's keyframe, which the
// file's own checksums guard.
func WriteBody(buf []byte, s *state.State) {
	WriteStamp(buf, Magic)
	capacityLayout.Copy(buf[StampSize:], schema.BytesOf(&s.Capacity))
	at := headerSize
	for i := range state.Tables {
		store := s.Store(i)
		rows := store.Bytes()
		binary.LittleEndian.PutUint64(buf[countsAt+8*i:], uint64(store.Len()))
		simd.StreamCopy(buf[at:], rows)
		state.Tables[i].Layout.Swap(buf[at : at+len(rows)])
		clear(buf[at+len(rows) : at+Align(len(rows))])
		at += Align(len(rows))
	}
}

// Capacity returns the capacities of the world that wrote a snapshot, having
// checked its checksum, and that the row counts fit them and account for every byte.
func Capacity(data []byte) (state.Capacity, error) {
	var c state.Capacity
	if err := CheckStamp(data, Magic, "snapshot"); err != nil {
		return c, err
	}
	if len(data) < headerSize {
		return c, fault.New(fault.ErrFormat, "the snapshot is cut short in its header, at %d bytes", len(data))
	}
	capacityLayout.Copy(schema.BytesOf(&c), data[StampSize:countsAt])
	if err := capacityLayout.Check(schema.BytesOf(&c)); err != nil {
		return c, fault.Malformed("capacity", err)
	}
	size := int64(headerSize + ChecksumSize)
	for i := range state.Tables {
		t, rows := &state.Tables[i], rowCount(data, i)
		if rows > uint64(t.Rows(&c)) || t.Single && rows != 1 {
			return c, fault.New(fault.ErrFormat, "%s: %d rows do not fit a capacity of %d", t.Name, rows, t.Rows(&c))
		}
		size += Align(int64(rows) * int64(t.Layout.Size))
	}
	if size != int64(len(data)) {
		return c, fault.New(fault.ErrFormat, "the snapshot has %d bytes, and its header describes %d", len(data), size)
	}
	return c, checkSeal(data)
}

func rowCount(data []byte, table int) uint64 {
	return binary.LittleEndian.Uint64(data[countsAt+8*table:])
}

// Read fills s from a snapshot and checks each field. After an error, s holds
// nothing of use.
func Read(s *state.State, data []byte) error {
	c, err := Capacity(data)
	if err != nil {
		return err
	}
	if c != s.Capacity {
		return fault.New(fault.ErrFormat, "the snapshot is of a world with other capacities: %s", capacityGap(c, s.Capacity))
	}
	at := headerSize
	for i := range state.Tables {
		t, store := &state.Tables[i], s.Store(i)
		store.Resize(int(rowCount(data, i)))
		rows := store.Bytes()
		if err := readRows(t, rows, data[at:]); err != nil {
			return err
		}
		for _, b := range data[at+len(rows) : at+Align(len(rows))] {
			if b != 0 {
				return fault.New(fault.ErrFormat, "%s: the padding after the last row is not zero", t.Name)
			}
		}
		at += Align(len(rows))
	}
	return nil
}

// readRows copies each stretch of rows while screening has it in the cache.
func readRows(t *state.Table, rows, data []byte) error {
	stretch := 16 * schema.RangeMaskRows * t.Layout.Size
	for at := 0; at < len(rows); at += stretch {
		end := min(at+stretch, len(rows))
		sound := simd.BytesInRange(data[at:end], t.Layout.RangeMask)
		t.Layout.Copy(rows[at:end], data[at:end])
		if err := checkRows(t, rows[:end], at+sound); err != nil {
			return err
		}
	}
	return nil
}

func capacityGap(theirs, ours state.Capacity) string {
	for _, f := range capacityLayout.Fields {
		if a, b := f.Bits(schema.BytesOf(&theirs)), f.Bits(schema.BytesOf(&ours)); a != b {
			return fmt.Sprintf("%s is %d there and %d here", f.Name, a, b)
		}
	}
	return "none differs"
}

// CheckFields verifies that every field of s is in its range.
func CheckFields(s *state.State) error {
	for i := range state.Tables {
		if err := checkRows(&state.Tables[i], s.Store(i).Bytes(), 0); err != nil {
			return err
		}
	}
	return nil
}

// checkRows checks the rows from a byte on.
func checkRows(t *state.Table, rows []byte, at int) error {
	l := t.Layout
	if l.Size == 1 {
		return nil // plain bytes have no range
	}
	for at < len(rows) {
		at += simd.BytesInRange(rows[at:], l.RangeMask)
		for end := min(at+schema.RangeMaskRows*l.Size, len(rows)); at < end; at += l.Size {
			if err := l.Check(rows[at:]); err != nil {
				return fault.Malformed(fmt.Sprintf("%s[%d]", t.Name, at/l.Size), err)
			}
		}
	}
	return nil
}
