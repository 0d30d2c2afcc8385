package snapshot

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Capacities returns those of the world that wrote a snapshot, having checked its frame and its checksum.
func (c *Codec) Capacities(data []byte) (capacities schema.Capacities, err error) {
	capacities, _, err = c.checkFrame(data, Partial)
	if err != nil {
		return capacities, err
	}
	return capacities, checkSum(data, checksum(Body(data)))
}

// checkFrame returns a snapshot's capacities and assets, having checked that the row counts fit those
// capacities, and that rows and assets account for every byte.
func (c *Codec) checkFrame(data []byte, form Form) (capacities schema.Capacities, carried Carried, err error) {
	capacities, size, err := c.checkHeader(data)
	if err != nil {
		return capacities, carried, err
	}
	var assetRows int64
	if c.AssetTable >= 0 {
		assetRows = int64(c.rowCount(data, c.AssetTable))
	}
	if size > int64(len(data)) || size < int64(len(data)) && assetRows == 0 {
		return capacities, carried, fault.New(fault.ErrFormat, "the snapshot has %d bytes, and its header describes %d", len(data), size)
	}
	carried.rest = Body(data)[size-ChecksumSize:]
	return capacities, carried, checkAssets(carried.rest, assetRows, form)
}

// checkHeader returns a snapshot's capacities, and the size that its row counts give it without its assets.
func (c *Codec) checkHeader(data []byte) (capacities schema.Capacities, size int64, err error) {
	if err := c.Stamp.Check(data); err != nil {
		return capacities, 0, err
	}
	if len(data) < c.headerSize() {
		return capacities, 0, fault.New(fault.ErrFormat, "the snapshot is cut short in its header, at %d bytes", len(data))
	}
	capacities, err = c.DecodeCapacities(data[StampSize:])
	if err != nil {
		return capacities, 0, err
	}
	if !isZero(data[c.capacitiesEnd():c.countsAt()]) {
		return capacities, 0, fault.New(fault.ErrFormat, "the padding after the capacities is not zero")
	}
	size = int64(c.headerSize() + ChecksumSize)
	for i := range c.Model.Tables {
		t := &c.Model.Tables[i]
		rows := c.rowCount(data, i)
		if rows > uint64(t.MaxRows(&capacities)) || t.Single && rows != 1 {
			return capacities, 0, fault.New(fault.ErrFormat, "%s: %d rows do not fit a capacity of %d", t.Name, rows, t.MaxRows(&capacities))
		}
		size += Align(int64(rows) * int64(t.Layout.Size))
	}
	return capacities, size, nil
}

// DecodeCapacities reads and checks the capacities that stored starts with.
func (c *Codec) DecodeCapacities(stored []byte) (capacities schema.Capacities, err error) {
	layout := c.Model.Capacity
	layout.Copy(schema.BytesOf(&capacities), stored[:layout.Size])
	if err := layout.Check(schema.BytesOf(&capacities)); err != nil {
		return capacities, fault.Malformed("capacity", err)
	}
	return capacities, nil
}

func (c *Codec) rowCount(data []byte, table int) uint64 {
	return binary.LittleEndian.Uint64(data[c.countsAt()+8*table:])
}

// Read fills s from a snapshot and checks each field. It returns the assets, of which it has checked only the
// framing and the checksum. After an error, s holds nothing of use.
func (c *Codec) Read(s *schema.Stores, data []byte, form Form, team *Team) (Carried, error) {
	theirs, carried, err := c.checkFrame(data, form)
	if err != nil {
		return Carried{}, err
	}
	// Damage is reported before anything that it may have caused.
	if err := c.checkCapacities(s.Capacities, theirs); err != nil {
		return Carried{}, cmp.Or(checkSum(data, checksum(Body(data))), err)
	}
	for i := range c.Model.Tables {
		s.At(i).Resize(int(c.rowCount(data, i)))
	}
	// The checksum is taken along the way, so that the bytes come from memory once.
	sum, err := team.run(transfer{codec: c, stores: s, body: Body(data), reading: true})
	return carried, cmp.Or(checkSum(data, sum), err)
}

func (c *Codec) checkCapacities(ours, theirs schema.Capacities) error {
	for i, f := range c.Model.Capacity.Fields {
		if theirs[i] != ours[i] {
			return fault.New(fault.ErrFormat, "the snapshot is of a world with other capacities: %s is %d there and %d here", f.Name, theirs[i], ours[i])
		}
	}
	return nil
}

// readRows checks and copies the rows that begin in a sealer's blocks. The last may end after those, so it is
// also given the whole body.
func (c *Codec) readRows(s *schema.Stores, body []byte, seal *sealer) error {
	at := c.headerSize()
	for i := range c.Model.Tables {
		t := &c.Model.Tables[i]
		rows := s.At(i).Bytes()
		if err := readTable(t, rows, body, at, seal); err != nil {
			return err
		}
		if !isZero(body[at+len(rows) : at+Align(len(rows))]) {
			return fault.New(fault.ErrFormat, "%s: the padding after the last row is not zero", t.Name)
		}
		at += Align(len(rows))
	}
	return nil
}

// readTable checks and copies a few rows at a time, so that they are copied while they are in the cache. The
// table starts at a place in the body.
func readTable(t *schema.TableInfo, rows, body []byte, start int, seal *sealer) error {
	size := t.Layout.Size
	nextRowFrom := func(place int) int { return (min(max(place-start, 0), len(rows)) + size - 1) / size * size }
	first, last := nextRowFrom(seal.start), nextRowFrom(len(seal.body))
	data := body[start:]
	stride := 16 * schema.RangeMaskRows * size
	for at := first; at < last; at += stride {
		end := min(at+stride, last)
		seal.hashUpTo(min(start+end, len(seal.body)))
		passed := simd.BytesInRange(data[at:end], t.Layout.RangeMask)
		t.Layout.Copy(rows[at:end], data[at:end])
		if err := checkRows(t, rows[:end], at+passed); err != nil {
			return err
		}
	}
	return nil
}

// CheckFields verifies that every field of s is in its range.
func CheckFields(s *schema.Stores) error {
	for i := range s.Model.Tables {
		if err := checkRows(&s.Model.Tables[i], s.At(i).Bytes(), 0); err != nil {
			return err
		}
	}
	return nil
}

// checkRows checks the rows from a byte on. It looks closely only where the vector test fails.
func checkRows(t *schema.TableInfo, rows []byte, at int) error {
	if t.IsBytes() {
		return nil // plain bytes have no range
	}
	l := t.Layout
	for at < len(rows) {
		at += simd.BytesInRange(rows[at:], l.RangeMask)
		for end := min(at+schema.RangeMaskRows*l.Size, len(rows)); at < end; at += l.Size {
			if err := l.Check(rows[at:]); err != nil {
				return fault.Malformed(fmt.Sprintf("%s[%d]", t.Name, at/l.Size), err)
			}
		}
	}
	return nil
}
