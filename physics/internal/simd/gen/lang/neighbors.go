package lang

import "strings"

// This file has the operations of a kernel that sums over neighbors.

// Own reads the particle's entry of an array.
func (p *Program) Own(array string) *Value { return p.entry(Own, array) }

// Other reads the entry of the lane's neighbor.
func (p *Program) Other(array string) *Value { return p.entry(Other, array) }

func (p *Program) entry(op Op, array string) *Value {
	p.allow(op, NeighborShape)
	table := p.table(array)
	t := typeOf(table.Row)
	return p.add(Value{Op: op, Operand: t, Type: t, Table: table})
}

// Presence is 1 in the lanes of the window, and 0 in those past its end. The vector back ends run
// those lanes and plain Go does not, so the kernel must make their terms zero.
func (p *Program) Presence() *Value {
	p.allow(Presence, NeighborShape)
	return p.add(Value{Op: Presence, Operand: Float32, Type: Float32})
}

// SkipUnless promises that every term is zero in the lanes where a condition fails. Plain Go then
// skips those lanes, and the vector back ends never work the condition out.
func (p *Program) SkipUnless(condition *Value) {
	p.allow(SkipUnless, NeighborShape)
	p.add(Value{Op: SkipUnless, Operand: condition.Type, Args: []*Value{condition}})
}

// Sum writes the sum of a term over all neighbors to the particle's entry of an array. The path is
// the array's name, and then that of a field if its entries are structs. Each lane sums its own
// terms, and the lanes are added last, as simd.SumLanes adds them.
func (p *Program) Sum(path string, term *Value) {
	p.allow(Sum, NeighborShape)
	array, rest, _ := strings.Cut(path, ".")
	table := p.table(array)
	field := locate(table.Row, rest)
	sum := p.write(Sum, field, typeOf(field.Type), term)
	sum.Table = table
}
