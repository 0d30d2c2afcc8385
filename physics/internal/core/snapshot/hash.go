package snapshot

import (
	"math/bits"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Parts is the hash of each part of a state.
type Parts [len(schema.PartNames)]uint64

// Hash hashes the stored bytes of each table into its part. A table's hash is the sum of the
// hashes of its pages, so that it can follow a change of one page without the others.
func Hash(s *schema.Stores) (parts Parts) {
	for i := range s.Model.Tables {
		t := &s.Model.Tables[i]
		rows := s.At(i).Bytes()
		var sum uint64
		for page := int32(0); int(page)*t.PageRows*t.Layout.Size < len(rows); page++ {
			sum += PageHash(t, page, t.Page(rows, page))
		}
		parts.Add(t, sum)
	}
	return parts
}

// PageHash returns the hash of a page of a table, given its rows. That of an empty page is 0.
func PageHash(t *schema.TableInfo, page int32, rows []byte) uint64 {
	if len(rows) == 0 {
		return 0
	}
	// Mixing the number in keeps the sum from staying the same when two pages change places.
	mixed := (hashRows(t.Layout, rows) + uint64(page)) * oddMultiplier
	return (mixed ^ mixed>>32) * oddMultiplier
}

// Add folds the hash of the next table into its part.
func (p *Parts) Add(t *schema.TableInfo, hash uint64) {
	if t.Part != schema.NoPart {
		p[t.Part] = fold(p[t.Part], hash)
	}
}

// Sum folds the parts into one hash.
func (p Parts) Sum() uint64 {
	var sum uint64
	for _, part := range p {
		sum = fold(sum, part)
	}
	return sum
}

// oddMultiplier is 2⁶⁴ over the golden ratio. Since it is odd, multiplying by it loses no bit.
const oddMultiplier = 0x9e3779b97f4a7c15

// fold is one-to-one in each argument, so a change of either always shows.
func fold(sum, next uint64) uint64 {
	return (bits.RotateLeft64(sum, 29) ^ next) * oddMultiplier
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
