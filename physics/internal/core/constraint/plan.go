package constraint

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Active describes what a step has to solve.
type Active struct {
	Bodies           *bitset.Set
	Contacts, Joints int     // how many there are
	Changed          Changes // which of the three differ from the last step's

	// Shared is nil, or bodies that something other than a constraint ties together within a substep.
	// AllShared says that of every body.
	Shared    *bitset.Set
	AllShared bool
}

// Changes has a flag for each part of the active set.
type Changes struct{ Bodies, Contacts, Joints bool }

// Entry is an active contact or joint.
type Entry struct {
	Index, BodyA, BodyB int32
	Color               uint8
	Form                uint8 // of a joint: which kernels solve it
}

// Lister appends an engine's active constraints to a list, in slot order.
type Lister interface {
	// ListContacts may leave out the bodies unless they are wanted, since reading them would often miss the cache.
	ListContacts(list []Entry, withBodies bool) []Entry
	// ListJoints leaves out those that need no solving.
	ListJoints(list []Entry) []Entry
}

// Plan is the active set in batches, sorted by group, then by form if it is a joint, then by color,
// and then by slot. It is kept until the active set changes.
type Plan struct {
	Groups                   []Group // the first is the shared one
	Bodies, Contacts, Joints []simd.Indices

	grouping         grouping
	contacts, joints []Entry // these mean nothing between updates
}

// Group is some whole islands, as ranges of the plan's lists.
type Group struct {
	Bodies   BodyRange
	Contacts ColorRanges
	Joints   []ColorRanges // by form
}

// BodyRange is one group's part of the batches of bodies.
type BodyRange struct {
	First int // batch
	Count int // of bodies
}

// Batches returns how many batches the bodies take.
func (r *BodyRange) Batches() int { return BatchesFor(r.Count) }

// next returns the batch and the lane that follow the range's last body.
func (r *BodyRange) next() (batch, lane int) {
	return r.First + r.Count/simd.Width, r.Count % simd.Width
}

// MaxBatches returns the most batches that one group's constraints take, if they have so many forms. Each form
// in each color may end in a batch that is not full.
func MaxBatches[N int | int64](constraints, forms N) N {
	return min(constraints/simd.Width+forms*ColorCount, constraints)
}

// NewPlan returns the plan of a world with some capacities, whose joints have so many forms.
func NewPlan(bodies, contacts, joints, forms int) Plan {
	groups := make([]Group, maxGroups(bodies+contacts+joints))
	for i := range groups {
		groups[i].Joints = make([]ColorRanges, forms)
	}
	return Plan{
		Groups:   groups[:1],
		Bodies:   make([]simd.Indices, 0, BatchesFor(bodies)+len(groups)),
		Contacts: make([]simd.Indices, 0, MaxBatches(contacts, len(groups))),
		Joints:   make([]simd.Indices, 0, MaxBatches(joints, len(groups)*forms)),
		grouping: newGrouping(bodies),
		contacts: make([]Entry, 0, contacts),
		joints:   make([]Entry, 0, joints),
	}
}

// MaySplit reports whether the world is large enough ever to have small groups.
func (p *Plan) MaySplit() bool { return cap(p.Groups) > 1 }

// SmallGroups returns the groups that follow the shared one.
func (p *Plan) SmallGroups() []Group { return p.Groups[SharedGroup+1:] }

// Update sorts again whatever has changed.
func (p *Plan) Update(active *Active, lister Lister) {
	changed := active.Changed
	wasSplit := len(p.Groups) > 1
	mustRegroup := wasSplit && !p.grouping.stillShares(active)
	if changed == (Changes{}) && !mustRegroup {
		return
	}

	maySplit := p.grouping.shouldTry(active)
	if maySplit || wasSplit || changed.Contacts {
		p.contacts = lister.ListContacts(p.contacts[:0], maySplit)
	}
	if maySplit || wasSplit || changed.Joints {
		p.joints = lister.ListJoints(p.joints[:0])
	}
	groups := 1
	if maySplit {
		groups = p.grouping.split(active, p.contacts, p.joints)
	}
	if groups > 1 || wasSplit {
		// Any change may have moved any island to another group.
		p.Groups = p.Groups[:groups]
		changed = Changes{Bodies: true, Contacts: true, Joints: true}
	}

	if changed.Bodies {
		p.sortBodies(active.Bodies)
	}
	if changed.Contacts {
		p.sortContacts()
	}
	if changed.Joints {
		p.sortJoints()
	}
}

// groupOf returns the group of a constraint's bodies. A body that is not awake has the lowest
// number, so the other decides.
func (p *Plan) groupOf(a, b int32) *Group {
	if len(p.Groups) == 1 {
		return &p.Groups[SharedGroup]
	}
	return &p.Groups[max(p.grouping.group[a], p.grouping.group[b])]
}

func (p *Plan) sortBodies(awake *bitset.Set) {
	for i := range p.Groups {
		p.Groups[i].Bodies = BodyRange{}
	}
	for body := range awake.All() {
		p.groupOf(body, body).Bodies.Count++
	}

	end := 0
	for i := range p.Groups {
		batches := p.Groups[i].Bodies.Batches()
		p.Groups[i].Bodies = BodyRange{First: end}
		end += batches
	}
	p.Bodies = p.Bodies[:end]

	for body := range awake.All() {
		bodies := &p.groupOf(body, body).Bodies
		batch, lane := bodies.next()
		p.Bodies[batch][lane] = body
		bodies.Count++
	}
	for i := range p.Groups {
		if batch, used := p.Groups[i].Bodies.next(); used != 0 {
			p.Bodies[batch].Pad(used)
		}
	}
}

func (p *Plan) sortContacts() {
	for i := range p.Groups {
		p.Groups[i].Contacts.reset()
	}
	for _, c := range p.contacts {
		p.groupOf(c.BodyA, c.BodyB).Contacts.tally(c.Color)
	}

	end := 0
	for i := range p.Groups {
		end = p.Groups[i].Contacts.layOut(end)
	}
	p.Contacts = p.Contacts[:end]

	for _, c := range p.contacts {
		p.groupOf(c.BodyA, c.BodyB).Contacts.put(p.Contacts, c.Color, c.Index)
	}
	for i := range p.Groups {
		p.Groups[i].Contacts.pad(p.Contacts)
	}
}

func (p *Plan) sortJoints() {
	p.eachJointRange((*ColorRanges).reset)
	for _, j := range p.joints {
		p.groupOf(j.BodyA, j.BodyB).Joints[j.Form].tally(j.Color)
	}

	end := 0
	p.eachJointRange(func(r *ColorRanges) { end = r.layOut(end) })
	p.Joints = p.Joints[:end]

	for _, j := range p.joints {
		p.groupOf(j.BodyA, j.BodyB).Joints[j.Form].put(p.Joints, j.Color, j.Index)
	}
	p.eachJointRange(func(r *ColorRanges) { r.pad(p.Joints) })
}

func (p *Plan) eachJointRange(visit func(*ColorRanges)) {
	for i := range p.Groups {
		for form := range p.Groups[i].Joints {
			visit(&p.Groups[i].Joints[form])
		}
	}
}
