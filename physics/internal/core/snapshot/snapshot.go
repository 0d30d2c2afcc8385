// Package snapshot turns a state into portable bytes and hashes, and bytes back
// into a state whose every field is in range. docs/reference/formats.md gives the layout.
package snapshot

import (
	"encoding/binary"
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Codec writes and reads the snapshots of one engine.
type Codec struct {
	Model *schema.Model
	Stamp Stamp
	// AssetTable is the index of the table that names the assets, or -1 for an engine without any.
	AssetTable int
}

// NewCodec returns the codec of a model.
func NewCodec(m *schema.Model, stamp Stamp) Codec {
	return Codec{Model: m, Stamp: stamp, AssetTable: asset.TableIndex(m)}
}

// countsAt returns where the tables' row counts start, after the stamp and the padded capacities.
func (c *Codec) countsAt() int { return Align(c.capacitiesEnd()) }

func (c *Codec) capacitiesEnd() int { return StampSize + c.Model.Capacity.Size }

func (c *Codec) headerSize() int { return c.countsAt() + 8*len(c.Model.Tables) }

// Align rounds a size up to a multiple of eight.
func Align[T int | int64](size T) T { return (size + 7) &^ 7 }

func isZero(padding []byte) bool {
	return !slices.ContainsFunc(padding, func(b byte) bool { return b != 0 })
}

// Source is the tables that a snapshot is written from, by their index in the model.
type Source interface {
	Len(table int) int
	// CopyRows fills dst with all the rows, as they lie in memory.
	CopyRows(dst []byte, table int)
}

// Present returns the source that a state is.
func Present(s *schema.Stores) Source { return present{s} }

type present struct{ stores *schema.Stores }

func (p present) Len(table int) int { return p.stores.At(table).Len() }

func (p present) CopyRows(dst []byte, table int) {
	stream := simd.NewStream(len(dst))
	stream.Copy(dst, p.stores.At(table).Bytes())
	stream.End()
}

// Size returns the size of the snapshot of s.
func (c *Codec) Size(s *schema.Stores, cargo Cargo) int {
	return c.BodySize(Present(s)) + cargo.Size() + ChecksumSize
}

// BodySize returns the size of a snapshot without its assets and its checksum.
func (c *Codec) BodySize(from Source) int {
	size := c.headerSize()
	for i := range c.Model.Tables {
		size += Align(from.Len(i) * c.Model.Tables[i].Layout.Size)
	}
	return size
}

// MaxSize returns the size of the snapshot of a full world, without its assets.
func (c *Codec) MaxSize(capacities schema.Capacities) int64 {
	return int64(c.headerSize()+ChecksumSize) + c.Model.MaxBytes(capacities)
}

// Write stores s in buf, which holds at least [Codec.Size] bytes.
func (c *Codec) Write(buf []byte, s *schema.Stores, cargo Cargo, team *Team) {
	tablesEnd := c.BodySize(Present(s))
	body := buf[:tablesEnd+cargo.Size()]
	if cpu.IsBigEndian { // the rows in memory are not the bytes to hash
		c.WriteBody(body, &s.Capacities, Present(s))
	} else {
		c.writeBody(body, &s.Capacities, Present(s), func(_, _, _ int) {})
	}
	cargo.writeFrames(body, tablesEnd)
	sum, _ := team.run(transfer{codec: c, stores: s, body: body, cargo: cargo})
	binary.LittleEndian.PutUint64(buf[len(body):], sum)
}

// writeRows writes the rows and the assets that lie in a sealer's blocks.
func (c *Codec) writeRows(s *schema.Stores, cargo Cargo, seal *sealer) {
	at := c.headerSize()
	for i := range c.Model.Tables {
		rows := s.At(i).Bytes()
		if !cpu.IsBigEndian {
			seal.write(at, rows)
		}
		at += Align(len(rows))
	}
	cargo.writeBytes(seal, at)
}

// WriteBody is [Codec.Write] without the assets and the checksum. It makes a recording's keyframe, which the
// file's own checksums guard.
func (c *Codec) WriteBody(buf []byte, capacities *schema.Capacities, from Source) {
	c.writeBody(buf, capacities, from, func(table, at, size int) {
		from.CopyRows(buf[at:at+size], table)
		c.Model.Tables[table].Layout.Swap(buf[at : at+size])
	})
}

// writeBody writes the header, and then each table's rows, by a function, and its padding.
func (c *Codec) writeBody(buf []byte, capacities *schema.Capacities, from Source, writeRows func(table, at, size int)) {
	copy(buf, c.Stamp.Bytes())
	c.Model.Capacity.Copy(buf[StampSize:c.capacitiesEnd()], schema.BytesOf(capacities))
	clear(buf[c.capacitiesEnd():c.countsAt()])
	for i := range c.Model.Tables {
		binary.LittleEndian.PutUint64(buf[c.countsAt()+8*i:], uint64(from.Len(i)))
	}
	at := c.headerSize()
	for i := range c.Model.Tables {
		size := from.Len(i) * c.Model.Tables[i].Layout.Size
		writeRows(i, at, size)
		clear(buf[at+size : at+Align(size)])
		at += Align(size)
	}
}
