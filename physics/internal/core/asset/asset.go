// Package asset is the immutable data that a state names and does not hold, such as a mesh.
package asset

import (
	"crypto/sha256"
	"encoding/binary"
)

// Digest names an asset: it is the SHA-256 of its canonical bytes. The zero value names none.
type Digest [4]uint64

// DigestOf returns the digest of some canonical bytes.
func DigestOf(canonical []byte) (d Digest) {
	sum := sha256.Sum256(canonical)
	for i := range d {
		d[i] = binary.LittleEndian.Uint64(sum[8*i:])
	}
	return d
}

// Asset is data that never changes once it has been checked. Any number of worlds and goroutines may share one.
type Asset interface {
	Digest() Digest
	// Bytes returns its canonical bytes, to be read only. They are the same on every machine.
	Bytes() []byte
	// Memory returns about how many bytes it takes in all.
	Memory() int64
}
