package snapshot

import (
	"encoding/binary"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Assets follow the tables, in the order of their rows. Each is a head, its canonical bytes, and padding.
// The head is its row and its length, a uint32 each.
const assetHeadSize = 8

// assetSize returns what an asset with so many canonical bytes adds to a snapshot.
func assetSize(length int) int { return assetHeadSize + Align(length) }

// Form says whether a snapshot must carry every asset that it names.
type Form bool

// The forms. They are the same for a state without assets.
const (
	// Whole is the form of every snapshot that a game sees.
	Whole Form = true
	// Partial may leave out assets that its reader has. It is for keyframes, and for restores in the middle of a tape.
	Partial Form = false
)

// Cargo is the assets that a snapshot is to carry. The zero value is none.
type Cargo struct {
	Of     *asset.Set // the state's
	Except *asset.Set // nil, or those that its reader will have
}

// all visits the assets to carry, each with its row.
func (c Cargo) all(yield func(row int, a asset.Asset) bool) {
	if c.Of == nil {
		return
	}
	for row, a := range c.Of.All() {
		leftOut := c.Except != nil && c.Except.Find(a.Digest()) != nil
		if !leftOut && !yield(row, a) {
			return
		}
	}
}

// Size returns the bytes that the assets add to a snapshot.
func (c Cargo) Size() (size int) {
	for _, a := range c.all {
		size += assetSize(len(a.Bytes()))
	}
	return size
}

// writeFrames writes the heads and the padding of the assets, from a place in a body on.
func (c Cargo) writeFrames(body []byte, at int) {
	for row, a := range c.all {
		length := len(a.Bytes())
		binary.LittleEndian.PutUint32(body[at:], uint32(row))
		binary.LittleEndian.PutUint32(body[at+4:], uint32(length))
		clear(body[at+assetHeadSize+length : at+assetSize(length)])
		at += assetSize(length)
	}
}

// writeBytes writes what [Cargo.writeFrames] leaves out.
func (c Cargo) writeBytes(seal *sealer, at int) {
	for _, a := range c.all {
		seal.write(at+assetHeadSize, a.Bytes())
		at += assetSize(len(a.Bytes()))
	}
}

// Carried is the assets in a snapshot whose frame is sound.
type Carried struct{ rest []byte }

// Take returns the bytes of a row's asset, or nil if they are left out. It must be asked for each row in turn.
func (c *Carried) Take(row int) []byte {
	if len(c.rest) == 0 || binary.LittleEndian.Uint32(c.rest) != uint32(row) {
		return nil
	}
	length := int(binary.LittleEndian.Uint32(c.rest[4:]))
	canonical := c.rest[assetHeadSize:][:length]
	c.rest = c.rest[assetSize(length):]
	return canonical
}

// checkAssets verifies the framing of the bytes between a snapshot's tables and its checksum.
func checkAssets(rest []byte, rows int64, form Form) error {
	var count, nextRow int64
	for len(rest) > 0 {
		if len(rest) < assetHeadSize {
			return fault.New(fault.ErrFormat, "the snapshot is cut short, or has bytes added, after %d of its %d geometries", count, rows)
		}
		row := int64(binary.LittleEndian.Uint32(rest))
		length := int64(binary.LittleEndian.Uint32(rest[4:]))
		end := assetHeadSize + Align(length)
		switch {
		case row < nextRow || row >= rows:
			return fault.New(fault.ErrFormat, "the snapshot has bytes for geometry %d of %d out of turn", row, rows)
		case length == 0 || end > int64(len(rest)):
			return fault.New(fault.ErrFormat, "%s[%d]: its %d bytes are none, or run past the end of the snapshot", asset.TableName, row, length)
		case !isZero(rest[assetHeadSize+length : end]):
			return fault.New(fault.ErrFormat, "%s[%d]: the padding after its bytes is not zero", asset.TableName, row)
		}
		rest = rest[end:]
		nextRow = row + 1
		count++
	}
	if form == Whole && count != rows {
		return fault.New(fault.ErrFormat, "the snapshot has the bytes of only %d of its %d geometries", count, rows)
	}
	return nil
}
