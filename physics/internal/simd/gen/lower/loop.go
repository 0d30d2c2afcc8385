package lower

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// This file allocates a body's registers, and writes it and what goes before and after its loop.

// minFree is how many registers are always left to the allocator. One step can need four.
const minFree = 5

// Allocate plans the body, and returns how many slots its frame needs. It keeps the invariants that
// are read most in registers of their own, as many as gives the cheapest plan.
func (b *Body) Allocate() (slots int) {
	b.rankInvariants()
	most := len(b.invariants)
	if b.program.Shape == lang.BlockShape {
		most = 0 // it has no loop
	}
	for count := range most + 1 {
		setAside, free := b.machine.Registers(count)
		if len(free) < len(b.totals)+minFree {
			break
		}
		resources := regalloc.Resources{Free: free[len(b.totals):], Pinned: map[*regalloc.Vector]int{}, FirstSlot: b.slots}
		for i, number := range setAside {
			resources.Pinned[b.invariants[i].vector] = number
		}
		plan := regalloc.Allocate(b.steps, resources)
		if b.plan == nil || plan.Cost < b.plan.Cost {
			b.plan = plan
			b.pinned = resources.Pinned
			for i, s := range b.totals {
				s.register.Number = free[i]
			}
		}
	}
	if b.plan == nil {
		panic(b.program.Name + " has more sums than fit in registers")
	}
	return b.plan.Slots
}

// rankInvariants sorts the invariants by how often they are read, and drops those that never are.
func (b *Body) rankInvariants() {
	reads := map[*regalloc.Vector]int{}
	for _, s := range b.steps {
		for _, v := range s.Inputs() {
			reads[v]++
		}
	}
	b.invariants = slices.DeleteFunc(b.invariants, func(i invariant) bool { return reads[i.vector] == 0 })
	slices.SortStableFunc(b.invariants, func(i, j invariant) int { return cmp.Compare(reads[j.vector], reads[i.vector]) })
}

// EmitSetup writes what goes before a kernel's loops: it puts the constants and parameters in place.
func (b *Body) EmitSetup() {
	for _, i := range b.invariants {
		if i.source.Area != OwnEntry {
			b.emitInvariant(i)
		}
	}
}

// HasConstants reports whether the allocated body reads any vector that [Body.Constant] returned.
func (b *Body) HasConstants() bool {
	return slices.ContainsFunc(b.invariants, func(i invariant) bool { return i.source.Area == Constants })
}

// Failures returns the register in which a scan's body sets some bit when a requirement fails.
// The back end clears it and tests it.
func (b *Body) Failures() regalloc.Register { return b.totals[0].register }

// EmitParticleStart writes what goes before the loop over a particle's windows.
func (b *Body) EmitParticleStart() {
	for _, i := range b.invariants {
		if i.source.Area == OwnEntry {
			b.emitInvariant(i)
		}
	}
	for _, s := range b.totals {
		b.machine.Clear(s.register)
	}
}

// Emit writes the body itself.
func (b *Body) Emit() { b.plan.Emit(b.machine) }

// EmitParticleEnd writes what goes after the loop over a particle's windows.
func (b *Body) EmitParticleEnd() {
	for _, s := range b.totals {
		b.machine.Fold(lang.Sum, s.register, s.register, s.to)
	}
}

// emitInvariant puts an invariant in its register if it has one, and otherwise at its home.
func (b *Body) emitInvariant(i invariant) {
	number, isPinned := b.pinned[i.vector]
	isConstant := i.source.Area == Constants
	register := regalloc.Register{Number: number, Uniform: true}
	switch {
	case isPinned && isConstant:
		b.machine.Load(i.source, register)
	case isPinned:
		b.machine.Broadcast(i.source, register)
	case !isConstant:
		register.Number = b.machine.Spare()
		b.machine.Broadcast(i.source, register)
		b.machine.Store(register, *i.vector.Home)
	}
}
