package lang

import (
	"fmt"
	"slices"
)

// This file has the operations by which a batch kernel reaches the rows of a table. A row is named
// by an int32 in each lane, which may have the mark simd.ReadOnly.

// SpanSize is how many bytes of a row the vector back ends move at a time.
const SpanSize = 16

// Gather reads neighboring fields of a row, each a float32 or an int32. Up to four cost as much as one.
func (p *Program) Gather(table string, row *Value, paths ...string) (values []*Value) {
	for four := range slices.Chunk(paths, SpanSize/4) {
		v := p.rowOperation(Gather, table, four, 4, row)
		v.Operand = typeOf(v.Fields[0].Type)
		v.Type = v.Operand
		gather := p.add(v)
		for i, field := range gather.Fields {
			values = append(values, gather.pick(i, typeOf(field.Type)))
		}
	}
	return values
}

// Scatter writes neighboring fields of a row, unless the row is read-only. There are two or four
// fields, or three if a field named _ follows them.
func (p *Program) Scatter(table string, row *Value, paths []string, values ...*Value) {
	v := p.rowOperation(Scatter, table, paths, 4, row)
	isPadded := len(paths) == 3 && isPadding(v.Table.Row, v.Fields[0].Offset+3*4)
	isWhole := len(paths) == 2 || len(paths) == 4 || isPadded
	if !isWhole || len(values) != len(paths) {
		panic(fmt.Sprintf("%d values cannot be scattered to %v of %s", len(values), paths, table))
	}
	for i, field := range v.Fields {
		values[i].expect(typeOf(field.Type))
	}
	v.Operand = values[0].Type
	v.Args = append(v.Args, values...)
	p.add(v)
}

// Offset returns the vector from a position in row a to that in row b, as float32 and with each
// component held to ±bound. The position is a field with the float64 X and Y. Halves are
// subtracted, so that no difference overflows before it is held:
//
//	float32(2·clamp(b/2 − a/2, bound/2))
func (p *Program) Offset(table string, a, b *Value, path string, bound float64) Vec {
	x, y := p.offsets(table, a, b, []string{path + ".X", path + ".Y"}, bound)
	return Vec{x, y}
}

// offsets does what [Program.Offset] does, for any two neighboring float64 fields.
func (p *Program) offsets(table string, a, b *Value, paths []string, bound float64) (first, second *Value) {
	v := p.rowOperation(Offset, table, paths, 8, a, b)
	v.Operand = typeOf(v.Fields[0].Type)
	v.Type = Float32
	v.Number = bound
	offset := p.add(v)
	return offset.pick(0, Float32), offset.pick(1, Float32)
}

// rowOperation returns an operation on some fields of a table, having checked that each has the
// given size and that they are neighbors.
func (p *Program) rowOperation(op Op, table string, paths []string, size int, rows ...*Value) Value {
	p.allow(op, BatchShape)
	for _, row := range rows {
		row.expect(Int32)
	}
	v := Value{Op: op, Table: p.table(table), Args: rows}
	if v.Table.RowSize() < SpanSize {
		panic(fmt.Sprintf("a row of %s is shorter than %d bytes", table, SpanSize))
	}
	for i, path := range paths {
		field := locate(v.Table.Row, path)
		v.Fields = append(v.Fields, field)
		if field.Offset != v.Fields[0].Offset+size*i || int(field.Type.Size()) != size {
			panic(fmt.Sprintf("%v of %s are not neighbors of %d bytes each", paths, table, size))
		}
	}
	return v
}

func (v *Value) pick(index int, t Type) *Value {
	return v.program.add(Value{Op: Pick, Operand: t, Type: t, Index: index, Args: []*Value{v}})
}
