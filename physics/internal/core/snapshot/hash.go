package snapshot

import (
	"math/bits"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Parts is the hash of each part of a state.
type Parts [len(schema.PartNames)]uint64

// Hash hashes the stored bytes of each table into its part.
func Hash(s *schema.Stores) Parts {
	var parts Parts
	for i := range s.Model.Tables {
		if t := &s.Model.Tables[i]; t.Part != schema.NoPart {
			parts[t.Part] = fold(parts[t.Part], hashRows(t.Layout, s.At(i).Bytes()))
		}
	}
	return parts
}

// Sum folds the parts into one hash.
func (p Parts) Sum() uint64 {
	var sum uint64
	for _, part := range p {
		sum = fold(sum, part)
	}
	return sum
}

// fold is one-to-one in each argument, so a change of either always shows.
func fold(sum, next uint64) uint64 {
	return (bits.RotateLeft64(sum, 29) ^ next) * 0x9e3779b97f4a7c15
}

func hashRows(l *schema.Layout, rows []byte) uint64 {
	if !cpu.IsBigEndian {
		return xxh3.Hash(rows)
	}
	var hasher xxh3.Hasher
	var buf [2048]byte
	for chunk := len(buf) / l.Size * l.Size; len(rows) > 0; {
		n := min(chunk, len(rows))
		l.Copy(buf[:n], rows[:n])
		_, _ = hasher.Write(buf[:n]) // never fails
		rows = rows[n:]
	}
	return hasher.Sum64()
}
