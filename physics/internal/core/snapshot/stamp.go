package snapshot

import (
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// The version of the interface, which all engines share.
const (
	Major = 0
	Minor = 2
)

// StampSize is the size of the stamp that snapshots and tapes start with: eight
// bytes of magic, then the versions.
const StampSize = 24

// A magic is the prefix, a letter for the engine, and a suffix.
const (
	MagicPrefix    = "RTR"
	SnapshotSuffix = "SNAP"
	TapeSuffix     = "TAPE"
	magicSize      = 8
)

// Version is what one engine's bytes are good for.
type Version struct {
	Format   uint32 // of the layouts of its records and calls
	Revision int    // of its solver
}

// Stamp starts one kind of bytes of one engine.
type Stamp struct {
	what  string
	bytes [StampSize]byte
}

// Stamp returns the stamp with a magic of eight bytes. What names the bytes in errors.
func (v Version) Stamp(magic, what string) Stamp {
	s := Stamp{what: what}
	policy := fmt.Sprintf("solver %d; float64 positions, float32 vectors; round to nearest, never fused", v.Revision)
	copy(s.bytes[:magicSize], magic)
	binary.LittleEndian.PutUint16(s.bytes[8:], Major)
	binary.LittleEndian.PutUint16(s.bytes[10:], Minor)
	binary.LittleEndian.PutUint32(s.bytes[12:], v.Format)
	binary.LittleEndian.PutUint64(s.bytes[16:], xxh3.HashString(policy))
	return s
}

// Bytes returns the stamp as it is stored. They must not be changed.
func (s *Stamp) Bytes() []byte { return s.bytes[:] }

// starts reports whether data starts with the stamp's magic.
func (s *Stamp) starts(data []byte) bool {
	return len(data) >= magicSize && string(data[:magicSize]) == string(s.bytes[:magicSize])
}

// Check verifies that data starts with the stamp.
func (s *Stamp) Check(data []byte) error {
	switch {
	case len(data) < StampSize:
		return fault.New(fault.ErrFormat, "%d bytes are too few for a %s", len(data), s.what)
	case !s.starts(data) && Suffix(data) == Suffix(s.bytes[:]):
		return fault.New(fault.ErrFormat, "the bytes do not start as a %s does for this kind of world: they are another engine's, or damaged", s.what)
	case !s.starts(data):
		return fault.New(fault.ErrFormat, "the bytes do not start as a %s does", s.what)
	case [StampSize]byte(data) != s.bytes:
		return fault.New(fault.ErrVersion, "the %s is of %s; this engine is %s", s.what, versionText(data), versionText(s.bytes[:]))
	}
	return nil
}

// Suffix returns the second half of the magic that data starts with, or "" if it is too short.
func Suffix(data []byte) string {
	if len(data) < magicSize {
		return ""
	}
	return string(data[magicSize/2 : magicSize])
}

func versionText(stamp []byte) string {
	le := binary.LittleEndian
	return fmt.Sprintf("version %d.%d, format %d, solver %016x", le.Uint16(stamp[8:]), le.Uint16(stamp[10:]), le.Uint32(stamp[12:]), le.Uint64(stamp[16:]))
}
