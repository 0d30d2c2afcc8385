package sample

import (
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

// computeNumbers does the operations that every type of number has.
func computeNumbers(p *lang.Program) {
	a, b := p.Load("A"), p.Load("B")
	p.Store("Plus", a.Plus(b))
	p.Store("Minus", a.Minus(b))
	p.Store("AtMost", a.AtMost(b))
	p.Store("AtLeast", a.AtLeast(b))
	p.Store("IfBelow", a.Below(b).Choose(a, b))
	p.Store("IfFlagged", p.Integer(0).Below(p.Load("Flag")).Choose(a, b))
	p.Store("Clamped", a.Clamp(layout.Bound))
	p.StoreBits("Below", a.Below(b))
}

// computeFloats also does those that only floats have.
func computeFloats(p *lang.Program, zero *lang.Value) {
	computeNumbers(p)
	a, b := p.Load("A"), p.Load("B")
	p.Store("Times", a.Times(b))
	p.Store("Over", a.Over(b))
	p.Store("Sqrt", a.Sqrt())
	p.Store("Abs", a.Abs())
	p.Store("Negate", a.Negate())
	p.Store("SquareMinusB", a.Times(a).Minus(b))
	p.Store("MinusZero", zero.Negate())
}

func mixTypes(p *lang.Program) {
	float, double, integer := p.Load("Float"), p.Load("Double"), p.Load("Integer")
	p.Store("Widened", float.Widen())
	p.Store("Narrowed", double.Narrow())
	p.Store("Converted", integer.ToFloat())
	p.Store("Scaled", float.Times(p.Param("Scale")))
	p.Store("Shifted", integer.Plus(p.Param("Shift")))

	floatIsNegative := float.Below(p.Constant(0))
	doubleIsNegative := double.Below(p.Constant64(0))
	p.Store("Marked", integer.ReadOnlyIf(floatIsNegative))
	p.Store("ChosenByDouble", doubleIsNegative.Choose(float, p.Param("Scale")))
	p.StoreBits("And", floatIsNegative.And(doubleIsNegative))
	p.StoreBits("Or", floatIsNegative.Or(doubleIsNegative))
	p.StoreBits("Not", floatIsNegative.Not())
	p.StoreBits("Unless", doubleIsNegative.Not().And(floatIsNegative))
	p.StoreBits("IsReadOnly", integer.IsReadOnly())
}

// moveRows moves spans of each size, in rows of two sizes.
func moveRows(p *lang.Program) {
	from, to := p.Load("From"), p.Load("To")
	p.StoreVec3("Offset", p.Offset3("LongRows", from, to, "Position", layout.MaxOffset))
	p.ScatterVec3("ShortRows", to, "Vector", p.GatherVec3("ShortRows", from, "Vector"))
	for _, fields := range [][]string{{"Four[0]", "Four[1]", "Four[2]", "Four[3]"}, {"Tag", "Count"}, {"Last[0]", "Last[1]"}} {
		p.Scatter("LongRows", to, fields, p.Gather("LongRows", from, fields...)...)
	}
}
