package lang

import "fmt"

// Value is one number, index or condition of a lane, or an effect. Its methods are for equations,
// and its fields for back ends.
type Value struct {
	Op      Op
	Operand Type // what the operation works on
	Type    Type // of its result; empty for an effect
	Args    []*Value
	Uses    int // how many operations take it as an argument

	Number float64 // a Constant's value, or an Offset's bound
	Index  int     // which result a Pick takes, or which byte a ReturnBits sets
	Table  Table   // the slice that it reads or writes, if any
	Fields []Field // what it reads or writes; within a row if it has a table

	program *Program
}

// Program returns the program that v is a part of.
func (v *Value) Program() *Program { return v.program }

// IsEffect reports whether v is an effect.
func (v *Value) IsEffect() bool { return v.Type == "" }

// expect panics unless v has the given type.
func (v *Value) expect(t Type) {
	if v.Type != t {
		panic(fmt.Sprintf("the result of %s is a %s, where a %s is needed", v.Op, v.Type, t))
	}
}

// apply appends an operation on v and on others of its type.
func (v *Value) apply(op Op, result Type, others ...*Value) *Value {
	for _, other := range others {
		other.expect(v.Type)
	}
	return v.program.add(Value{Op: op, Operand: v.Type, Type: result, Args: append([]*Value{v}, others...)})
}

// Plus is v + u. Integers wrap around.
func (v *Value) Plus(u *Value) *Value { return v.apply(Plus, v.Type, u) }

// Minus is v − u. Integers wrap around.
func (v *Value) Minus(u *Value) *Value { return v.apply(Minus, v.Type, u) }

// Times is v·u. It is never fused with a sum.
func (v *Value) Times(u *Value) *Value { return v.apply(Times, v.Type, u) }

// Over is v / u.
func (v *Value) Over(u *Value) *Value { return v.apply(Over, v.Type, u) }

// Sqrt is the square root of v, correctly rounded.
func (v *Value) Sqrt() *Value { return v.apply(Sqrt, v.Type) }

// Abs is v with its sign bit cleared.
func (v *Value) Abs() *Value { return v.apply(Abs, v.Type) }

// Negate is v with its sign bit flipped. Unlike 0 − v, it turns 0 into −0.
func (v *Value) Negate() *Value { return v.apply(Negate, v.Type) }

// AtMost is v if v < u, and otherwise u.
func (v *Value) AtMost(u *Value) *Value { return v.apply(AtMost, v.Type, u) }

// AtLeast is v if v > u, and otherwise u.
func (v *Value) AtLeast(u *Value) *Value { return v.apply(AtLeast, v.Type, u) }

// Clamp holds v to ±bound.
func (v *Value) Clamp(bound float64) *Value {
	return v.AtLeast(v.constant(-bound)).AtMost(v.constant(bound))
}

// constant returns a number of v's type.
func (v *Value) constant(x float64) *Value { return v.program.constant(v.Type, x) }

// Below is the condition v < u.
func (v *Value) Below(u *Value) *Value { return v.apply(Below, Condition, u) }

// And holds where both conditions do.
func (v *Value) And(u *Value) *Value { return v.apply(And, Condition, u) }

// Or holds where either condition does.
func (v *Value) Or(u *Value) *Value { return v.apply(Or, Condition, u) }

// Not holds where the condition v does not.
func (v *Value) Not() *Value { return v.apply(Not, Condition) }

// Choose is yes where the condition v holds, and no elsewhere. Those two may have any one type of
// number, whatever was compared to make the condition. Both are computed in every lane.
func (v *Value) Choose(yes, no *Value) *Value {
	v.expect(Condition)
	no.expect(yes.Type)
	return v.program.add(Value{Op: Choose, Operand: yes.Type, Type: yes.Type, Args: []*Value{v, yes, no}})
}

// Widen converts a float32 to a float64.
func (v *Value) Widen() *Value { return v.apply(Widen, Float64) }

// Narrow rounds a float64 to a float32.
func (v *Value) Narrow() *Value { return v.apply(Narrow, Float32) }

// Bits returns the int32 that has a float32's bits. Floats that are not negative order as those do.
func (v *Value) Bits() *Value { return v.apply(Bits, Int32) }

// ToFloat rounds an int32 to a float32.
func (v *Value) ToFloat() *Value { return v.apply(ToFloat, Float32) }

// Mask keeps the bits of the uint32 v that are set in u.
func (v *Value) Mask(u *Value) *Value { return v.apply(Mask, v.Type, u) }

// IsReadOnly is the condition that the index v has the mark simd.ReadOnly.
func (v *Value) IsReadOnly() *Value { return v.apply(IsReadOnly, Condition) }

// ReadOnlyIf is the index v, with the mark simd.ReadOnly added where a condition holds.
func (v *Value) ReadOnlyIf(condition *Value) *Value {
	condition.expect(Condition)
	return v.program.add(Value{Op: ReadOnlyIf, Operand: v.Type, Type: v.Type, Args: []*Value{v, condition}})
}
