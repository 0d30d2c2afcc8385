package snapshot

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/simd"
)

// ChecksumSize is the size of the checksum that ends a snapshot. It covers the body, which is all the
// bytes before it.
const ChecksumSize = 8

// checksumBlock is how many bytes of a body are hashed at a time. A block fits a core's first cache, so
// a snapshot can hash and copy it with one read from memory.
const checksumBlock = 8192

// Body returns a whole snapshot without its checksum.
func Body(snapshot []byte) []byte { return snapshot[:len(snapshot)-ChecksumSize] }

// Seal appends a body's checksum to it.
func Seal(body []byte) []byte { return binary.LittleEndian.AppendUint64(body, checksum(body)) }

// checksum folds the XXH3 hashes of a body's blocks into one.
func checksum(body []byte) uint64 {
	s := sealer{body: body}
	s.hashUpTo(len(body))
	return s.sum
}

// sealer takes the checksum of a body while that is being written or read, from its start to its end.
type sealer struct {
	body   []byte
	hashed int // how many of its bytes the sum covers
	sum    uint64
}

// hashUpTo reads the blocks that begin before some byte.
func (s *sealer) hashUpTo(end int) {
	for s.hashed < end {
		s.add(s.body[s.hashed:min(s.hashed+checksumBlock, len(s.body))])
	}
}

// check reads the rest of the body, and compares the sum with the checksum that ends its snapshot.
func (s *sealer) check(snapshot []byte) error {
	s.hashUpTo(len(s.body))
	if binary.LittleEndian.Uint64(snapshot[len(s.body):]) != s.sum {
		return fault.New(fault.ErrFormat, "the snapshot is damaged: its checksum does not match")
	}
	return nil
}

func (s *sealer) add(block []byte) {
	s.sum = fold(s.sum, xxh3.Hash(block))
	s.hashed += len(block)
}

// write copies rows to a place in the body, before which all is written. The copy may go past the
// cache, so the blocks that lie wholly in the rows are hashed from those.
func (s *sealer) write(at int, rows []byte) {
	head := min((checksumBlock-at%checksumBlock)%checksumBlock, len(rows))
	at += copy(s.body[at:], rows[:head])
	rows = rows[head:]

	stream := simd.NewStream(len(rows))
	for len(rows) >= checksumBlock {
		s.hashUpTo(at)
		s.add(rows[:checksumBlock])
		stream.Copy(s.body[at:], rows[:checksumBlock])
		at += checksumBlock
		rows = rows[checksumBlock:]
	}
	stream.End()
	copy(s.body[at:], rows)
}
