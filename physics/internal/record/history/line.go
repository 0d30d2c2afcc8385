package history

import (
	"math"
	"slices"
	"sort"

	"github.com/retrace/retrace/physics/internal/record/deque"
)

// Dt returns the seconds of a Step.
func (p Point) Dt() float32 {
	if p.Kind != Step {
		return 0
	}
	return math.Float32frombits(uint32(p.Value))
}

// Line is the path from a root of a log to one of its points: a run without the
// guesses that were taken back.
type Line struct {
	*Log
	End   ID
	first uint64
	steps deque.Deque[ID] // the point at which each step count is reached
	path  []ID
}

// Line returns the line that ends at a point, or nil if its start has been forgotten.
func (l *Log) Line(end ID) *Line {
	line := &Line{Log: l}
	if !line.MoveTo(end) {
		return nil
	}
	line.path = nil
	return line
}

// MoveTo makes the line end at another point, and reports whether that has a line.
func (l *Line) MoveTo(end ID) bool {
	if l.steps.Len() > 0 && l.Parent(end) == l.End {
		l.End = end
		if l.at(end).Kind == Step {
			l.steps.Push(end)
		}
		return true
	}
	if !l.findPath(end) {
		return false
	}
	top := l.path[len(l.path)-1]
	if step := l.at(top).Step; l.Step(step) == top {
		l.steps.DropFrom(l.steps.First() + int64(step-l.first))
	} else {
		l.steps.DropFrom(l.steps.First())
		l.first = step
	}
	for _, id := range slices.Backward(l.path) {
		l.steps.Push(id)
	}
	l.End = end
	return true
}

// Reaches reports whether [Line.MoveTo] would succeed.
func (l *Line) Reaches(id ID) bool { return l.findPath(id) }

// findPath lists the steps above a point, up to one that the line has or a root.
func (l *Line) findPath(id ID) bool {
	l.path = l.path[:0]
	for ; l.Has(id); id = l.Parent(id) {
		if l.startsStep(id) {
			l.path = append(l.path, id)
			if p := l.at(id); p.parentOffset == 0 || id == l.First() || l.Step(p.Step) == id {
				return true
			}
		}
	}
	return false
}

// FirstStep returns the step count that the line starts with.
func (l *Line) FirstStep() uint64 { return l.first }

// LastStep returns the step count that the line ends with.
func (l *Line) LastStep() uint64 { return l.first + uint64(l.steps.Len()) - 1 }

// Step returns the point at which the line reaches a step count, or None.
func (l *Line) Step(step uint64) ID {
	if step < l.first || step-l.first >= uint64(l.steps.Len()) {
		return None
	}
	return *l.steps.At(l.steps.First() + int64(step-l.first))
}

// NextStepOrEnd returns the last point of the way from a step to the next: the next step's, or
// the line's end.
func (l *Line) NextStepOrEnd(step uint64) ID {
	switch {
	case l.Step(step) == None:
		return None
	case step == l.LastStep():
		return l.End
	}
	return l.Step(step + 1)
}

// AppendPointsAfter appends the points on the way from a step to the next, in order.
func (l *Line) AppendPointsAfter(dst []ID, step uint64) []ID {
	start := len(dst)
	for id, from := l.NextStepOrEnd(step), l.Step(step); id > from && l.Has(id); id = l.Parent(id) {
		dst = append(dst, id)
	}
	slices.Reverse(dst[start:])
	return dst
}

// LastBeforeAction returns the last point after one on the line that is reached without acting.
func (l *Line) LastBeforeAction(from ID) ID {
	rest := l.NextStepOrEnd(l.Point(from).Step)
	for id := rest; id > from; id = l.Parent(id) {
		if l.Point(id).HasActions() {
			rest = l.Parent(id)
		}
	}
	return rest
}

// Contains reports whether a point is on the line.
func (l *Line) Contains(point ID) bool {
	if !l.Has(point) {
		return false
	}
	id := l.NextStepOrEnd(l.at(point).Step)
	// A step may have thousands of points, but between two leaps each follows the one before.
	for id >= point {
		n := sort.Search(int(l.branchPoints.Len()), func(i int) bool { return *l.branchPoints.At(l.branchPoints.First() + int64(i)) > id })
		if n == 0 {
			return true
		}
		leap := *l.branchPoints.At(l.branchPoints.First() + int64(n) - 1)
		if leap <= point {
			return true
		}
		id = l.Parent(leap)
	}
	return false
}

// LastConfirmed returns the last point of the line that the game has confirmed, or None if
// the game confirms nothing.
func (l *Line) LastConfirmed() ID {
	if l.Confirmed == None {
		return None
	}
	for id := l.Confirmed; l.Has(id); id = l.Parent(id) {
		if l.Contains(id) {
			return id
		}
	}
	return l.Step(l.first)
}

// Forget drops all that was made before a point at which the line reaches a step.
func (l *Line) Forget(base ID) {
	p := *l.at(base)
	l.forgetTexts(base)
	l.DropKeyframes(func(k Keyframe) bool { return k.Point < base })
	l.ForgetEntries(base)
	for l.branchPoints.Len() > 0 && *l.branchPoints.At(l.branchPoints.First()) <= base {
		l.branchPoints.DropBefore(l.branchPoints.First() + 1)
	}
	l.hashes.DropBefore(p.hashIndex)
	l.points.DropBefore(int64(base))
	l.steps.DropBefore(l.steps.First() + int64(p.Step-l.first))
	l.first = p.Step
}
