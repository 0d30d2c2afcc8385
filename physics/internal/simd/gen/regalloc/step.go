// Package regalloc gives vector registers to straight-line code, for any instruction set. It
// decides where each vector is at each step, and writes no instruction itself.
package regalloc

import "slices"

// VectorSize is the size of a vector in bytes. An instruction set may hold one in several registers.
const VectorSize = 32

// Vector is eight lanes of 32 bits, or four of 64, that are written once.
type Vector struct {
	Home    *Memory // where it is from the start; nil if a step makes it
	Uniform bool    // its two halves are equal, so that one of them is enough
}

// Register is the register that holds a vector.
type Register struct {
	Number  int
	Uniform bool // as the vector is
}

// Memory is a place in memory.
type Memory struct {
	Area   Area
	Which  int // tells apart the areas of one kind
	Offset int
}

// Area is a kind of memory that a back end knows how to address.
type Area int

// Frame is the function's stack frame, the only area that this package knows.
const Frame Area = 0

// Slot returns the place of a vector in the frame.
func Slot(i int) Memory { return Memory{Area: Frame, Offset: i * VectorSize} }

// Step is an instruction, or a few that act as one.
type Step struct {
	Result *Vector
	Held   []*Vector // inputs that must be in registers
	Either *Vector   // an input that may be in a register or in memory
	Stored []*Vector // inputs that must be in memory

	Commutes   bool    // Held[0] and Either may change places
	Distinct   bool    // the result must not take the register of an input, as it otherwise may
	Scratch    bool    // the result is only a register to work in, so the step is kept though none reads it
	Overwrites *Memory // where the step writes Held[0]

	Emit func(at Places) // writes the instructions
}

// Places is where a step's vectors are.
type Places struct {
	Result Register
	Held   []Register
	Either Operand
	Stored []Memory
}

// Operand is a place in memory or, if that is nil, a register.
type Operand struct {
	Memory   *Memory
	Register Register
}

// Inputs returns the vectors that a step reads, each as often as it reads it.
func (s Step) Inputs() []*Vector {
	inputs := slices.Concat(s.Held, s.Stored)
	if s.Either != nil {
		inputs = append(inputs, s.Either)
	}
	return inputs
}

// Prune returns the steps without those whose results are never read.
func Prune(steps []Step) (needed []Step) {
	isRead := map[*Vector]bool{}
	for _, s := range slices.Backward(steps) {
		if s.Result == nil || s.Scratch || isRead[s.Result] {
			needed = append(needed, s)
			for _, v := range s.Inputs() {
				isRead[v] = true
			}
		}
	}
	slices.Reverse(needed)
	return needed
}
