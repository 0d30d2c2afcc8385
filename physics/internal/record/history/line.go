package history

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/record/deque"
)

// Line is the path from a root of a log to one of its points: a run without the
// guesses that were taken back.
type Line struct {
	*Log
	End   ID
	first uint64          // the step count of the first of steps
	steps deque.Deque[ID] // the point at which each step count is reached
	path  []ID            // scratch: the result of findPath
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
	extendsLine := l.steps.Len() > 0 && l.Parent(end) == l.End
	if extendsLine {
		l.End = end
		if l.at(end).Kind == Step {
			l.steps.Push(end)
		}
		return true
	}
	if !l.findPath(end) {
		return false
	}
	// The steps before the path's oldest point stay if that point is on the line.
	oldest := l.path[len(l.path)-1]
	step := l.at(oldest).Step
	if l.Step(step) == oldest {
		l.steps.DropFrom(l.indexOf(step))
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

// indexOf returns the number in l.steps of a step that the line has.
func (l *Line) indexOf(step uint64) int64 { return l.steps.First() + int64(step-l.first) }

// Reaches reports whether [Line.MoveTo] would succeed.
func (l *Line) Reaches(id ID) bool { return l.findPath(id) }

// findPath walks from a point toward its root, and lists in l.path the points that start a
// step. It stops at a root or at a point of the line, and reports false if it meets neither.
func (l *Line) findPath(from ID) bool {
	l.path = l.path[:0]
	for id := from; l.Has(id); id = l.Parent(id) {
		if !l.startsStep(id) {
			continue
		}
		l.path = append(l.path, id)
		p := l.at(id)
		isRoot := p.parentOffset == 0 || id == l.First()
		if isRoot || l.Step(p.Step) == id {
			return true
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
	return *l.steps.At(l.indexOf(step))
}

// NextStepOrEnd returns the point of the step after one, or the line's end after its last
// step. It is None if the line lacks the step.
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
	from := l.Step(step)
	for id := l.NextStepOrEnd(step); id > from && l.Has(id); id = l.Parent(id) {
		dst = append(dst, id)
	}
	slices.Reverse(dst[start:])
	return dst
}

// LastBeforeAction follows the line from one of its points, and returns the last point that
// is reached without a call or an input. Notes and drawing lie between the two.
func (l *Line) LastBeforeAction(from ID) ID {
	last := l.NextStepOrEnd(l.Point(from).Step)
	for id := last; id > from; id = l.Parent(id) {
		if l.Point(id).hasActions() {
			last = l.Parent(id)
		}
	}
	return last
}

// Contains reports whether a point is on the line.
func (l *Line) Contains(point ID) bool {
	if !l.Has(point) {
		return false
	}
	// A step may have thousands of points, so this goes back by branch points. All the points
	// from one of those up to id are on the line.
	id := l.NextStepOrEnd(l.at(point).Step)
	for id >= point {
		branchPoint := l.lastBranchPoint(id)
		if branchPoint <= point {
			return true
		}
		id = l.Parent(branchPoint)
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
	l.forgetEntries(base)
	l.forgetAssets(base)
	for l.branchPoints.Len() > 0 && *l.branchPoints.At(l.branchPoints.First()) <= base {
		l.branchPoints.DropBefore(l.branchPoints.First() + 1)
	}
	l.hashes.DropBefore(p.hashIndex)
	l.points.DropBefore(int64(base))
	l.steps.DropBefore(l.indexOf(p.Step))
	l.first = p.Step
}
