package avx2

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file writes what goes around the body of each shape of kernel.

// plan returns the allocated body for so many batches at a time, or for 1 if the kernel has none.
func (m *machine) plan(batches int) *lower.Body {
	m.body = lower.NewBody(m, m.program, m.pool)
	m.body.Lower(batches)
	if m.program.Shape == lang.BatchShape {
		m.body.Spread(m.prefetches(batches))
	}
	if m.program.PrefetchRows {
		m.body.Spread(m.rowPrefetches(batches))
	}
	m.slots = max(m.slots, m.body.Allocate())
	return m.body
}

// writeFrame makes room for the slots of the bodies that have been planned.
func (m *machine) writeFrame() {
	if m.slots == 0 {
		m.asm.Attributes(attr.NOSPLIT)
		return
	}
	// One more slot leaves room to align the others.
	m.asm.AllocLocal((m.slots + 1) * regalloc.VectorSize)
	m.asm.LEAQ(operand.NewStackAddr(regalloc.VectorSize-1), frameRegister)
	m.asm.ANDQ(operand.I8(-regalloc.VectorSize), frameRegister)
}

// loadTables loads the addresses of as many tables as there are registers. It returns the first argument.
func (m *machine) loadTables(registers []reg.GPPhysical) operand.Mem {
	argument := m.firstArgument()
	for i, table := range m.program.Tables() {
		if i < len(registers) {
			m.asm.MOVQ(argument.Offset(table.Offset), registers[i])
		}
	}
	return argument
}

func (m *machine) writeBatchLoops() {
	asm := m.asm
	if len(m.program.Tables()) > len(baseRegisters) {
		panic(fmt.Sprintf("%s uses more than %d tables", m.program.Name, len(baseRegisters)))
	}
	bodies := map[int]*lower.Body{}
	for count := m.program.Interleave; count > 0; count-- {
		bodies[count] = m.plan(count)
	}
	m.writeFrame()
	batches := m.program.BatchTable()
	asm.LEAQ(m.address(lower.Sink), sinkRegister)
	env := m.loadTables(baseRegisters)
	asm.Load(asm.Param("lo"), batchRegister)
	asm.Load(asm.Param("hi"), leftRegister)
	asm.SUBQ(batchRegister, leftRegister)
	asm.IMUL3Q(operand.U32(batches.RowSize()), batchRegister, batchRegister)
	asm.ADDQ(env.Offset(batches.Offset), batchRegister)

	// One loop takes several batches at a time, and the next takes what is left over.
	for count := m.program.Interleave; count > 0; count-- {
		loop, done := fmt.Sprint("loop", count), fmt.Sprint("done", count)
		asm.CMPQ(leftRegister, operand.U8(count))
		asm.JL(operand.LabelRef(done))
		bodies[count].EmitSetup()
		asm.Label(loop)
		bodies[count].Emit()
		asm.ADDQ(operand.U32(count*batches.RowSize()), batchRegister)
		asm.SUBQ(operand.U8(count), leftRegister)
		asm.CMPQ(leftRegister, operand.U8(count))
		asm.JGE(operand.LabelRef(loop))
		asm.Label(done)
	}
}

const (
	cacheLine = 64
	page      = 4096
	// prefetchDistance is how many batches on a kernel prefetches. It reads a batch out of
	// order, which the processor's own prefetcher follows poorly.
	prefetchDistance = 4
)

// prefetches returns a step for each cache line that a later turn of the loop will need.
func (m *machine) prefetches(batches int) (steps []regalloc.Step) {
	size := m.program.BatchTable().RowSize()
	var lines []int
	for _, v := range m.program.Values {
		if v.Op == lang.Load || v.Op == lang.Store {
			for i := range batches {
				lines = append(lines, ((prefetchDistance+i)*size+v.Fields[0].Offset)/cacheLine)
			}
		}
	}
	slices.Sort(lines)
	for _, line := range slices.Compact(lines) {
		steps = append(steps, regalloc.Step{Emit: func(regalloc.Places) {
			m.asm.PREFETCHT0(operand.Mem{Base: batchRegister, Disp: line * cacheLine})
		}})
	}
	return steps
}

func (m *machine) writeBlock() {
	asm := m.asm
	body := m.plan(1)
	m.writeFrame()
	for i := range m.program.Arguments {
		asm.Load(asm.ParamIndex(i), baseRegisters[i])
	}
	body.Emit()
	if m.program.ResultBytes == 1 {
		asm.Store(resultRegister.As8(), asm.ReturnIndex(0))
	} else if m.program.ResultBytes > 1 {
		asm.Store(resultRegister, asm.ReturnIndex(0))
	}
}

func (m *machine) writeNeighborLoops() {
	const windowSize = 4
	asm := m.asm
	window := operand.Mem{Base: windowRegister}
	body := m.plan(1)
	m.writeFrame()
	m.loadTables(arrayRegisters)
	asm.LEAQ(m.address(m.pool.Presences()), presenceRegister)
	asm.Load(asm.Param("windows").Base(), windowRegister)
	asm.Load(asm.Param("first"), particleRegister)
	body.EmitSetup()
	asm.JMP(operand.LabelRef("next"))

	asm.Label("particle")
	body.EmitParticleStart()
	asm.Label("loop1")
	asm.MOVL(window, otherRegister.As32())
	asm.SHRL(operand.U8(simd.WindowShift), otherRegister.As32())
	body.Emit()
	asm.ADDQ(operand.U8(windowSize), windowRegister)
	asm.TESTB(operand.U8(simd.LastWindow), window.Offset(-windowSize))
	asm.JZ(operand.LabelRef("loop1"))
	body.EmitParticleEnd()
	asm.INCQ(particleRegister)

	asm.Label("next")
	asm.CMPQ(particleRegister, asm.Load(asm.Param("end"), scratchRegister))
	asm.JL(operand.LabelRef("particle"))
}

func (m *machine) writeScanLoops() {
	asm := m.asm
	body := m.plan(1)
	m.writeFrame()
	asm.Load(asm.Param("data").Base(), dataRegister)
	asm.XORL(resultRegister.As32(), resultRegister.As32())
	m.Clear(body.Failures())
	body.EmitSetup()

	asm.Label("pass")
	asm.CMPQ(resultRegister, asm.Load(asm.Param("passes"), scratchRegister))
	asm.JGE(operand.LabelRef("done"))
	asm.Load(asm.Param("pattern").Base(), batchRegister)
	asm.Load(asm.Param("pattern").Len(), leftRegister)
	asm.Label("loop1")
	asm.PREFETCHT0(operand.Mem{Base: dataRegister, Disp: page})
	body.Emit()
	asm.ADDQ(operand.U8(regalloc.VectorSize), dataRegister)
	asm.ADDQ(operand.U32(m.program.Entry.Size()), batchRegister)
	asm.DECQ(leftRegister)
	asm.JNZ(operand.LabelRef("loop1"))
	asm.VPTEST(ymm(body.Failures()), ymm(body.Failures()))
	asm.JNZ(operand.LabelRef("done"))
	asm.INCQ(resultRegister)
	asm.JMP(operand.LabelRef("pass"))

	asm.Label("done")
	asm.Store(resultRegister, asm.ReturnIndex(0))
}
