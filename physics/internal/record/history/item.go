package history

import (
	"encoding/binary"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Events and entries are both items: a byte for the kind, a length, and that many bytes.
// A reader skips the kinds that it does not know, and what follows the fields that it does.

func appendItem(dst []byte, kind uint8, head, tail []byte) []byte {
	dst = append(dst, kind)
	dst = binary.AppendUvarint(dst, uint64(len(head)+len(tail)))
	dst = append(dst, head...)
	return append(dst, tail...)
}

// AppendText appends text after its length.
func AppendText(dst []byte, text string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

// Decoder takes fields from bytes that need not be trusted. Once one is missing, Short is
// set and the rest are zero.
type Decoder struct {
	Rest  []byte
	Short bool
}

// Number takes a number of varying length.
func (d *Decoder) Number() uint64 {
	n, size := binary.Uvarint(d.Rest)
	if size <= 0 {
		*d = Decoder{Short: true}
		return 0
	}
	d.Rest = d.Rest[size:]
	return n
}

// Bytes takes the next count bytes, without copying them. If there are fewer, it sets Short.
func (d *Decoder) Bytes(count uint64) (taken []byte) {
	if count > uint64(len(d.Rest)) {
		*d = Decoder{Short: true}
		return nil
	}
	taken = d.Rest[:count:count]
	d.Rest = d.Rest[count:]
	return taken
}

// Fixed takes a little-endian number of up to eight bytes.
func (d *Decoder) Fixed(size uint64) uint64 {
	var number [8]byte
	copy(number[:], d.Bytes(size))
	return binary.LittleEndian.Uint64(number[:])
}

// Text takes text after its length, and makes it safe to print.
func (d *Decoder) Text() string { return schema.Printable(string(d.Bytes(d.Number()))) }

// Item takes an item.
func (d *Decoder) Item() (kind uint8, fields Decoder) {
	kind = uint8(d.Fixed(1))
	return kind, Decoder{Rest: d.Bytes(d.Number())}
}
