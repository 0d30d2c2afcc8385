package snapshot

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// ChecksumSize is the size of the checksum that ends a snapshot: the XXH3 hash of its
// body, which is all the bytes before it.
const ChecksumSize = 8

// Body returns a whole snapshot without its checksum.
func Body(snapshot []byte) []byte { return snapshot[:len(snapshot)-ChecksumSize] }

// Seal appends a body's checksum to it.
func Seal(body []byte) []byte { return binary.LittleEndian.AppendUint64(body, xxh3.Hash(body)) }

func checkSeal(snapshot []byte) error {
	body := Body(snapshot)
	if binary.LittleEndian.Uint64(snapshot[len(body):]) != xxh3.Hash(body) {
		return fault.New(fault.ErrFormat, "the snapshot is damaged: its checksum does not match")
	}
	return nil
}

// checksumOfWritten returns the checksum of the body that has just been written from s.
// The body went past the cache and the tables are still in it, so the rows are read there.
func (c *Codec) checksumOfWritten(body []byte, s *schema.Stores) uint64 {
	if cpu.IsBigEndian {
		return xxh3.Hash(body)
	}
	var hasher xxh3.Hasher
	var padding [8]byte
	_, _ = hasher.Write(body[:c.headerSize()]) // a hasher never fails
	for i := range c.Model.Tables {
		rows := s.At(i).Bytes()
		_, _ = hasher.Write(rows)
		_, _ = hasher.Write(padding[:Align(len(rows))-len(rows)])
	}
	return hasher.Sum64()
}
