// Package tape frames a sequence of records as one sealed block of bytes. It
// does not know what the records mean. docs/reference/formats.md gives the layout.
package tape

import (
	"bytes"
	"encoding/binary"
	"iter"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

const (
	// A record starts with a word that has its op in the low opBits, and its body's length above.
	headerSize = 8
	opBits     = 16
	// A tape ends with a seal: the tape's length, and then a checksum of every byte before the checksum.
	lengthSize = 8
	sealSize   = lengthSize + 8
)

// Op says which call a record is.
type Op uint16

// assetOp marks the canonical bytes of an asset. They are framed as a record is, and are part of the record that follows.
const assetOp Op = 0xffff

// Record is one call, as stored.
type Record struct {
	Op   Op
	Body []byte
	// Asset is the canonical bytes of the asset that the call names, or nil if the world has that already.
	Asset []byte
}

// Size returns what the record adds to a tape.
func (r Record) Size() int {
	if r.Asset == nil {
		return RecordSize(len(r.Body))
	}
	return RecordSize(len(r.Asset)) + RecordSize(len(r.Body))
}

// EmptySize is the size of a tape without records.
const EmptySize = snapshot.StampSize + sealSize

// RecordSize returns what a body of the given size adds to a tape.
func RecordSize(body int) int { return headerSize + snapshot.Align(body) }

// Writer writes a tape into a fixed buffer. Once that is full it only counts.
type Writer struct {
	buf  []byte
	size int64 // without the seal; it goes on growing past the end of buf
}

// NewWriter starts a tape in buf.
func NewWriter(buf []byte) Writer {
	// Whatever tape buf held before must not outlive the start of this one.
	clear(buf[:min(len(buf), snapshot.StampSize)])
	return Writer{buf: buf, size: snapshot.StampSize}
}

// Size returns the size that the tape has if it is sealed now.
func (w *Writer) Size() int64 { return w.size + sealSize }

// Add appends a record and returns its body to be filled in, or false if there
// is no room.
func (w *Writer) Add(op Op, size int) ([]byte, bool) {
	at := w.size
	w.size += int64(RecordSize(size))
	if w.Size() > int64(len(w.buf)) {
		return nil, false
	}
	record := w.buf[at:w.size]
	binary.LittleEndian.PutUint64(record, uint64(op)|uint64(size)<<opBits)
	clear(record[headerSize+size:]) // the padding
	return record[headerSize : headerSize+size], true
}

// AddAsset appends the asset of the next record. It does nothing for nil.
func (w *Writer) AddAsset(canonical []byte) {
	if canonical != nil {
		body, _ := w.Add(assetOp, len(canonical)) // without room, it is empty
		copy(body, canonical)
	}
}

// Seal completes the tape, or reports false if it did not fit.
func (w *Writer) Seal(stamp *snapshot.Stamp) bool {
	if w.Size() > int64(len(w.buf)) {
		return false
	}
	copy(w.buf, stamp.Bytes())
	binary.LittleEndian.PutUint64(w.buf[w.size:], uint64(w.Size()))
	binary.LittleEndian.PutUint64(w.buf[w.size+lengthSize:], xxh3.Hash(w.buf[:w.size+lengthSize]))
	return true
}

// Join returns the tape of the records.
func Join(stamp *snapshot.Stamp, records []Record) []byte {
	size := EmptySize
	for _, r := range records {
		size += r.Size()
	}
	w := NewWriter(make([]byte, size))
	for _, r := range records {
		w.AddAsset(r.Asset)
		body, _ := w.Add(r.Op, len(r.Body)) // the buffer was made to fit
		copy(body, r.Body)
	}
	w.Seal(stamp)
	return w.buf
}

// Tape is the records of a tape whose seal and framing are sound.
type Tape struct{ records []byte }

// Open checks a tape's stamp, seal and framing.
func Open(stamp *snapshot.Stamp, data []byte) (Tape, error) {
	if err := stamp.Check(data); err != nil {
		return Tape{}, err
	}
	end := len(data) - sealSize
	if end < snapshot.StampSize || end%8 != 0 || binary.LittleEndian.Uint64(data[end:]) != uint64(len(data)) {
		return Tape{}, fault.New(fault.ErrFormat, "the tape is cut short or has bytes added: there is no seal at its end, byte %d", len(data))
	}
	if binary.LittleEndian.Uint64(data[end+lengthSize:]) != xxh3.Hash(data[:end+lengthSize]) {
		return Tape{}, fault.New(fault.ErrFormat, "the tape is damaged: its checksum does not match")
	}
	afterAsset := false
	for at := snapshot.StampSize; at < end; {
		header := binary.LittleEndian.Uint64(data[at:])
		size := header >> opBits
		if size > uint64(end-at-headerSize) {
			return Tape{}, fault.New(fault.ErrFormat, "the record at byte %d runs past the end of the tape", at)
		}
		next := at + RecordSize(int(size))
		padding := data[at+headerSize+int(size) : next]
		if len(bytes.TrimLeft(padding, "\x00")) > 0 {
			return Tape{}, fault.New(fault.ErrFormat, "the padding after the record at byte %d is not zero", at)
		}
		isAsset := Op(header) == assetOp
		if isAsset && (afterAsset || next == end) {
			return Tape{}, fault.New(fault.ErrFormat, "the geometry at byte %d belongs to no call", at)
		}
		afterAsset = isAsset
		at = next
	}
	return Tape{data[snapshot.StampSize:end]}, nil
}

// Records visits the records in order, with their numbers from 0.
func (t Tape) Records() iter.Seq2[int, Record] {
	return func(yield func(int, Record) bool) {
		rest := t.records
		for n := 0; len(rest) > 0; n++ {
			var r Record
			r.Op, r.Body, rest = cut(rest)
			if r.Op == assetOp {
				r.Asset = r.Body
				r.Op, r.Body, rest = cut(rest)
			}
			if !yield(n, r) {
				return
			}
		}
	}
}

// cut splits off the first of some sound records.
func cut(records []byte) (op Op, body, rest []byte) {
	header := binary.LittleEndian.Uint64(records)
	size := int(header >> opBits)
	return Op(header), records[headerSize : headerSize+size], records[RecordSize(size):]
}
