package history

import (
	"encoding/binary"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Events and entries are both items: a byte for the kind, a length, and that many bytes.
// A reader skips the kinds that it does not know, and what follows the fields that it does.

func appendItem(dst []byte, kind uint8, head, tail []byte) []byte {
	dst = binary.AppendUvarint(append(dst, kind), uint64(len(head)+len(tail)))
	return append(append(dst, head...), tail...)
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
func (w *Decoder) Number() uint64 {
	n, size := binary.Uvarint(w.Rest)
	if size <= 0 {
		*w = Decoder{Short: true}
		return 0
	}
	w.Rest = w.Rest[size:]
	return n
}

// Bytes takes a count of bytes.
func (w *Decoder) Bytes(count uint64) (taken []byte) {
	if count > uint64(len(w.Rest)) {
		*w = Decoder{Short: true}
		return nil
	}
	taken, w.Rest = w.Rest[:count:count], w.Rest[count:]
	return taken
}

// Fixed takes a little-endian number of up to eight bytes.
func (w *Decoder) Fixed(size uint64) uint64 {
	var number [8]byte
	copy(number[:], w.Bytes(size))
	return binary.LittleEndian.Uint64(number[:])
}

// Text takes text after its length, and makes it safe to print.
func (w *Decoder) Text() string { return schema.Printable(string(w.Bytes(w.Number()))) }

// Item takes an item.
func (w *Decoder) Item() (kind uint8, fields Decoder) {
	kind = uint8(w.Fixed(1))
	return kind, Decoder{Rest: w.Bytes(w.Number())}
}
