// Package snapshot turns a state into portable bytes and hashes, and bytes back
// into a state whose every field is in range. docs/formats.md gives the layout.
package snapshot

import (
	"encoding/binary"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Codec writes and reads the snapshots of one engine.
type Codec struct {
	Model *schema.Model
	Stamp Stamp
}

// countsAt returns where the tables' row counts start, after the stamp and the capacities.
func (c *Codec) countsAt() int { return StampSize + c.Model.Capacity.Size }

func (c *Codec) headerSize() int { return c.countsAt() + 8*len(c.Model.Tables) }

// Align rounds a size up to a multiple of eight.
func Align[T int | int64](size T) T { return (size + 7) &^ 7 }

// Size returns the size of the snapshot of s.
func (c *Codec) Size(s *schema.Stores) int { return c.BodySize(s) + ChecksumSize }

// BodySize returns the size of the snapshot of s without its checksum.
func (c *Codec) BodySize(s *schema.Stores) int {
	size := c.headerSize()
	for i := range c.Model.Tables {
		size += Align(len(s.At(i).Bytes()))
	}
	return size
}

// MaxSize returns the size of the snapshot of a full world.
func (c *Codec) MaxSize(capacities schema.Capacities) int64 {
	return int64(c.headerSize()+ChecksumSize) + c.Model.MaxBytes(capacities)
}

// Write stores s in buf, which holds at least [Codec.Size] bytes.
func (c *Codec) Write(buf []byte, s *schema.Stores) {
	c.WriteBody(buf, s)
	body := buf[:c.BodySize(s)]
	binary.LittleEndian.PutUint64(buf[len(body):], c.checksumOfWritten(body, s))
}

// WriteBody is [Codec.Write] without the checksum. It makes a recording's keyframe, which the
// file's own checksums guard.
func (c *Codec) WriteBody(buf []byte, s *schema.Stores) {
	copy(buf, c.Stamp.Bytes())
	c.Model.Capacity.Copy(buf[StampSize:c.countsAt()], schema.BytesOf(&s.Capacities))
	at := c.headerSize()
	for i := range c.Model.Tables {
		store := s.At(i)
		rows := store.Bytes()
		binary.LittleEndian.PutUint64(buf[c.countsAt()+8*i:], uint64(store.Len()))
		simd.StreamCopy(buf[at:], rows)
		c.Model.Tables[i].Layout.Swap(buf[at : at+len(rows)])
		clear(buf[at+len(rows) : at+Align(len(rows))])
		at += Align(len(rows))
	}
}
