package asset

import (
	"bytes"
	"errors"
	"math"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Library has the assets that some bytes name and leave out, as a recording has those of its calls and keyframes.
type Library interface {
	// Load returns an asset, or nil if the library lacks it. One that it has to read may take at most maxMemory bytes.
	Load(d Digest, maxMemory int64) (Asset, error)
}

// NoLimit is a memory limit that only the machine's addresses set. Sums of a few do not overflow.
const NoLimit int64 = min(math.MaxInt, 1<<56)

// ErrMemory is the ErrCapacity of assets that a memory limit has no room for. Unlike a full table, it
// says nothing against the bytes that hold them.
var ErrMemory = fault.New(fault.ErrCapacity, "the geometry does not fit the memory limit")

// Reader checks canonical bytes that need not be trusted, and makes their asset, which must not keep them.
// It refuses with an ErrCapacity, before it allocates, an asset that would take more than maxMemory bytes.
type Reader func(canonical []byte, maxMemory int64) (Asset, error)

// Read returns the asset that has a digest, from its canonical bytes. The error is an [ErrMemory] or an ErrFormat.
func (read Reader) Read(d Digest, canonical []byte, maxMemory int64) (Asset, error) {
	a, err := read(canonical, maxMemory)
	switch {
	case errors.Is(err, fault.ErrCapacity):
		return nil, fault.New(ErrMemory, "geometry %v does not fit the %d bytes that the memory limit leaves: %v", d, maxMemory, err)
	case err != nil:
		return nil, fault.Malformed("geometry "+d.String(), err)
	case a.Digest() != d:
		return nil, notItsBytes(d)
	}
	if err := CheckBytes(a, canonical); err != nil {
		return nil, err
	}
	return a, CheckMemory(d, a.Memory(), maxMemory)
}

// CheckBytes verifies that some bytes are those of a known asset. That takes the place of reading
// them, so a world accepts the same bytes whichever assets it has.
func CheckBytes(a Asset, canonical []byte) error {
	if !bytes.Equal(a.Bytes(), canonical) {
		return notItsBytes(a.Digest())
	}
	return nil
}

func notItsBytes(d Digest) error {
	return fault.New(fault.ErrFormat, "geometry %v: its bytes do not have that digest", d)
}

// CheckMemory returns an [ErrMemory] if an asset needs more bytes than are left.
func CheckMemory(d Digest, need, left int64) error {
	if need > left {
		return fault.New(ErrMemory, "geometry %v needs %d bytes (%d MiB), and the memory limit leaves %d", d, need, need>>20+1, max(left, 0))
	}
	return nil
}
