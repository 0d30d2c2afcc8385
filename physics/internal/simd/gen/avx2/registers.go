package avx2

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// These general registers are for any kernel. R15 is not used, since dynamic linking takes it.
var (
	scratchRegister = reg.RAX // for use within one step
	frameRegister   = reg.RDI // the aligned start of the frame
	// baseRegisters hold the addresses of the tables, or of a block kernel's arguments.
	baseRegisters = []reg.GPPhysical{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14, reg.RBX}
)

// These are for a batch kernel. A scan uses the first two for its pattern.
var (
	batchRegister = reg.RSI
	leftRegister  = reg.RCX // how many batches remain
	sinkRegister  = reg.RDX // the address of lower.Sink
)

// These are for a kernel that sums over neighbors.
var (
	windowRegister   = reg.RSI
	particleRegister = reg.RCX
	otherRegister    = reg.RDX // the window's first particle; free outside the loop over windows
	presenceRegister = reg.RBX // the address of lower.Pool.Presences
	arrayRegisters   = baseRegisters[:len(baseRegisters)-1]
)

// These are for a block kernel or a scan.
var (
	resultRegister = reg.RDX
	dataRegister   = reg.RBX
)

var vectorRegisters = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

const spareNumber = 15

// spare is for use within one step.
var spare = vectorRegisters[spareNumber].AsX()

func ymm(r regalloc.Register) reg.VecPhysical { return vectorRegisters[r.Number] }

// xmm returns the low half of a register.
func xmm(r regalloc.Register) reg.Register { return ymm(r).AsX() }

// Registers implements [lower.Machine].
func (m *machine) Registers(uniforms int) (setAside, free []int) {
	for number := range spareNumber {
		if number < spareNumber-uniforms {
			free = append(free, number)
		} else {
			setAside = append(setAside, number)
		}
	}
	return setAside, free
}

// Spare implements [lower.Machine].
func (m *machine) Spare() int { return spareNumber }

// operand returns the operand for a register or a place in memory.
func (m *machine) operand(o regalloc.Operand) operand.Op {
	if o.Memory != nil {
		return m.address(*o.Memory)
	}
	return ymm(o.Register)
}

// address returns the operand for a place in memory. It may first write instructions that set
// scratchRegister, though never for the frame, the constants or the batch.
func (m *machine) address(place regalloc.Memory) operand.Mem {
	return m.start(place).Offset(place.Offset)
}

// start returns the operand for the start of the area that a place is in.
func (m *machine) start(place regalloc.Memory) operand.Mem {
	switch place.Area {
	case regalloc.Frame:
		return operand.Mem{Base: frameRegister}
	case lower.Constants:
		return operand.NewDataAddr(operand.NewStaticSymbol(poolName), 0)
	case lower.Batch:
		return operand.Mem{Base: batchRegister}
	case lower.Data:
		return operand.Mem{Base: dataRegister}
	case lower.Argument:
		if m.program.Shape == lang.BlockShape {
			return operand.Mem{Base: baseRegisters[place.Which]}
		}
		return m.firstArgument()
	case lower.OwnEntry:
		return m.ownEntry(place.Which)
	case lower.OtherEntries:
		return operand.Mem{Base: m.array(place.Which), Index: otherRegister, Scale: 4}
	default:
		panic(fmt.Sprint("no address is known for the area ", place.Area))
	}
}

// firstArgument loads the kernel's first pointer into scratchRegister.
func (m *machine) firstArgument() operand.Mem {
	return operand.Mem{Base: m.asm.Load(m.asm.ParamIndex(0), scratchRegister)}
}

// array returns a register with the address of a particle array. One that has no register of its
// own is loaded into scratchRegister.
func (m *machine) array(table int) reg.Register {
	if table < len(arrayRegisters) {
		return arrayRegisters[table]
	}
	m.asm.MOVQ(m.firstArgument().Offset(m.program.Tables()[table].Offset), scratchRegister)
	return scratchRegister
}

func (m *machine) ownEntry(table int) operand.Mem {
	size := m.program.Tables()[table].RowSize()
	if size == 4 || size == 8 {
		return operand.Mem{Base: m.array(table), Index: particleRegister, Scale: uint8(size)}
	}
	m.asm.IMUL3Q(operand.U32(size), particleRegister, otherRegister)
	return operand.Mem{Base: m.array(table), Index: otherRegister, Scale: 1}
}
