package solver

import (
	"github.com/retrace/retrace/physics/internal/bitset"
	"github.com/retrace/retrace/physics/internal/joint"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
)

// Batches are filled in the order of slots, and kept until their members change.

// starts is where each colour starts in a list, and then where the list ends.
type starts [limit.Colours + 2]int

func (s *starts) total() int { return s[len(s)-1] }

// counts is how many constraints have each colour.
type counts [limit.Colours + 1]int

// lay sets the starts for lists that hold several constraints an entry, and
// returns the position of each colour's first constraint.
func (s *starts) lay(n *counts, perEntry int) (next counts) {
	for colour, count := range n {
		next[colour] = s[colour] * perEntry
		s[colour+1] = s[colour] + (count+perEntry-1)/perEntry
	}
	return next
}

// pad fills the spare lanes of each colour's last batch.
func pad(next *counts, rows func(batch int) *lanes.Rows) {
	for _, end := range next {
		if used := end % lanes.Width; used != 0 {
			rows(end / lanes.Width).Pad(used)
		}
	}
}

func batches(n int) int { return (n + lanes.Width - 1) / lanes.Width }

// SetBodies says which bodies move.
func (s *Solver) SetBodies(awake *bitset.Set) {
	list, n := s.env.BodyBatches[:batches(awake.Len())], uint(0)
	for body := range awake.All() {
		list[n/lanes.Width].Body[n%lanes.Width] = body
		n++
	}
	if used := int(n % lanes.Width); used != 0 {
		list[len(list)-1].Body.Pad(used)
	}
	s.env.BodyBatches = list
}

// SetContacts says which contacts are solved, and the colour of each slot.
func (s *Solver) SetContacts(solid *bitset.Set, colours []uint8) {
	var n counts
	for contact := range solid.All() {
		n[colours[contact]]++
	}
	next := s.contacts.lay(&n, lanes.Width)
	list := s.env.ContactBatches[:s.contacts.total()]
	for contact := range solid.All() {
		at := uint(next[colours[contact]])
		next[colours[contact]]++
		list[at/lanes.Width].Contact[at%lanes.Width] = contact
	}
	pad(&next, func(batch int) *lanes.Rows { return &list[batch].Contact })
	s.env.ContactBatches = list
}

// SetJoints says which joints are solved.
func (s *Solver) SetJoints(awake *bitset.Set) {
	var pins, rows counts
	for i := range awake.All() {
		j := &s.env.Joints[i]
		if joint.Pinned(j) {
			pins[j.Colour]++
		}
		if joint.HasRows(j) {
			rows[j.Colour]++
		}
	}
	nextPin, nextRow := s.pins.lay(&pins, lanes.Width), s.rows.lay(&rows, 1)
	list := s.env.PinBatches[:s.pins.total()]
	for i := range awake.All() {
		j := &s.env.Joints[i]
		if at := nextPin[j.Colour]; joint.Pinned(j) {
			list[at/lanes.Width].Joint[at%lanes.Width] = i
			nextPin[j.Colour]++
		}
		if joint.HasRows(j) {
			s.rowJoints[nextRow[j.Colour]] = i
			nextRow[j.Colour]++
		}
	}
	pad(&nextPin, func(batch int) *lanes.Rows { return &list[batch].Joint })
	s.env.PinBatches = list
}
