package regalloc

import "slices"

// allocator makes one plan. When no register is free, it takes the one whose next read is farthest
// away (Belady's rule).
type allocator struct {
	Resources
	steps []Step
	// homeWeight multiplies that distance for a vector that is in memory too, since taking its
	// register costs no store.
	homeWeight int

	now    int // the index of the step that is being planned
	states map[*Vector]*state
	all    []*state // in a fixed order, which the map lacks
	owners []*state // by index in Free
	slots  []*state // by slot, from FirstSlot on
	plan   Plan
}

// state is where a vector is at the present step.
type state struct {
	uniform  bool
	register *Register // nil while it is in none
	home     *Memory   // nil while it is not in memory
	reads    []int     // the steps that have yet to read it
}

func newAllocator(steps []Step, resources Resources, homeWeight int) *allocator {
	a := &allocator{
		Resources:  resources,
		steps:      steps,
		homeWeight: homeWeight,
		states:     map[*Vector]*state{},
		owners:     make([]*state, len(resources.Free)),
	}
	for i, s := range steps {
		for _, v := range s.Inputs() {
			input := a.stateOf(v)
			input.reads = append(input.reads, i)
		}
	}
	return a
}

func (a *allocator) stateOf(v *Vector) *state {
	if a.states[v] == nil {
		s := &state{uniform: v.Uniform, home: v.Home}
		if number, ok := a.Pinned[v]; ok {
			s.register = &Register{number, v.Uniform}
		}
		a.states[v] = s
		a.all = append(a.all, s)
	}
	return a.states[v]
}

func (a *allocator) run() *Plan {
	for i, s := range a.steps {
		a.now = i
		a.place(s)
	}
	a.plan.Slots = a.FirstSlot + len(a.slots)
	return &a.plan
}

// place puts a step's inputs where it wants them, and finds a register for its result.
func (a *allocator) place(s Step) {
	if s.Commutes && a.stateOf(s.Held[0]).register == nil {
		s.Held, s.Either = []*Vector{s.Either}, s.Held[0]
	}
	at := a.placeInputs(s)
	if s.Overwrites != nil {
		a.rescue(*s.Overwrites)
	}
	if s.Result != nil && s.Distinct {
		a.claim(a.stateOf(s.Result), nil)
	}
	freed := a.finishReads(s)
	if s.Result != nil {
		result := a.stateOf(s.Result)
		if !s.Distinct {
			a.claim(result, freed)
		}
		at.Result = *result.register
		if len(result.reads) == 0 {
			a.release(result)
		}
	}
	a.plan.actions = append(a.plan.actions, func(Mover) { s.Emit(at) })
	if s.Overwrites != nil && a.stateOf(s.Held[0]).home == nil {
		a.stateOf(s.Held[0]).home = s.Overwrites
	}
}

func (a *allocator) placeInputs(s Step) (at Places) {
	for _, v := range s.Stored {
		input := a.stateOf(v)
		a.spill(input)
		at.Stored = append(at.Stored, *input.home)
	}
	for _, v := range s.Held {
		input := a.stateOf(v)
		a.fetch(input)
		at.Held = append(at.Held, *input.register)
	}
	if s.Either == nil {
		return at
	}
	if input := a.stateOf(s.Either); input.register != nil {
		at.Either.Register = *input.register
	} else {
		at.Either.Memory = input.home
		a.plan.Cost += operandCost
	}
	return at
}

// finishReads frees the registers of the inputs that a step is the last to read, and returns their
// indices in Free.
func (a *allocator) finishReads(s Step) (freed []int) {
	for _, v := range s.Inputs() {
		input := a.stateOf(v)
		input.reads = input.reads[1:]
		if i := slices.Index(a.owners, input); i >= 0 && len(input.reads) == 0 {
			a.release(input)
			freed = append(freed, i)
		}
	}
	return freed
}

// rescue moves into registers what later steps need of memory that is about to be overwritten.
func (a *allocator) rescue(memory Memory) {
	for _, v := range a.all {
		if v.home != nil && *v.home == memory && len(v.reads) > 0 {
			a.fetch(v)
			v.home = nil
		}
	}
}

// fetch makes sure that v is in a register.
func (a *allocator) fetch(v *state) {
	if v.register == nil {
		a.claim(v, nil)
		from, to := *v.home, *v.register
		a.move(func(m Mover) { m.Load(from, to) })
	}
}

// spill makes sure that v is in memory. A slot is used again once its vector has no reads left.
func (a *allocator) spill(v *state) {
	if v.home != nil {
		return
	}
	i := slices.IndexFunc(a.slots, func(owner *state) bool { return !a.isNeeded(owner) })
	if i < 0 {
		i = len(a.slots)
		a.slots = append(a.slots, nil)
	}
	a.slots[i] = v
	from, to := *v.register, Slot(a.FirstSlot+i)
	v.home = &to
	a.move(func(m Mover) { m.Store(from, to) })
}

// isNeeded reports whether the present step or a later one reads v.
func (a *allocator) isNeeded(v *state) bool { return len(v.reads) > 0 || a.isInput(v) }

func (a *allocator) isInput(v *state) bool {
	return slices.ContainsFunc(a.steps[a.now].Inputs(), func(input *Vector) bool { return a.states[input] == v })
}

func (a *allocator) move(action func(Mover)) {
	a.plan.actions = append(a.plan.actions, action)
	a.plan.Cost += moveCost
}

// release frees the register of v.
func (a *allocator) release(v *state) {
	a.owners[slices.Index(a.owners, v)] = nil
	v.register = nil
}

// claim gives v a register. It prefers one that an input has just freed, since an instruction that
// overwrites an input then needs no copy of it.
func (a *allocator) claim(v *state, freed []int) {
	i := slices.Index(a.owners, nil)
	if len(freed) > 0 {
		i = freed[0]
	} else if i < 0 {
		i = a.victim()
		a.spill(a.owners[i])
		a.release(a.owners[i])
	}
	a.owners[i] = v
	v.register = &Register{a.Free[i], v.uniform}
}

// victim returns the index in Free of the register to take. It holds no input of the present step.
func (a *allocator) victim() int {
	victim := -1
	farthest := 0
	for i, owner := range a.owners {
		distance := owner.reads[0] - a.now
		if owner.home != nil {
			distance *= a.homeWeight
		}
		if distance > farthest && !a.isInput(owner) {
			victim = i
			farthest = distance
		}
	}
	return victim
}
