package neon

import (
	"fmt"
	"math/bits"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file writes what goes around the body of each shape of kernel.

// loadTables loads the first argument, and the addresses of its tables.
func (m *machine) loadTables() {
	tables := m.program.Tables()
	if len(tables) > len(baseRegisters) {
		panic(fmt.Sprintf("%s uses more than %d tables", m.program.Name, len(baseRegisters)))
	}
	m.loadParameter(m.program.Arguments[0].Name, argumentRegister)
	for i, table := range tables {
		m.line("MOVD %v, %s", address{argumentRegister, table.Offset}, baseRegisters[i])
	}
}

func (m *machine) writeBatchLoop() {
	batches := m.program.BatchTable()
	m.loadTables()
	m.loadParameter("lo", indexRegister)
	m.loadParameter("hi", leftRegister)
	m.line("SUBS %s, %s", indexRegister, leftRegister)
	m.line("BLE done")
	m.line("MOVD %v, %s", address{argumentRegister, batches.Offset}, batchRegister)
	m.addProduct(batchRegister, indexRegister, batches.RowSize(), batchRegister)
	m.line("MOVD $%v, %s", m.address(lower.Sink), sinkRegister)
	m.body.EmitSetup()

	m.label("loop1")
	m.body.Emit()
	m.line("ADD $%d, %s", batches.RowSize(), batchRegister)
	m.line("SUBS $1, %s", leftRegister)
	m.line("BNE loop1")
	m.label("done")
}

func (m *machine) writeBlock() {
	for i, argument := range m.program.Arguments {
		m.loadParameter(argument.Name, baseRegisters[i])
	}
	m.body.Emit()
	if m.program.ResultBytes == 1 {
		m.line("MOVB %s, ret+%d(FP)", resultRegister, m.resultOffset())
	} else if m.program.ResultBytes > 1 {
		m.line("MOVD %s, ret+%d(FP)", resultRegister, m.resultOffset())
	}
}

func (m *machine) writeNeighborLoops() {
	const windowSize = 4
	m.loadTables()
	m.line("MOVD $%s+%d(SB), %s", poolName, m.pool.Presences().Offset, presenceRegister)
	m.loadParameter("windows_base", nextWindowRegister)
	m.loadParameter("first", particleRegister)
	m.loadParameter("end", endRegister)
	m.body.EmitSetup()
	m.line("B next")

	m.label("particle")
	m.body.EmitParticleStart()
	m.label("loop1")
	m.line("MOVWU.P %d(%s), %s", windowSize, nextWindowRegister, windowRegister)
	m.line("LSR $%d, %s, %s", simd.WindowShift, windowRegister, otherRegister)
	m.body.Emit()
	m.line("TBZ $%d, %s, loop1", bits.TrailingZeros(uint(simd.LastWindow)), windowRegister)
	m.body.EmitParticleEnd()
	m.line("ADD $1, %s", particleRegister)

	m.label("next")
	m.line("CMP %s, %s", endRegister, particleRegister)
	m.line("BLT particle")
}

func (m *machine) writeScanLoops() {
	failures := m.body.Failures()
	m.loadParameter("data_base", dataRegister)
	m.loadParameter("passes", passesRegister)
	m.line("MOVD ZR, %s", resultRegister)
	m.Clear(failures)
	m.body.EmitSetup()

	m.label("pass")
	m.line("CMP %s, %s", passesRegister, resultRegister)
	m.line("BGE done")
	m.loadParameter("pattern_base", batchRegister)
	m.loadParameter("pattern_len", leftRegister)
	m.label("loop1")
	m.body.Emit()
	m.line("ADD $%d, %s", regalloc.VectorSize, dataRegister)
	m.line("ADD $%d, %s", m.program.Entry.Size(), batchRegister)
	m.line("SUBS $1, %s", leftRegister)
	m.line("BNE loop1")
	m.encode(orr, spare, half(failures, low), half(failures, high))
	m.encode(umaxv, spare, spare)
	m.line("VMOV V%d.S[0], %s", spare, scratchRegister)
	m.line("CBNZ %s, done", scratchRegister)
	m.line("ADD $1, %s", resultRegister)
	m.line("B pass")

	m.label("done")
	m.line("MOVD %s, ret+%d(FP)", resultRegister, m.resultOffset())
}
