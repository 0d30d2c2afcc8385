package lower

import (
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// Rows are moved 16 bytes at a time and transposed, which is quicker than moving single numbers.
// Vector j holds lane j's row in its low half, and lane j+4's in its high half.

// halfWidth is how many lanes of 32 bits half a vector has.
const halfWidth = 4

// transpose exchanges rows and columns within each half of four vectors.
func (l *lowering) transpose(v vectors) vectors {
	shuffle := l.machine.Shuffle
	first01, last01 := shuffle(FirstPairs, v[0], v[1]), shuffle(LastPairs, v[0], v[1])
	first23, last23 := shuffle(FirstPairs, v[2], v[3]), shuffle(LastPairs, v[2], v[3])
	return vectors{
		shuffle(Evens, first01, first23), shuffle(Odds, first01, first23),
		shuffle(Evens, last01, last23), shuffle(Odds, last01, last23),
	}
}

func (l *lowering) gather(v *lang.Value) vectors {
	first := v.Fields[0].Offset
	// The span starts before the first field if it would otherwise pass the end of the row.
	span := Span{v.Table, l.arg(v, 0), min(first, v.Table.RowSize()-lang.SpanSize)}
	rows := make(vectors, halfWidth)
	for j := range rows {
		rows[j] = l.machine.LoadRows(span, j, j+halfWidth)
	}
	return l.transpose(rows)[(first-span.Offset)/4:]
}

func (l *lowering) scatter(v *lang.Value) {
	span := Span{v.Table, l.arg(v, 0), v.Fields[0].Offset}
	size := lang.SpanSize
	if len(v.Fields) == 2 {
		size /= 2
	}
	columns := make(vectors, halfWidth)
	for i := range columns {
		columns[i] = l.arg(v, 1+min(i, len(v.Fields)-1))
	}
	for j, rows := range l.transpose(columns) {
		l.machine.StoreRows(span, j, j+halfWidth, rows, size)
	}
}

// offset works on both coordinates of two lanes in each vector, and sorts them by axis only when
// they are narrow.
func (l *lowering) offset(v *lang.Value) vectors {
	m := l.machine
	withConstant := func(op lang.Op, a *regalloc.Vector, x float64) *regalloc.Vector {
		return m.Apply(op, lang.Float64, a, l.constant(lang.Float64, x)[0])
	}
	halved := func(row, pair int) *regalloc.Vector {
		span := Span{v.Table, l.arg(v, row), v.Fields[0].Offset}
		return withConstant(lang.Times, m.LoadRows(span, 2*pair, 2*pair+1), 0.5)
	}
	pairs := make(vectors, halfWidth)
	for pair := range pairs {
		pairs[pair] = halved(1, pair)
	}
	for pair, to := range pairs {
		half := m.Apply(lang.Minus, lang.Float64, to, halved(0, pair))
		half = withConstant(lang.AtMost, half, v.Number/2)
		half = withConstant(lang.AtLeast, half, -v.Number/2)
		pairs[pair] = m.Apply(lang.Plus, lang.Float64, half, half)
	}
	front := m.Narrow(lang.Float32, pairs[0], pairs[2])
	back := m.Narrow(lang.Float32, pairs[1], pairs[3])
	return vectors{m.Shuffle(Evens, front, back), m.Shuffle(Odds, front, back)}
}
