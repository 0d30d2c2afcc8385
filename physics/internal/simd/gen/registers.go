package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vector is 256 bits that are written once, and live in a register, in memory or
// in both.
type vector struct {
	register reg.VecPhysical
	home     *operand.Mem // nil while it is in a register alone
	reads    []int        // the steps that have yet to read it
}

// operand returns the vector's register, or else its memory.
func (v *vector) operand() operand.Op {
	if v.register != nil {
		return v.register
	}
	return *v.home
}

// step is an instruction, or a few that act as one.
type step struct {
	result *vector
	held   []*vector // inputs that must be in registers
	either *vector   // an input that may be in a register or in memory
	stored []*vector // inputs that must be in memory
	// commutes says that held[0] and either may change places.
	commutes bool
	// overwrites is memory that the step writes held[0] to.
	overwrites *operand.Mem
	// emit writes the instructions. The result may share a register with an input.
	// A step without it only says that its result is at home from here on.
	emit func(at places)
}

// places is where a step's vectors are.
type places struct {
	result reg.VecPhysical
	held   []reg.VecPhysical
	either operand.Op
	stored []operand.Mem
}

func (s *step) inputs() []*vector {
	inputs := slices.Concat(s.held, s.stored)
	if s.either != nil {
		inputs = append(inputs, s.either)
	}
	return inputs
}

var ymm = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14,
}

// spare is for use inside one step.
var spare = reg.Y15

// allocator gives registers to straight-line code. avo's own cannot spill. When
// none is free, it takes the register whose next read is farthest away
// (Belady's rule).
type allocator struct {
	stack  *stack
	owners [15]*vector // by register
	live   []*vector   // all that have been made so far
}

// stack hands out aligned 32-byte slots of the frame.
type stack struct{ slots int }

func (s *stack) slot() *operand.Mem {
	s.slots++
	return &operand.Mem{Base: frameRegister, Disp: 32 * (s.slots - 1)}
}

// emitSteps writes the steps whose results are needed.
func emitSteps(steps []*step, frame *stack) {
	var needed []*step
	a := allocator{stack: frame}
	for i, s := range slices.Backward(steps) {
		if s.result != nil && s.result.reads == nil {
			continue
		}
		needed = append(needed, s)
		for _, v := range s.inputs() {
			v.reads = slices.Insert(v.reads, 0, i)
		}
	}
	for _, s := range slices.Backward(needed) {
		a.emit(s)
	}
}

// emit puts a step's inputs where it wants them, finds a register for its result, and writes it.
func (a *allocator) emit(s *step) {
	if s.result != nil {
		a.live = append(a.live, s.result)
	}
	if s.emit == nil {
		return
	}
	if s.commutes && s.held[0].register == nil {
		s.held[0], s.either = s.either, s.held[0]
	}
	var at places
	for _, v := range s.stored {
		a.spill(v)
		at.stored = append(at.stored, *v.home)
	}
	for _, v := range s.held {
		a.fetch(v, s)
		at.held = append(at.held, v.register)
	}
	if s.overwrites != nil {
		a.rescue(*s.overwrites, s)
	}
	if s.either != nil {
		at.either = s.either.operand()
	}
	for _, v := range s.inputs() {
		v.reads = v.reads[1:]
		if len(v.reads) == 0 {
			a.release(v)
		}
	}
	if s.result != nil {
		a.claim(s.result, s)
		at.result = s.result.register
	}
	s.emit(at)
	if s.overwrites != nil && s.held[0].home == nil {
		s.held[0].home = s.overwrites
	}
}

// rescue moves into registers what is still needed of memory that is about to be
// overwritten.
func (a *allocator) rescue(memory operand.Mem, s *step) {
	for _, v := range a.live {
		if v.home != nil && *v.home == memory && len(v.reads) > 0 {
			a.fetch(v, s)
			v.home = nil
		}
	}
}

// fetch makes sure that v is in a register.
func (a *allocator) fetch(v *vector, s *step) {
	if v.register == nil {
		a.claim(v, s)
		asm.VMOVUPS(*v.home, v.register)
	}
}

// spill makes sure that v is in memory.
func (a *allocator) spill(v *vector) {
	if v.home == nil {
		v.home = a.stack.slot()
		asm.VMOVUPS(v.register, *v.home)
	}
}

// release frees the register of v, if it has one.
func (a *allocator) release(v *vector) {
	if i := slices.Index(a.owners[:], v); i >= 0 {
		a.owners[i] = nil
		v.register = nil
	}
}

// claim gives v a register that holds none of the inputs that s still needs.
func (a *allocator) claim(v *vector, s *step) {
	i := slices.Index(a.owners[:], nil)
	if i < 0 {
		for j, owner := range a.owners {
			if !slices.Contains(s.inputs(), owner) && (i < 0 || owner.reads[0] > a.owners[i].reads[0]) {
				i = j
			}
		}
		a.spill(a.owners[i])
		a.release(a.owners[i])
	}
	a.owners[i] = v
	v.register = ymm[i]
}
