package constraint

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// Impact is a contact point that was closing fast, and that the solver stopped.
type Impact struct {
	Contact, Point int32
	Speed          float32 // of approach, in m/s
}

// ImpactList collects the impacts of one step, of which a contact has at most one.
type ImpactList struct {
	impacts []Impact
	count   atomic.Int64
}

// NewImpactList returns an empty list for so many contacts.
func NewImpactList(contacts int) ImpactList { return ImpactList{impacts: make([]Impact, contacts)} }

// Reset empties the list.
func (l *ImpactList) Reset() { l.count.Store(0) }

// Add adds an impact. Several workers may call it at once.
func (l *ImpactList) Add(impact Impact) {
	end := l.count.Add(1)
	l.impacts[end-1] = impact
}

// Sorted returns the impacts in the order of their contacts.
func (l *ImpactList) Sorted() []Impact {
	impacts := l.impacts[:l.count.Load()]
	slices.SortFunc(impacts, func(a, b Impact) int { return cmp.Compare(a.Contact, b.Contact) })
	return impacts
}
