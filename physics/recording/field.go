package recording

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// maxFields is how many fields are listed of a game block or a call, which can be any size.
const maxFields = 1 << 16

// Field is one stored number.
//
// The digest that names a hull or a mesh is one field too: a uint64 with the first eight bytes of
// its SHA-256. Its Symbol is the first twelve hex digits, or "none".
type Field struct {
	Name string // such as "velocity.x" or "Enemies[17].HP"
	Unit string
	Type reflect.Kind // a bool, or a number of fixed width
	Bits uint64
	// Symbol is what the game's code calls the value, such as "Dynamic" or "Left|Jump". It
	// is "" for a plain number.
	Symbol string
}

// Float returns the field's value.
func (f Field) Float() float64 { return schema.Number(f.Type, f.Bits) }

func (f Field) isFloat() bool { return f.Type == reflect.Float32 || f.Type == reflect.Float64 }

// String returns the shortest text that gives the field's bits back.
func (f Field) String() string {
	n, signed := schema.Signed(f.Type, f.Bits)
	switch {
	case signed:
		return strconv.FormatInt(n, 10)
	case f.isFloat():
		return strconv.FormatFloat(f.Float(), 'g', -1, 8*schema.SizeOf(f.Type))
	case f.Type == reflect.Bool && f.Bits <= 1:
		return strconv.FormatBool(f.Bits == 1)
	}
	return strconv.FormatUint(f.Bits, 10)
}

// Text returns the field's value for people to read: its Symbol, or else its number.
func (f Field) Text() string {
	if f.Symbol != "" {
		return f.Symbol
	}
	return f.String()
}

// Hex returns the field's bits at its full width, such as "0x3fc66667".
func (f Field) Hex() string { return fmt.Sprintf("0x%0*x", 2*schema.SizeOf(f.Type), f.Bits) }

// rank returns the field's place among the values of its type, from the lowest.
func (f Field) rank() uint64 {
	sign := uint64(1) << (8*max(schema.SizeOf(f.Type), 1) - 1)
	_, signed := schema.Signed(f.Type, f.Bits)
	switch {
	case f.isFloat() && f.Bits&sign != 0:
		return ^f.Bits & (sign - 1) // negative floats count down as their bits count up
	case f.isFloat() || signed:
		return f.Bits ^ sign
	}
	return f.Bits
}

// FieldDiff is a field that differs between two states.
type FieldDiff struct{ A, B Field }

// Ulps returns how many values of the field's type lie from one to the other. −0 and 0 are
// one apart, since their bits differ.
func (d FieldDiff) Ulps() uint64 { return max(d.A.rank(), d.B.rank()) - min(d.A.rank(), d.B.rank()) }

func fieldOf(f *schema.Field, bits uint64) Field {
	field := Field{Name: f.Name, Unit: f.Unit, Type: f.Kind, Bits: bits}
	if f.Enum != nil {
		field.Symbol = f.Enum.Constant(bits)
	}
	return field
}

// rowField reads a field of a row of the state.
func rowField(f *schema.Field, row []byte) Field { return fieldOf(f, f.Bits(row)) }

func lengthField(length int) Field {
	return Field{Name: "length", Unit: "bytes", Type: reflect.Int32, Bits: uint64(length)}
}

// digestIn returns the digest that starts at field i of a record, if one does.
func digestIn(l *schema.Layout, i int, record []byte, read fieldReader) (f Field, d asset.Digest, found bool) {
	name, found := l.DigestAt(i)
	if !found {
		return f, d, false
	}
	for word := range d {
		d[word] = read(&l.Fields[i+word], record)
	}
	return Field{Name: name, Type: reflect.Uint64, Bits: d.Prefix(), Symbol: d.String()}, d, true
}

// fieldReader is [schema.Field.Bits] for a row of the state, or [schema.Field.Stored] for stored bytes.
type fieldReader func(*schema.Field, []byte) uint64

// appendFields appends the fields of a record, with each digest as one.
func appendFields(dst []Field, l *schema.Layout, record []byte, read fieldReader) []Field {
	for i := 0; i < len(l.Fields); i++ {
		f := &l.Fields[i]
		digest, _, isDigest := digestIn(l, i, record, read)
		switch {
		case isDigest:
			dst = append(dst, digest)
			i += schema.DigestWords - 1
		case f.Name != schema.Padding:
			dst = append(dst, fieldOf(f, read(f, record)))
		}
	}
	return dst
}

// storedFields appends the fields of a record in its stored form.
func storedFields(dst []Field, l *schema.Layout, record []byte, prefix string) []Field {
	first := len(dst)
	dst = appendFields(dst, l, record, (*schema.Field).Stored)
	for i := first; i < len(dst); i++ {
		dst[i].Name = prefix + dst[i].Name
	}
	return dst
}

// blockField returns the field that holds a byte of a packed block, and where it ends. Data
// is the block from an offset on, and what it lacks is zero.
func blockField(t *gameblock.Type, data []byte, offset, at int) (Field, int) {
	f := t.At(at)
	var bits uint64
	for i := range f.Size {
		if j := f.Offset + i - offset; j >= 0 && j < len(data) {
			bits |= uint64(data[j]) << (8 * i)
		}
	}
	return fieldOf(&f, bits), f.Offset + f.Size
}

// usedFields returns the fields of a whole block, without the unused items of its lists.
func usedFields(t *gameblock.Type, block []byte) (fields []Field) {
	for at := 0; at < max(t.Size, len(block)) && len(fields) < maxFields; {
		f, end := blockField(t, block, 0, at)
		fields = append(fields, f)
		at = t.NextUsed(block, end)
	}
	return fields
}

// blockFields returns the fields of a packed block between two bytes. Data starts at the first.
func blockFields(t *gameblock.Type, data []byte, from, to int) (fields []Field) {
	for at := from; at < to && len(fields) < maxFields; {
		var f Field
		f, at = blockField(t, data, from, at)
		fields = append(fields, f)
	}
	return fields
}
