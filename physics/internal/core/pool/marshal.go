package pool

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// This file has the forms of an id outside a world. Games store them, so they are permanent.
// Each function that reads one takes the name of the public type for its error, and leaves
// the id as it was if it fails.

// noneText is the text of the zero id.
const noneText = "none"

// Number returns the generation in the high 32 bits, and the slot in the low.
func (id ID) Number() uint64 { return uint64(id.Generation)<<32 | uint64(uint32(id.Index)) }

// IDOf undoes [ID.Number]. Every number is an id, and [Find] refuses those that no pool gave.
func IDOf(number uint64) ID {
	return ID{Index: int32(uint32(number)), Generation: uint32(number >> 32)}
}

// Slot returns the id's index, or −1 if it can name no slot.
func (id ID) Slot() int {
	if id == (ID{}) || id.Index < 0 {
		return -1
	}
	return int(id.Index)
}

// Binary returns the id's number, little-endian.
func (id ID) Binary() []byte { return binary.LittleEndian.AppendUint64(nil, id.Number()) }

// ReadBinary undoes [ID.Binary].
func (id *ID) ReadBinary(typeName string, data []byte) error {
	const size = 8
	if len(data) != size {
		return fault.New(fault.ErrFormat, "a %s has %d bytes, not %d", typeName, size, len(data))
	}
	*id = IDOf(binary.LittleEndian.Uint64(data))
	return nil
}

// Text returns the slot and the generation, such as "17:3", or "none" for the zero id.
func (id ID) Text() []byte {
	if id == (ID{}) {
		return []byte(noneText)
	}
	return fmt.Appendf(nil, "%d:%d", uint32(id.Index), id.Generation)
}

// ReadText undoes [ID.Text]. Empty text, which is what release 0.1 wrote in XML, is the zero id too.
func (id *ID) ReadText(typeName string, text []byte) error {
	if len(text) == 0 || string(text) == noneText {
		*id = ID{}
		return nil
	}
	slotText, generationText, _ := strings.Cut(string(text), ":")
	slot, slotErr := strconv.ParseUint(slotText, 10, 32)
	generation, generationErr := strconv.ParseUint(generationText, 10, 32)
	if slotErr != nil || generationErr != nil {
		return fault.New(fault.ErrFormat, `%.40q is not a %s, which is a slot and a generation such as "17:3", or "none"`, text, typeName)
	}
	*id = IDOf(generation<<32 | slot)
	return nil
}

// ReadJSON reads a JSON string that holds the id's text. Release 0.1 wrote every id as {}, and
// read that without changing the id. So does this, and so for null.
func (id *ID) ReadJSON(typeName string, data []byte) error {
	data = bytes.TrimSpace(data)
	if members, isObject := bytes.CutPrefix(data, []byte("{")); isObject {
		if string(bytes.TrimSpace(members)) == "}" {
			return nil
		}
		return fault.New(fault.ErrFormat, "a %s is a string in JSON, not an object: if a struct embeds the id, give that field a name", typeName)
	}
	if string(data) == "null" {
		return nil
	}
	text, err := strconv.Unquote(string(data))
	if err != nil {
		return fault.New(fault.ErrFormat, `a %s is a string in JSON, such as "17:3", not %.40s`, typeName, data)
	}
	return id.ReadText(typeName, []byte(text))
}
