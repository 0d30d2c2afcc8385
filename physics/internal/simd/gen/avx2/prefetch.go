package avx2

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// rowPrefetchDistance is how many batches on a kernel prefetches rows. It is below prefetchDistance, so
// that the indices have arrived.
const rowPrefetchDistance = 2

// rowPart is the bytes of a table's rows from first to last.
type rowPart struct {
	table       lang.Table
	first, last int
}

// ownRowParts returns what a kernel reads and writes of the rows that its batches' own indices name. It also
// returns where those indices are in a batch.
func (m *machine) ownRowParts() (parts []rowPart, indices int) {
	for _, table := range m.program.Tables() {
		part := rowPart{table: table, first: table.RowSize()}
		for _, v := range m.program.Values {
			if v.Op != lang.Gather && v.Op != lang.Scatter || v.Table != table {
				continue
			}
			if row := v.Args[0]; row.Op == lang.Load && row.Fields[0].Path == m.program.Indices {
				indices = row.Fields[0].Offset
				part.first = min(part.first, v.Fields[0].Offset)
				part.last = max(part.last, min(v.Fields[0].Offset+lang.SpanSize, table.RowSize())-1)
			}
		}
		if part.first < part.last {
			parts = append(parts, part)
		}
	}
	return parts, indices
}

// rowPrefetches returns a step for each lane, which prefetches the rows of that lane in a later batch.
func (m *machine) rowPrefetches(batches int) (steps []regalloc.Step) {
	parts, indices := m.ownRowParts()
	for batch := range batches {
		ahead := rowPrefetchDistance + batch
		for lane := range simd.Width {
			index := operand.Mem{Base: batchRegister, Disp: ahead*m.program.BatchTable().RowSize() + indices + 4*lane}
			steps = append(steps, regalloc.Step{Emit: func(regalloc.Places) { m.prefetchRows(parts, index, ahead) }})
		}
	}
	return steps
}

// prefetchRows prefetches the rows of an index in a batch that is some way ahead. The index is really read,
// so nothing is done if that batch is past the kernel's range.
func (m *machine) prefetchRows(parts []rowPart, index operand.Mem, ahead int) {
	m.labels++
	skip := fmt.Sprint("prefetched", m.labels)
	m.asm.CMPQ(leftRegister, operand.U8(ahead))
	m.asm.JLE(operand.LabelRef(skip))
	for _, part := range parts {
		row := m.source(lower.Span{Table: part.table}, index)
		// A row may begin anywhere in a cache line.
		for offset := part.first; offset < part.last; offset += cacheLine {
			m.asm.PREFETCHT0(row.Offset(offset))
		}
		m.asm.PREFETCHT0(row.Offset(part.last))
	}
	m.asm.Label(skip)
}
