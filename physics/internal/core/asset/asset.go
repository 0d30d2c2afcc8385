// Package asset is the immutable data that a state names and does not hold, such as a mesh.
//
// A state's rows name an asset by its [Digest], and its [Block] counts their uses. The assets
// themselves lie beside the state, in a [Set] that follows that block row for row.
package asset

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Digest names an asset: it is the SHA-256 of its canonical bytes. The zero value names none.
// Its stored, little-endian form is the 32 bytes of that hash in their usual order.
type Digest [4]uint64

// DigestSize is the bytes of a stored digest.
const DigestSize = sha256.Size

// DigestOf returns the digest of some canonical bytes.
func DigestOf(canonical []byte) Digest {
	sum := sha256.Sum256(canonical)
	return StoredDigest(sum[:])
}

// StoredDigest returns the digest that some bytes start with.
func StoredDigest(stored []byte) (d Digest) {
	for i := range d {
		d[i] = binary.LittleEndian.Uint64(stored[8*i:])
	}
	return d
}

// Append appends the digest's stored form.
func (d Digest) Append(dst []byte) []byte {
	for _, word := range d {
		dst = binary.LittleEndian.AppendUint64(dst, word)
	}
	return dst
}

// IsDigest tells package schema that the four words are one value.
func (Digest) IsDigest() {}

// IsZero reports whether the digest names no asset.
func (d Digest) IsZero() bool { return d == Digest{} }

// Prefix returns the first eight bytes of the hash, as the number that has the same hex digits.
func (d Digest) Prefix() uint64 { return bits.ReverseBytes64(d[0]) }

// String returns the name that people see: the first twelve hex digits of the hash, or "none".
func (d Digest) String() string {
	if d.IsZero() {
		return "none"
	}
	return fmt.Sprintf("%012x", d.Prefix()>>16)
}

// Compare orders digests as their stored bytes are ordered.
func (d Digest) Compare(other Digest) int {
	for i := range d {
		if d[i] != other[i] {
			return cmp.Compare(bits.ReverseBytes64(d[i]), bits.ReverseBytes64(other[i]))
		}
	}
	return 0
}

// Asset is data that never changes once it has been checked. Any number of worlds and goroutines may share one.
// Its methods cost next to nothing, and do not allocate.
type Asset interface {
	Digest() Digest
	// Bytes returns its canonical bytes, to be read only. They are the same on every machine.
	// There is at least one, and there are fewer than 2³².
	Bytes() []byte
	// Memory returns about how many bytes it takes in all.
	Memory() int64
}
