package regalloc

// Resources is what some steps may use.
type Resources struct {
	Free      []int           // the numbers of the registers to hand out
	Pinned    map[*Vector]int // the vectors that stay in other registers throughout
	FirstSlot int             // the first free slot of the frame
}

// Mover writes the instructions that move a vector between a register and memory.
type Mover interface {
	Load(from Memory, to Register)
	Store(from Register, to Memory)
}

// Plan is some steps with their places, and the moves between them.
type Plan struct {
	Slots int // how many slots the frame needs
	Cost  int // of its moves and its operands in memory

	actions []func(Mover)
}

// A move is an instruction of its own, and an operand in memory only a part of one.
const (
	moveCost    = 4
	operandCost = 1
)

// Emit writes the plan's instructions.
func (p *Plan) Emit(m Mover) {
	for _, action := range p.actions {
		action(m)
	}
}

// Allocate plans some pruned steps. No one weight for the vectors that are in memory already suits
// all code, so it tries a few and keeps the cheapest plan.
func Allocate(steps []Step, resources Resources) *Plan {
	var best *Plan
	for _, weight := range []int{1, 2, 4, 16, len(steps)} {
		plan := newAllocator(steps, resources, weight).run()
		if best == nil || plan.Cost < best.Cost {
			best = plan
		}
	}
	return best
}
