package neon

import (
	"fmt"
	"math/bits"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/lower"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// general is a general register. The linker, the system and Go keep R16 to R18, and R27 and up.
type general string

// These are for any kernel.
const (
	argumentRegister general = "R0" // the first argument
	scratchRegister  general = "R4" // for use within one step, as the next two are
	indexRegister    general = "R5"
	sizeRegister     general = "R6"
	poolRegister     general = "R7"
)

// baseRegisters hold the addresses of the tables, or of a block kernel's arguments.
var baseRegisters = []general{"R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15", "R19", "R20", "R21", "R22", "R23"}

// These are for a batch kernel. A scan uses the first two for its pattern.
const (
	batchRegister general = "R1"
	leftRegister  general = "R2" // how many batches remain
	sinkRegister  general = "R3" // the address of lower.Sink
)

// These are for a kernel that sums over neighbors.
const (
	nextWindowRegister general = "R1" // the address of the window after the running one
	particleRegister   general = "R2"
	otherRegister      general = "R3" // the window's first particle
	windowRegister     general = "R24"
	endRegister        general = "R25"
	presenceRegister   general = "R26" // the address of lower.Pool.Presences
)

// These are for a block kernel or a scan.
const (
	resultRegister general = "R3"
	dataRegister   general = "R24"
	passesRegister general = "R25"
)

// quad is the number of one of the 32 NEON registers.
type quad int

const (
	quadSize = 16
	// spare and the register after it are for use within one step.
	spare quad = 30
)

// The halves of a vector.
const (
	low = iota
	high
)

// half returns the register with one half of a vector. A uniform vector has both in its first.
func half(r regalloc.Register, which int) quad {
	if r.Uniform {
		return quad(r.Number)
	}
	return quad(r.Number + which)
}

// Registers implements [lower.Machine]. A uniform vector that is set aside takes a single register.
func (m *machine) Registers(uniforms int) (setAside, free []int) {
	firstAside := max(int(spare)-uniforms, 0)
	for number := firstAside; number < int(spare); number++ {
		setAside = append(setAside, number)
	}
	for number := 0; number+1 < firstAside; number += 2 {
		free = append(free, number)
	}
	return setAside, free
}

// Spare implements [lower.Machine].
func (m *machine) Spare() int { return int(spare) }

// address is an operand in memory.
type address struct {
	base   general
	offset int
}

func (a address) String() string { return fmt.Sprintf("%d(%s)", a.offset, a.base) }

func (a address) plus(offset int) address { return address{a.base, a.offset + offset} }

// reachesPair reports whether one instruction can move two registers at the address.
func (a address) reachesPair() bool { return a.offset%quadSize == 0 && a.offset < 64*quadSize }

// address returns the operand for a place in memory. For an entry of a particle array, it first
// writes instructions that set scratchRegister.
func (m *machine) address(place regalloc.Memory) address {
	return m.start(place).plus(place.Offset)
}

// start returns the operand for the start of the area that a place is in.
func (m *machine) start(place regalloc.Memory) address {
	switch place.Area {
	case regalloc.Frame:
		return address{"RSP", frameStart}
	case lower.Constants:
		return address{base: poolRegister}
	case lower.Batch:
		return address{base: batchRegister}
	case lower.Data:
		return address{base: dataRegister}
	case lower.Argument:
		if m.program.Shape == lang.BlockShape {
			return address{base: baseRegisters[place.Which]}
		}
		return address{base: argumentRegister}
	case lower.OwnEntry:
		return m.row(place.Which, particleRegister)
	case lower.OtherEntries:
		return m.row(place.Which, otherRegister)
	default:
		panic(fmt.Sprint("no address is known for the area ", place.Area))
	}
}

// row sets scratchRegister to the address of a row of a table.
func (m *machine) row(table int, index general) address {
	m.addProduct(baseRegisters[table], index, m.program.Tables()[table].RowSize(), scratchRegister)
	return address{base: scratchRegister}
}

// addProduct sets result to base + index·size.
func (m *machine) addProduct(base, index general, size int, result general) {
	if bits.OnesCount(uint(size)) == 1 {
		m.line("ADD %s<<%d, %s, %s", index, bits.TrailingZeros(uint(size)), base, result)
		return
	}
	m.line("MOVD $%d, %s", size, sizeRegister)
	m.line("MADD %s, %s, %s, %s", index, base, sizeRegister, result)
}

// pointer returns a register that holds an address, for an instruction that takes no offset.
func (m *machine) pointer(a address) general {
	if a.offset == 0 {
		return a.base
	}
	m.line("ADD $%d, %s, %s", a.offset, a.base, scratchRegister)
	return scratchRegister
}
