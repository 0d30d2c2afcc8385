package main

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// A kernel is a Go function that runs once, at generation time. Each method that it calls on a
// program or a value appends one operation to the program, and they are emitted in that order.
// Fields are named by strings, which are looked up in the types of package lanes.

// op is a kind of operation.
type op int

const (
	opConst  op = iota
	opParam     // a field of lanes.Params
	opLoad      // a field of the batch
	opGather    // neighboring fields of a table's row, read through opPick
	opOffset    // geom.Pos.Sub of two bodies' centers, read through opPick
	opPick      // one result of an opGather or an opOffset
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opLess
	opOr
	opAnd
	opSelect
	opWiden
	opNarrow
	opIsReadOnly
	opMarkReadOnly

	// The operations from here on are effects, which are kept although nothing uses them.
	opStore
	opStoreBits
	opScatter
)

// value is one number, index or condition of a lane, or an effect.
type value struct {
	p      *program
	op     op
	args   []*value
	double bool    // float64, not float32
	number float64 // of opConst
	index  int     // of opPick
	table  string  // the field of lanes.Env that a gather or scatter uses
	fields []string
	uses   int // how many needed operations take it as an argument
}

// program is a kernel's operations, in order.
type program struct {
	batch  reflect.Type
	values []*value
}

// compile runs a kernel's body, and drops what has no effect.
func compile(s spec) *program {
	p := &program{batch: rowType(s.batches)}
	s.body(p)
	var needed []*value
	for _, v := range slices.Backward(p.values) {
		isEffect := v.op >= opStore
		if v.uses > 0 || isEffect {
			needed = append(needed, v)
			for _, arg := range v.args {
				arg.uses++
			}
		}
	}
	slices.Reverse(needed)
	p.values = needed
	return p
}

func (p *program) add(v value) *value {
	v.p = p
	p.values = append(p.values, &v)
	return &v
}

func (p *program) constant(x float64) *value { return p.add(value{op: opConst, number: x}) }

func (p *program) constant64(x float64) *value {
	return p.add(value{op: opConst, number: x, double: true})
}

// param reads a field of lanes.Params.
func (p *program) param(field string) *value {
	return p.add(value{op: opParam, fields: []string{field}})
}

// load reads the lane's entry of a field of the batch.
func (p *program) load(field string) *value { return p.add(value{op: opLoad, fields: []string{field}}) }

// store writes the lane's entry of a field of the batch, and returns the value.
func (p *program) store(field string, v *value) *value {
	p.add(value{op: opStore, fields: []string{field}, args: []*value{v}})
	return v
}

// storeBits sets a lane's bit of a byte to a condition.
func (p *program) storeBits(field string, condition *value) {
	p.add(value{op: opStoreBits, fields: []string{field}, args: []*value{condition}})
}

// gather reads up to four neighboring fields of a row of a table.
func (p *program) gather(table string, row *value, fields ...string) []*value {
	return p.add(value{op: opGather, table: table, fields: fields, args: []*value{row}}).picks(len(fields))
}

// scatter makes the kernel write each lane's values to neighboring fields of a table. Row holds
// one index for each lane, and a lane whose row is read-only is skipped. There are two or four
// fields, or three if padding follows them.
func (p *program) scatter(table string, row *value, fields []string, values ...*value) {
	p.add(value{op: opScatter, table: table, fields: fields, args: append([]*value{row}, values...)})
}

// offset returns the vector from the center of body a to that of body b.
func (p *program) offset(a, b *value) vec {
	xy := p.add(value{op: opOffset, table: "SolverBodies", args: []*value{a, b}}).picks(2)
	return vec{xy[0], xy[1]}
}

func (v *value) picks(n int) []*value {
	picks := make([]*value, n)
	for i := range picks {
		picks[i] = v.p.add(value{op: opPick, index: i, args: []*value{v}})
	}
	return picks
}

func (v *value) apply(o op, others ...*value) *value {
	return v.p.add(value{op: o, double: v.double, args: append([]*value{v}, others...)})
}

func (v *value) plus(u *value) *value  { return v.apply(opAdd, u) }
func (v *value) minus(u *value) *value { return v.apply(opSub, u) }
func (v *value) times(u *value) *value { return v.apply(opMul, u) }
func (v *value) over(u *value) *value  { return v.apply(opDiv, u) }
func (v *value) sqrt() *value          { return v.apply(opSqrt) }
func (v *value) below(u *value) *value { return v.apply(opLess, u) }
func (v *value) or(u *value) *value    { return v.apply(opOr, u) }
func (v *value) and(u *value) *value   { return v.apply(opAnd, u) }

// atMost is v if v < u, and otherwise u.
func (v *value) atMost(u *value) *value { return v.apply(opMin, u) }

// atLeast is v if v > u, and otherwise u.
func (v *value) atLeast(u *value) *value { return v.apply(opMax, u) }

// clamp holds v to ±bound.
func (v *value) clamp(bound float64) *value {
	return v.atLeast(v.p.constant(-bound)).atMost(v.p.constant(bound))
}

// choose is yes where the condition v holds, and no elsewhere.
func (v *value) choose(yes, no *value) *value { return v.apply(opSelect, yes, no) }

// widen and narrow convert to float64 and back.
func (v *value) widen() *value  { return v.p.add(value{op: opWiden, double: true, args: []*value{v}}) }
func (v *value) narrow() *value { return v.p.add(value{op: opNarrow, args: []*value{v}}) }

// isReadOnly and readOnlyIf read and set the lanes.ReadOnly mark of an index.
func (v *value) isReadOnly() *value                 { return v.apply(opIsReadOnly) }
func (v *value) readOnlyIf(condition *value) *value { return v.apply(opMarkReadOnly, condition) }

// rowType returns the element type of a slice in lanes.Env.
func rowType(table string) reflect.Type {
	_, slice := locate(envType, table)
	return slice.Elem()
}

var envType = reflect.TypeFor[lanes.Env]()

// locate returns the offset and type of a path such as "Points[1].Separation" in t.
func locate(t reflect.Type, path string) (int, reflect.Type) {
	offset := 0
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		if i, err := strconv.Atoi(step); err == nil {
			t = t.Elem()
			offset += i * int(t.Size())
			continue
		}
		field, ok := t.FieldByName(step)
		if !ok {
			panic(fmt.Sprintf("%v has no field %s", t, step))
		}
		for _, i := range field.Index {
			offset += int(t.Field(i).Offset)
			t = t.Field(i).Type
		}
	}
	return offset, t
}

// span returns the offset of a gather's or scatter's fields in their row, having
// checked that they are neighbors.
func (v *value) span() int {
	row := rowType(v.table)
	first, _ := locate(row, v.fields[0])
	for i, field := range v.fields {
		offset, t := locate(row, field)
		if offset != first+4*i || t.Size() != 4 || first+16 > int(row.Size()) {
			panic(fmt.Sprintf("%v of %v are not neighbors within 16 bytes of the row", v.fields, row))
		}
	}
	return first
}
