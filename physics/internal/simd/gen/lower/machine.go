// Package lower is what the vector back ends share. It turns a program's operations into steps on
// vectors of eight lanes, keeps a loop's invariants in registers, and has the rest allocated. A back
// end is a [Machine]: it supplies the instructions, and writes the loops around them.
package lower

import (
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// These are the areas of memory besides the frame.
const (
	Constants    = regalloc.Frame + 1 + iota // the file's [Pool]
	Batch                                    // the running batch, or the running entry of a scan's pattern
	Argument                                 // what the kernel's argument number Which points to
	OwnEntry                                 // the particle's entry of the table number Which
	OtherEntries                             // the window's entries of the table number Which
	Data                                     // the running words of a scan
)

// Sink is the slot of a batch kernel's frame that takes the writes to read-only rows.
var Sink = regalloc.Slot(0)

// Machine is an instruction set.
type Machine interface {
	Instructions
	Operations
	// Registers sets aside registers for so many uniform vectors. It returns their numbers, and those
	// of the registers that are left for any vector.
	Registers(uniforms int) (setAside, free []int)
	// Spare returns a register that is in neither list, and is for use within one step.
	Spare() int
}

// Instructions are the methods of a [Machine] that write instructions at once.
type Instructions interface {
	regalloc.Mover
	// Broadcast copies 32 bits to every lane of a uniform vector.
	Broadcast(from regalloc.Memory, to regalloc.Register)
	// Clear sets every lane to 0.
	Clear(r regalloc.Register)
	// Accumulate sets total to total ∘ term, where ∘ is Plus on float32, or else Or.
	Accumulate(op lang.Op, term, total regalloc.Register)
	// Fold combines the lanes of a vector as a Sum, a StoreLeast or a StoreGreatest does, and stores the
	// result. It may overwrite scratch, which may be the vector's own register.
	Fold(op lang.Op, from, scratch regalloc.Register, to regalloc.Memory)
}

// Operations are the methods of a [Machine] that append steps to the [Body] that is being lowered.
// A float64 takes two vectors of four lanes. A condition takes one, in a form of the machine's choice
// in which the sign bit of each lane is set where it holds.
type Operations interface {
	// Apply does an operation lane by lane. A condition for a float64 has lanes of 64 bits.
	// For a requirement, the result is other than 0 in just the lanes that fail it.
	Apply(op lang.Op, operand lang.Type, args ...*regalloc.Vector) *regalloc.Vector
	// Unless returns the condition that a holds and b does not.
	Unless(a, b *regalloc.Vector) *regalloc.Vector
	// Widen turns a float32 or a condition into two vectors with lanes of 64 bits.
	Widen(t lang.Type, v *regalloc.Vector) []*regalloc.Vector
	// Narrow is the reverse of Widen.
	Narrow(t lang.Type, front, back *regalloc.Vector) *regalloc.Vector
	// Shuffle picks lanes of a and then of b, within each half.
	Shuffle(pattern Pattern, a, b *regalloc.Vector) *regalloc.Vector
	// LoadRows reads the spans of two lanes into the halves of a vector.
	LoadRows(span Span, low, high int) *regalloc.Vector
	// StoreRows writes the first 8 or 16 bytes of each half of a vector to the span of a lane, or to
	// the [Sink] if that lane's row is read-only.
	StoreRows(span Span, low, high int, v *regalloc.Vector, size int)
	// Presence returns the row of [Pool.Presences] for the running window.
	Presence() *regalloc.Vector
	// StoreBits writes a condition as one byte.
	StoreBits(condition *regalloc.Vector, to regalloc.Memory)
	// ReturnBits makes a condition a byte of the result. The bytes come in order, from 0.
	ReturnBits(condition *regalloc.Vector, index int)
}

// Pattern is which two of four lanes a shuffle takes from each of its inputs.
type Pattern int

// These take the lanes 0 and 1, 2 and 3, 0 and 2, and 1 and 3.
const (
	FirstPairs Pattern = iota
	LastPairs
	Evens
	Odds
)

// Span is the same lang.SpanSize bytes of each lane's row.
type Span struct {
	Table   lang.Table
	Indices *regalloc.Vector
	Offset  int
}
