package solver

import (
	"iter"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// plan is the active set sorted by group, then by form if it is a joint, then by color, and then by
// slot. It is kept until the active set changes. The sorted bodies are in env.BodyBatches.
type plan struct {
	env      *lanes.Env
	grouping grouping
	groups   []group

	contacts, joints []lanes.Indices
}

// group is some whole islands, as ranges of the plan's lists.
type group struct {
	bodies   bodyRange
	contacts colorRanges
	joints   [joint.NoRows]colorRanges // by form
}

// jointRangeCount is how many pairs of a form and a color there are.
const jointRangeCount = int(joint.NoRows) * colorCount

// bodyRange is one group's part of the body batches.
type bodyRange struct {
	firstBatch int
	count      int // of bodies
}

// next returns the batch and the lane that follow the range's last body.
func (r *bodyRange) next() (batch, lane int) {
	return r.firstBatch + r.count/lanes.Width, r.count % lanes.Width
}

// batchesFor returns how many batches hold n objects.
func batchesFor(n int) int { return (n + lanes.Width - 1) / lanes.Width }

func newPlan(env *lanes.Env, capacity state.Capacity) plan {
	bodies, contacts, joints := int(capacity.Bodies), int(capacity.Contacts), int(capacity.Joints)
	groups := maxGroups(bodies + contacts + joints)
	// The bodies of each group, and each color of its constraints, may end in a batch that is not full.
	env.BodyBatches = make([]lanes.BodyBatch, 0, batchesFor(bodies)+groups)
	return plan{
		env:      env,
		grouping: newGrouping(bodies),
		groups:   make([]group, 1, groups),
		contacts: make([]lanes.Indices, 0, batchesFor(contacts)+groups*colorCount),
		joints:   make([]lanes.Indices, 0, batchesFor(joints)+min(joints, groups*jointRangeCount)),
	}
}

func (p *plan) smallGroups() []group { return p.groups[sharedGroup+1:] }

// update sorts again whatever has changed.
func (p *plan) update(active *ActiveSet) {
	changed := active.Changed
	wasSplit := len(p.groups) > 1
	mustRegroup := wasSplit && !p.grouping.sharesAllReached(active)
	if changed == (Changes{}) && !mustRegroup {
		return
	}
	groups := p.grouping.split(p.env, active)
	if groups > 1 || wasSplit {
		// Any change may have moved any island to another group.
		p.groups = p.groups[:groups]
		changed = Changes{Bodies: true, Contacts: true, Joints: true}
	}
	if changed.Bodies {
		p.sortBodies(active.Bodies)
	}
	if changed.Contacts {
		p.sortContacts(active.Contacts, active.ContactColors)
	}
	if changed.Joints {
		p.sortJoints(active.Joints)
	}
}

// groupOf returns the group of a constraint's bodies. A body that is not awake has the lowest
// number, so the other decides. They are given by address so that a plan of one group need not read
// them, which would often miss the cache.
func (p *plan) groupOf(a, b *int32) *group {
	if len(p.groups) == 1 {
		return &p.groups[sharedGroup]
	}
	return &p.groups[max(p.grouping.group[*a], p.grouping.group[*b])]
}

func (p *plan) sortBodies(awake *bitset.Set) {
	for i := range p.groups {
		p.groups[i].bodies = bodyRange{}
	}
	for body := range awake.All() {
		p.groupOf(&body, &body).bodies.count++
	}

	end := 0
	for i := range p.groups {
		count := p.groups[i].bodies.count
		p.groups[i].bodies = bodyRange{firstBatch: end}
		end += batchesFor(count)
	}
	batches := p.env.BodyBatches[:end]
	p.env.BodyBatches = batches

	for body := range awake.All() {
		bodies := &p.groupOf(&body, &body).bodies
		batch, lane := bodies.next()
		batches[batch].Body[lane] = body
		bodies.count++
	}
	for i := range p.groups {
		if batch, used := p.groups[i].bodies.next(); used != 0 {
			batches[batch].Body.Pad(used)
		}
	}
}

func (p *plan) sortContacts(contacts *bitset.Set, colors []uint8) {
	infos := p.env.ContactInfos
	for i := range p.groups {
		p.groups[i].contacts = colorRanges{}
	}
	for c := range contacts.All() {
		p.groupOf(&infos[c].BodyA, &infos[c].BodyB).contacts.tally(colors[c])
	}

	end := 0
	for i := range p.groups {
		end = p.groups[i].contacts.layOut(end)
	}
	p.contacts = p.contacts[:end]

	for c := range contacts.All() {
		p.groupOf(&infos[c].BodyA, &infos[c].BodyB).contacts.put(p.contacts, colors[c], c)
	}
	for i := range p.groups {
		p.groups[i].contacts.pad(p.contacts)
	}
}

func (p *plan) sortJoints(joints *bitset.Set) {
	for i := range p.groups {
		for ranges := range p.groups[i].usedJointRanges() {
			*ranges = colorRanges{}
		}
	}
	for i := range joints.All() {
		j := &p.env.Joints[i]
		if form := joint.FormOf(j); form != joint.NoRows {
			p.groupOf(&j.BodyA, &j.BodyB).joints[form].tally(j.Color)
		}
	}

	end := 0
	for i := range p.groups {
		for ranges := range p.groups[i].usedJointRanges() {
			end = ranges.layOut(end)
		}
	}
	p.joints = p.joints[:end]

	for i := range joints.All() {
		j := &p.env.Joints[i]
		if form := joint.FormOf(j); form != joint.NoRows {
			p.groupOf(&j.BodyA, &j.BodyB).joints[form].put(p.joints, j.Color, i)
		}
	}
	for i := range p.groups {
		for ranges := range p.groups[i].usedJointRanges() {
			ranges.pad(p.joints)
		}
	}
}

// usedJointRanges visits the ranges of the forms that the group has joints of.
func (g *group) usedJointRanges() iter.Seq[*colorRanges] {
	return func(yield func(*colorRanges) bool) {
		for form := range g.joints {
			if g.joints[form].total > 0 && !yield(&g.joints[form]) {
				return
			}
		}
	}
}
