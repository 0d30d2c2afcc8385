package audit

import (
	"errors"
	"fmt"
)

// A bond is a contact or a joint, as it stands among the others on its bodies.

// end is what the checks of bonds need of a shape.
type end struct {
	body    int32
	suspect bool
	// The first of its contacts with higher shapes, as a slot plus 1, and the last
	// lower shape that it was seen with, plus 1.
	first, seen int32
}

// link is a contact in the list of its lower shape.
type link struct{ next, higher int32 }

func (a *Auditor) beginBonds() {
	clear(a.palette[:len(a.st.Bodies)])
	for i := range a.st.Shapes {
		body := a.st.Shapes[i].Body
		a.ends[i] = end{body: body, suspect: a.suspects.Has(body)}
	}
}

func (a *Auditor) contactBond(i int32) error {
	c := &a.st.Contacts[i]
	if !c.Live() {
		return nil
	}
	lower, higher := min(c.ShapeA, c.ShapeB), max(c.ShapeA, c.ShapeB)
	p, q := &a.ends[lower], &a.ends[higher]
	if !p.suspect && !q.suspect {
		return nil
	}
	a.links[i], p.first = link{p.first, higher}, i+1
	if c.Count == 0 || a.sensing(c) {
		return nil
	}
	return a.bond(p.body, q.body, c.Color)
}

func (a *Auditor) jointBond(i int32) error {
	if j := &a.st.Joints[i]; j.Live() && (a.suspects.Has(j.BodyA) || a.suspects.Has(j.BodyB)) {
		return a.bond(j.BodyA, j.BodyB, j.Color)
	}
	return nil
}

// bond checks a constraint that is solved: both bodies sleep or neither does, and
// no other constraint on either has its color.
func (a *Auditor) bond(bodyA, bodyB int32, color uint8) error {
	p, q := &a.st.Bodies[bodyA], &a.st.Bodies[bodyB]
	if p.Asleep && q.Awake() || q.Asleep && p.Awake() {
		return errors.New("it joins a sleeping body to an awake one")
	}
	if !a.palette.Take(a.st.DynamicOrFixed(bodyA), a.st.DynamicOrFixed(bodyB), color) {
		return fmt.Errorf("colour %d is used twice on one body", color)
	}
	return nil
}

// pairs checks that a shape has at most one contact with each higher shape.
func (a *Auditor) pairs(shape int32) error {
	for slot := a.ends[shape].first; slot != 0; slot = a.links[slot-1].next {
		other := a.links[slot-1].higher
		if a.ends[other].seen == shape+1 {
			return fmt.Errorf("it has two contacts with shape %d", other)
		}
		a.ends[other].seen = shape + 1
	}
	return nil
}
