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
	seal := sealer{body: Body(data)}
	return capacities, seal.check(data)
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
func (c *Codec) Read(s *schema.Stores, data []byte, form Form) (Carried, error) {
	theirs, carried, err := c.checkFrame(data, form)
	if err != nil {
		return Carried{}, err
	}
	// The checksum is taken along the way, so that the bytes come from memory once. Damage is
	// reported before anything that it may have caused.
	seal := sealer{body: Body(data)}
	err = c.readTables(s, theirs, &seal)
	return carried, cmp.Or(seal.check(data), err)
}

func (c *Codec) readTables(s *schema.Stores, theirs schema.Capacities, seal *sealer) error {
	data := seal.body
	for i, f := range c.Model.Capacity.Fields {
		if theirs[i] != s.Capacities[i] {
			return fault.New(fault.ErrFormat, "the snapshot is of a world with other capacities: %s is %d there and %d here", f.Name, theirs[i], s.Capacities[i])
		}
	}
	at := c.headerSize()
	for i := range c.Model.Tables {
		t := &c.Model.Tables[i]
		s.At(i).Resize(int(c.rowCount(data, i)))
		rows := s.At(i).Bytes()
		if err := readRows(t, rows, seal, at); err != nil {
			return err
		}
		if !isZero(data[at+len(rows) : at+Align(len(rows))]) {
			return fault.New(fault.ErrFormat, "%s: the padding after the last row is not zero", t.Name)
		}
		at += Align(len(rows))
	}
	return nil
}

// readRows checks and copies a table in blocks, so that each is copied while it is in the cache.
func readRows(t *schema.TableInfo, rows []byte, seal *sealer, start int) error {
	data := seal.body[start:]
	block := 16 * schema.RangeMaskRows * t.Layout.Size
	for at := 0; at < len(rows); at += block {
		end := min(at+block, len(rows))
		seal.hashUpTo(start + end)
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
