package lower

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// Body is the straight-line code within a kernel's innermost loop, or the whole of a block kernel.
type Body struct {
	machine Machine
	program *lang.Program
	pool    *Pool

	steps []regalloc.Step
	// contents is the vector that each place is known to hold, so that none is loaded twice.
	contents   map[regalloc.Memory]*regalloc.Vector
	invariants []invariant
	totals     []*total
	slots      int // how many slots of the frame are taken before any spill

	pinned map[*regalloc.Vector]int
	plan   *regalloc.Plan
}

// invariant is a uniform vector that the innermost loop does not change.
type invariant struct {
	vector *regalloc.Vector
	source regalloc.Memory // a vector among the constants, or else 32 bits to broadcast
}

// total is a vector that stays in one register while the innermost loop accumulates in it. It is one
// of a particle's sums, or the failures of a scan.
type total struct {
	register regalloc.Register
	to       regalloc.Memory // where a sum goes
}

// NewBody returns a body without steps.
func NewBody(machine Machine, program *lang.Program, pool *Pool) *Body {
	b := &Body{machine: machine, program: program, pool: pool, contents: map[regalloc.Memory]*regalloc.Vector{}}
	if program.Shape == lang.BatchShape {
		b.slots = 1 // the sink
	}
	if program.Shape == lang.ScanShape {
		b.totals = []*total{{}} // the failures
	}
	return b
}

// Lower appends the program's steps for so many neighboring batches, or for 1 if it has none. Each
// operation is done for one batch and then for the next.
func (b *Body) Lower(batches int) {
	lowerings := make([]*lowering, batches)
	for i := range lowerings {
		lowerings[i] = newLowering(b, i)
	}
	for _, v := range b.program.Values {
		for _, l := range lowerings {
			l.vectors[v] = l.lower(v)
		}
	}
	b.steps = regalloc.Prune(b.steps)
}

// Compute appends a step, and returns its result.
func (b *Body) Compute(s regalloc.Step) *regalloc.Vector {
	s.Result = &regalloc.Vector{}
	b.Do(s)
	return s.Result
}

// Do appends a step.
func (b *Body) Do(s regalloc.Step) { b.steps = append(b.steps, s) }

// Spread puts some more steps evenly among those that there are.
func (b *Body) Spread(more []regalloc.Step) {
	count := len(b.steps)
	for i, s := range slices.Backward(more) {
		b.steps = slices.Insert(b.steps, i*count/len(more), s)
	}
}

// Constant returns a read-only vector. Its two halves must be equal.
func (b *Body) Constant(bits Bits) *regalloc.Vector {
	home := b.pool.add(bits)
	if b.contents[home] == nil {
		b.addInvariant(home, home)
	}
	return b.contents[home]
}

// broadcast returns a vector with the 32 bits of a place in every lane.
func (b *Body) broadcast(source regalloc.Memory) *regalloc.Vector {
	if b.program.Shape == lang.BlockShape {
		v := &regalloc.Vector{Uniform: true}
		b.Do(regalloc.Step{Result: v, Emit: func(at regalloc.Places) { b.machine.Broadcast(source, at.Result) }})
		return v
	}
	if b.contents[source] == nil {
		b.addInvariant(source, regalloc.Slot(b.slots))
		b.slots++
	}
	return b.contents[source]
}

func (b *Body) addInvariant(source, home regalloc.Memory) {
	v := &regalloc.Vector{Home: &home, Uniform: true}
	b.contents[source] = v
	b.invariants = append(b.invariants, invariant{v, source})
}

// load returns the vector at a place. It is read when a step first needs it.
func (b *Body) load(from regalloc.Memory) *regalloc.Vector {
	if b.contents[from] == nil {
		b.contents[from] = &regalloc.Vector{Home: &from}
	}
	return b.contents[from]
}

func (b *Body) store(v *regalloc.Vector, to regalloc.Memory) {
	b.contents[to] = v
	b.Do(regalloc.Step{Held: []*regalloc.Vector{v}, Overwrites: &to, Emit: func(at regalloc.Places) {
		b.machine.Store(at.Held[0], to)
	}})
}
