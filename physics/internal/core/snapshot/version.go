package snapshot

import (
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// The versions that stored bytes carry. Raise Format when a record or a call
// changes its layout, and Revision when a step gives other bits.
const (
	Major    = 0
	Minor    = 2
	Format   = 2
	Revision = 2
)

// StampSize is the size of the stamp that snapshots and tapes start with: eight
// bytes of magic, then the versions.
const StampSize = 24

type stamp struct {
	major, minor uint16
	format       uint32
	digest       uint64
}

var ours = stamp{Major, Minor, Format, xxh3.HashString(
	fmt.Sprintf("solver %d; float64 positions, float32 vectors; round to nearest, never fused", Revision))}

func (s stamp) String() string {
	return fmt.Sprintf("version %d.%d, format %d, solver %016x", s.major, s.minor, s.format, s.digest)
}

// oursStored is encoded once. Go 1.26 cannot assemble for s390x the byte-reversed loads
// of a global that encoding it in an inlined [WriteStamp] leads to.
var oursStored = ours.stored()

//go:noinline
func (s stamp) stored() []byte {
	le := binary.LittleEndian
	return le.AppendUint64(le.AppendUint32(le.AppendUint16(le.AppendUint16(nil, s.major), s.minor), s.format), s.digest)
}

// WriteStamp writes a stamp at the start of buf.
func WriteStamp(buf []byte, magic string) {
	copy(buf, magic)
	copy(buf[8:StampSize], oursStored)
}

// CheckStamp verifies that data starts with the magic, and that this engine can
// read it. What says what the bytes should be, such as "snapshot".
func CheckStamp(data []byte, magic, what string) error {
	if len(data) < StampSize {
		return fault.New(fault.ErrFormat, "%d bytes are too few for a %s", len(data), what)
	}
	if string(data[:8]) != magic {
		return fault.New(fault.ErrFormat, "the bytes do not start as a %s does", what)
	}
	le := binary.LittleEndian
	if theirs := (stamp{le.Uint16(data[8:]), le.Uint16(data[10:]), le.Uint32(data[12:]), le.Uint64(data[16:])}); theirs != ours {
		return fault.New(fault.ErrVersion, "the %s is of %v; this engine is %v", what, theirs, ours)
	}
	return nil
}
