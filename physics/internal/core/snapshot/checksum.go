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
// A worker's sealer has only some of the blocks, and leaves their hashes to be folded later.
type sealer struct {
	body   []byte // up to the end of its last block
	start  int    // of its first block
	hashed int    // the end of the blocks that it has hashed
	sum    uint64
	hashes []uint64 // nil, or one for each of its blocks
}

// hashUpTo reads the blocks that begin before some byte.
func (s *sealer) hashUpTo(end int) {
	for s.hashed < end {
		s.add(s.body[s.hashed:min(s.hashed+checksumBlock, len(s.body))])
	}
}

// checkSum compares the sum of a snapshot's body with the checksum that follows that.
func checkSum(snapshot []byte, sum uint64) error {
	if binary.LittleEndian.Uint64(snapshot[len(Body(snapshot)):]) != sum {
		return fault.New(fault.ErrFormat, "the snapshot is damaged: its checksum does not match")
	}
	return nil
}

func (s *sealer) add(block []byte) {
	if s.hashes != nil {
		s.hashes[(s.hashed-s.start)/checksumBlock] = xxh3.Hash(block)
	} else {
		s.sum = fold(s.sum, xxh3.Hash(block))
	}
	s.hashed += len(block)
}

// write copies rows to a place in the body, before which all is written. It leaves out what is not in the
// sealer's blocks. The copy may go past the cache, so the blocks that lie wholly in the rows are hashed from those.
func (s *sealer) write(at int, rows []byte) {
	stream := simd.NewStream(len(rows))
	from, to := max(at, s.start), min(at+len(rows), len(s.body))
	if from >= to {
		return
	}
	rows = rows[from-at : to-at]
	at = from

	head := min((checksumBlock-at%checksumBlock)%checksumBlock, len(rows))
	at += copy(s.body[at:], rows[:head])
	rows = rows[head:]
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
