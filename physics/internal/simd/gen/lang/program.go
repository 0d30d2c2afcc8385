package lang

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd"
)

// Program is a kernel's operations, in order.
type Program struct {
	Kernel
	Values      []*Value
	ResultBytes int // how many bytes of bits a block kernel returns
}

// add appends an operation.
func (p *Program) add(v Value) *Value {
	if !slices.Contains(OperandTypes[v.Op], v.Operand) {
		panic(fmt.Sprintf("%s does not work on a %s", v.Op, v.Operand))
	}
	v.program = p
	p.Values = append(p.Values, &v)
	return &v
}

// allow panics unless the kernel has one of the shapes that an operation is for.
func (p *Program) allow(op Op, shapes ...Shape) {
	if !slices.Contains(shapes, p.Shape) {
		panic(fmt.Sprintf("a kernel of the shape of %s cannot use %s", p.Name, op))
	}
}

// Effects returns the operations that are effects.
func (p *Program) Effects() []*Value {
	return slices.DeleteFunc(slices.Clone(p.Values), func(v *Value) bool { return !v.IsEffect() })
}

// Needed returns some operations and all that they depend on, in the program's order.
func (p *Program) Needed(roots ...*Value) []*Value {
	isWanted := map[*Value]bool{}
	for _, v := range roots {
		isWanted[v] = true
	}
	var needed []*Value
	for _, v := range slices.Backward(p.Values) {
		if isWanted[v] {
			needed = append(needed, v)
			for _, arg := range v.Args {
				isWanted[arg] = true
			}
		}
	}
	slices.Reverse(needed)
	return needed
}

// Tables returns the slices that the operations read or write, in the order of their first use.
func (p *Program) Tables() (tables []Table) {
	for _, v := range p.Values {
		if v.Table.Row != nil && !slices.Contains(tables, v.Table) {
			tables = append(tables, v.Table)
		}
	}
	return tables
}

// Constant returns a float32.
func (p *Program) Constant(x float64) *Value { return p.constant(Float32, x) }

// Constant64 returns a float64.
func (p *Program) Constant64(x float64) *Value { return p.constant(Float64, x) }

// Integer returns an int32.
func (p *Program) Integer(n int32) *Value { return p.constant(Int32, float64(n)) }

func (p *Program) constant(t Type, x float64) *Value {
	return p.add(Value{Op: Constant, Operand: t, Type: t, Number: x})
}

// Param reads one number of an argument, which is the same for every lane.
func (p *Program) Param(path string) *Value {
	p.allow(Param, BatchShape, BlockShape, NeighborShape)
	field := p.argumentField(path)
	t := typeOf(field.Type)
	return p.add(Value{Op: Param, Operand: t, Type: t, Fields: []Field{field}})
}

// Load reads the lane's entry of an array of eight numbers. The array is in the batch, in a block
// kernel's argument or in the entry of a scan's pattern.
func (p *Program) Load(path string) *Value {
	p.allow(Load, BatchShape, BlockShape, ScanShape)
	field, t := p.laneField(path)
	return p.add(Value{Op: Load, Operand: t, Type: t, Fields: []Field{field}})
}

// Store writes the lane's entry of an array in the batch or in a block kernel's argument, and returns the value.
func (p *Program) Store(path string, v *Value) *Value {
	p.allow(Store, BatchShape, BlockShape)
	field, t := p.laneField(path)
	p.write(Store, field, t, v)
	return v
}

// StoreBits sets the lane's bit of a byte in the batch to a condition.
func (p *Program) StoreBits(path string, condition *Value) {
	p.allow(StoreBits, BatchShape)
	field := p.elementField(path)
	if field.Type != reflect.TypeFor[uint8]() {
		panic(path + " is not a uint8")
	}
	p.write(StoreBits, field, Condition, condition)
}

// StoreLeast writes the least of all lanes' values to one number of a block kernel's argument.
func (p *Program) StoreLeast(path string, v *Value) { p.storeExtreme(StoreLeast, path, v) }

// StoreGreatest writes the greatest of all lanes' values to one number of a block kernel's argument.
func (p *Program) StoreGreatest(path string, v *Value) { p.storeExtreme(StoreGreatest, path, v) }

func (p *Program) storeExtreme(op Op, path string, v *Value) {
	p.allow(op, BlockShape)
	field := p.argumentField(path)
	p.write(op, field, typeOf(field.Type), v)
}

// write appends an effect that writes v to a field, which takes values of the type t.
func (p *Program) write(op Op, field Field, t Type, v *Value) *Value {
	v.expect(t)
	return p.add(Value{Op: op, Operand: t, Args: []*Value{v}, Fields: []Field{field}})
}

// ReturnBits adds a byte to a block kernel's result, with a bit for each lane in which a condition
// holds. One call makes the result a uint8, and up to eight make it a uint64, lowest byte first.
//
// If the condition is a.And(b), plain Go works out b only in the lanes where a holds.
func (p *Program) ReturnBits(condition *Value) {
	p.allow(ReturnBits, BlockShape)
	if p.ResultBytes == 8 {
		panic("a result has at most eight bytes")
	}
	p.add(Value{Op: ReturnBits, Operand: condition.Type, Args: []*Value{condition}, Index: p.ResultBytes})
	p.ResultBytes++
}

// laneField returns an array with an entry for each lane, and the type of its entries.
func (p *Program) laneField(path string) (Field, Type) {
	locate := p.elementField
	if p.Shape == BlockShape {
		locate = p.argumentField
	}
	field := locate(path)
	if field.Type.Kind() != reflect.Array || field.Type.Len() != simd.Width {
		panic(path + " does not have an entry for each lane")
	}
	return field, typeOf(field.Type.Elem())
}
