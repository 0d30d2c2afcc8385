package solver

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ActiveSet is what a step has to solve.
type ActiveSet struct {
	Bodies, Contacts, Joints *bitset.Set
	ContactColors            []uint8 // by contact
	Passes                   OptionalPasses
	// Changed says which sets differ from the last step's.
	Changed Changes
	// Fluid, unless it is nil, runs once in each substep and may change the bodies'
	// motions. It ties all islands together.
	Fluid func()
}

// OptionalPasses says which of the passes that most worlds do without are needed.
type OptionalPasses struct{ Restitution, Rolling, AxisLocks bool }

// Changes has a flag for each set of a [ActiveSet].
type Changes struct{ Bodies, Contacts, Joints bool }

// plan is the load sorted by group, then by color, and then by slot. It is kept
// until the load changes.
type plan struct {
	env                        *lanes.Env
	groups                     []group
	contacts, pointConstraints []lanes.Indices
	scalarJoints               []int32 // joints for package joint
	grouping                   grouping
}

// group is bodies and constraints that have nothing to do with any others.
type group struct {
	bodies               struct{ first, count int } // its first batch, and how many bodies
	contacts, pins, rows stretch
}

// stretch is a group's part of a list. Color 0 is the constraints that got none.
type stretch struct {
	first int                   // entry of the list
	start [limit.Colors + 2]int // of each color's entries from there, and then their end
	count [limit.Colors + 1]int // of constraints
}

func (s *stretch) total() int { return s.start[limit.Colors+1] }

// lay turns the counts into places in a list that has several constraints an entry,
// and returns the list's new length. It zeroes the counts, for [stretch.next].
func (s *stretch) lay(length, perEntry int) int {
	s.first = length
	for color, count := range s.count {
		s.start[color+1] = s.start[color] + (count+perEntry-1)/perEntry
	}
	clear(s.count[:])
	return length + s.total()
}

// next counts a constraint, and returns how many of its color came before it.
func (s *stretch) next(color uint8) uint {
	s.count[color]++
	return uint(s.count[color] - 1)
}

func (s *stretch) put(list []lanes.Indices, color uint8, row int32) {
	n := s.next(color)
	list[s.first+s.start[color]+int(n/lanes.Width)][n%lanes.Width] = row
}

// pad fills the spare lanes of each color's last batch.
func (s *stretch) pad(list []lanes.Indices) {
	for color, count := range s.count {
		if used := count % lanes.Width; used != 0 {
			list[s.first+s.start[color+1]-1].Pad(used)
		}
	}
}

func batches(n int) int { return (n + lanes.Width - 1) / lanes.Width }

func newPlan(env *lanes.Env, c state.Capacity) plan {
	bodies, contacts, joints := int(c.Bodies), int(c.Contacts), int(c.Joints)
	groups := mostGroups(bodies + contacts + joints)
	env.BodyBatches = make([]lanes.BodyBatch, 0, batches(bodies)+groups)
	return plan{
		env:              env,
		groups:           make([]group, 1, groups),
		contacts:         make([]lanes.Indices, 0, batches(contacts)+groups*(limit.Colors+1)),
		pointConstraints: make([]lanes.Indices, 0, batches(joints)+groups*(limit.Colors+1)),
		scalarJoints:     make([]int32, 0, joints),
		grouping:         newGrouping(bodies),
	}
}

func (p *plan) update(load *ActiveSet) {
	changed := load.Changed
	if changed == (Changes{}) && (load.Fluid == nil || len(p.groups) == 1) {
		return
	}
	if groups := p.grouping.split(p.env, load); groups > 1 || len(p.groups) > 1 {
		p.groups, changed = p.groups[:groups], Changes{true, true, true}
	}
	if changed.Bodies {
		p.sortBodies(load.Bodies)
	}
	if changed.Contacts {
		p.sortContacts(load.Contacts, load.ContactColors)
	}
	if changed.Joints {
		p.sortJoints(load.Joints)
	}
}

// groupOf returns the group of a constraint's bodies. One that is static has group 0.
func (p *plan) groupOf(a, b *int32) *group {
	if len(p.groups) == 1 {
		return &p.groups[0]
	}
	return &p.groups[max(p.grouping.group[*a], p.grouping.group[*b])]
}

func (p *plan) sortBodies(awake *bitset.Set) {
	for i := range p.groups {
		p.groups[i].bodies.count = 0
	}
	for body := range awake.All() {
		p.groupOf(&body, &body).bodies.count++
	}
	length := 0
	for i := range p.groups {
		bodies := &p.groups[i].bodies
		bodies.first, length, bodies.count = length, length+batches(bodies.count), 0
	}
	list := p.env.BodyBatches[:length]
	for body := range awake.All() {
		bodies := &p.groupOf(&body, &body).bodies
		list[bodies.first+bodies.count/lanes.Width].Body[bodies.count%lanes.Width] = body
		bodies.count++
	}
	for i := range p.groups {
		if bodies := p.groups[i].bodies; bodies.count%lanes.Width != 0 {
			list[bodies.first+bodies.count/lanes.Width].Body.Pad(bodies.count % lanes.Width)
		}
	}
	p.env.BodyBatches = list
}

func (p *plan) sortContacts(solved *bitset.Set, colors []uint8) {
	links := p.env.ContactInfos
	for i := range p.groups {
		p.groups[i].contacts = stretch{}
	}
	for c := range solved.All() {
		p.groupOf(&links[c].BodyA, &links[c].BodyB).contacts.next(colors[c])
	}
	length := 0
	for i := range p.groups {
		length = p.groups[i].contacts.lay(length, lanes.Width)
	}
	p.contacts = p.contacts[:length]
	for c := range solved.All() {
		p.groupOf(&links[c].BodyA, &links[c].BodyB).contacts.put(p.contacts, colors[c], c)
	}
	for i := range p.groups {
		p.groups[i].contacts.pad(p.contacts)
	}
}

func (p *plan) sortJoints(awake *bitset.Set) {
	for i := range p.groups {
		p.groups[i].pins, p.groups[i].rows = stretch{}, stretch{}
	}
	for i := range awake.All() {
		j := &p.env.Joints[i]
		g := p.groupOf(&j.BodyA, &j.BodyB)
		if joint.UsesPointKernel(j) {
			g.pins.next(j.Color)
		}
		if joint.HasScalarRows(j) {
			g.rows.next(j.Color)
		}
	}
	pins, rows := 0, 0
	for i := range p.groups {
		pins, rows = p.groups[i].pins.lay(pins, lanes.Width), p.groups[i].rows.lay(rows, 1)
	}
	p.pointConstraints, p.scalarJoints = p.pointConstraints[:pins], p.scalarJoints[:rows]
	for i := range awake.All() {
		j := &p.env.Joints[i]
		g := p.groupOf(&j.BodyA, &j.BodyB)
		if joint.UsesPointKernel(j) {
			g.pins.put(p.pointConstraints, j.Color, i)
		}
		if joint.HasScalarRows(j) {
			p.scalarJoints[g.rows.first+g.rows.start[j.Color]+int(g.rows.next(j.Color))] = i
		}
	}
	for i := range p.groups {
		p.groups[i].pins.pad(p.pointConstraints)
	}
}
