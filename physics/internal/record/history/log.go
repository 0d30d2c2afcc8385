// Package history is the one form of a recording, in memory and on file. It knows
// nothing of physics.
//
// A log is a tree of points, numbered in the order in which they were made. The way to
// each from its parent is a stretch of entries: calls, inputs and drawing. A rollback
// is a point whose parent is an earlier one, so nothing is ever overwritten, and a
// [Line] is the path from the root to one point.
package history

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/deque"
)

// ID is the number of a point.
type ID int64

// None is no point.
const None ID = -1

// Kind says what happened at a point. The numbers are part of the file format.
type Kind uint8

// The kinds of point.
const (
	State  Kind = iota + 1 // the world was given a state that no point had; it has a keyframe
	Step                   // its entries end with a Step
	Frame                  // a frame of the game ended
	Pause                  // nothing but the end of its entries
	Rewind                 // the world went back to its parent
	Note
	Label
)

// Flags is what is known of a point without reading its entries.
type Flags uint16

// The flags. Those in [storedFlags] are part of the file format.
const (
	HasCalls Flags = 1 << iota // besides a Step
	HasInputs
	HasRefusals
	HasEvents  // the step reported some
	Deliberate // the world came back here on purpose, and not to correct a guess

	HasKeyframe
	Snapshotted  // the game took a snapshot here
	HasGameNames // the game block's fields have names, which no hash shows
	hashed
	hashWritten

	storedFlags = HasCalls | HasInputs | HasRefusals | HasEvents | Deliberate
)

// Point is a place between two calls.
type Point struct {
	Step uint64  // the world's step count
	Time float64 // and its clock, in seconds
	// Value is the bits of a Step's dt, a Frame's number, or which text is a Note's or a Label's.
	Value uint64
	Kind  Kind
	Flags Flags

	parentOffset uint32 // how far before it its parent is, or 0 for a root
	entriesEnd   int64  // where its entries end; they start where those of the point numbered before it end
	hashIndex    int64
}

// HasActions reports whether the way to the point changes the world, or has inputs.
func (p Point) HasActions() bool {
	return p.Kind == State || p.Kind == Step || p.Flags&(HasCalls|HasInputs) != 0
}

// Log is the points of a recording, and all that hangs on them.
type Log struct {
	Facts                 map[string]string
	Sites                 [][]string // a call's site is 1 + its place here, or 0
	GameNames, InputNames string
	Symbols               []Symbol // of the values in inputs; it only grows
	Confirmed             ID
	Restarts              int // roots besides the first

	points           deque.Deque[Point]
	hashes           deque.Deque[snapshot.Parts]
	branchPoints     deque.Deque[ID] // the points that do not follow the one numbered before them
	parentSearchCost int64           // points visited to find the parents of states

	texts     deque.Deque[Text]
	labels    map[Slot][]Text
	textBytes int64

	keyframes
	entries      []byte // of a log in memory, from byte dropped on
	entriesStart int64
	file         *file // of a log on file
}

// New returns an empty log in memory.
func New() *Log {
	return &Log{Facts: map[string]string{}, labels: map[Slot][]Text{}, Confirmed: None}
}

// First returns the oldest point that has not been forgotten.
func (l *Log) First() ID { return ID(l.points.First()) }

// Tip returns the newest point, which is where the world is.
func (l *Log) Tip() ID { return ID(l.points.End() - 1) }

// Has reports whether the log has a point.
func (l *Log) Has(id ID) bool { return l.points.Has(int64(id)) }

// Point returns a point, or the zero one if the log lacks it.
func (l *Log) Point(id ID) Point {
	if !l.Has(id) {
		return Point{}
	}
	return *l.at(id)
}

func (l *Log) at(id ID) *Point { return l.points.At(int64(id)) }

// Parent returns the point before one on its line, or None if there is none or it has
// been forgotten.
func (l *Log) Parent(id ID) ID {
	if !l.Has(id) {
		return None
	}
	if parent := id - ID(l.at(id).parentOffset); parent != id && parent >= l.First() {
		return parent
	}
	return None
}

// Flag adds flags to a point.
func (l *Log) Flag(id ID, flags Flags) { l.at(id).Flags |= flags }

// Add appends a point after the tip, at the end of the entries so far. Its step and time
// are the tip's, unless it is a Step.
func (l *Log) Add(kind Kind, flags Flags, value uint64) ID {
	return l.pushChild(Point{Kind: kind, Flags: flags, Value: value, entriesEnd: l.entriesEnd()}, l.Tip())
}

// AddRewind appends a point that goes back to an earlier one.
func (l *Log) AddRewind(to ID) ID {
	return l.pushChild(Point{Kind: Rewind, entriesEnd: l.entriesEnd()}, to)
}

// AddState appends a point that has a state of its own. It follows the same step on the
// tip's line, and is a root if the line has none.
func (l *Log) AddState(step uint64, time float64) ID {
	return l.pushState(Point{Kind: State, Step: step, Time: time, entriesEnd: l.entriesEnd()})
}

func (l *Log) pushState(p Point) ID {
	parent := l.Tip()
	for ; parent != None && l.at(parent).Step >= p.Step; parent = l.Parent(parent) {
		l.parentSearchCost++
		if l.at(parent).Step == p.Step && l.startsStep(parent) {
			return l.push(p, parent)
		}
	}
	if l.Tip() != None {
		l.Restarts++
	}
	return l.push(p, None)
}

// startsStep reports whether a point is the first of its line to have its step count.
func (l *Log) startsStep(id ID) bool {
	p := l.at(id)
	return p.Kind == Step || p.parentOffset == 0
}

func (l *Log) pushChild(p Point, parent ID) ID {
	from := l.at(parent)
	p.Step, p.Time = from.Step, from.Time
	if p.Kind == Step {
		p.Step, p.Time = p.Step+1, p.Time+float64(p.Dt())
	}
	return l.push(p, parent)
}

func (l *Log) push(p Point, parent ID) ID {
	id := l.Tip() + 1
	if parent != None {
		p.parentOffset = uint32(id - parent)
	}
	if id > 0 && p.parentOffset != 1 {
		l.branchPoints.Push(id)
	}
	l.points.Push(p)
	return id
}

// BranchPoints visits the points at which the world left the one numbered before them.
func (l *Log) BranchPoints(yield func(ID) bool) {
	for i := l.branchPoints.First(); i < l.branchPoints.End(); i++ {
		if !yield(*l.branchPoints.At(i)) {
			return
		}
	}
}

// SetHash gives a point its hash.
func (l *Log) SetHash(id ID, parts snapshot.Parts) {
	if last := l.hashes.End() - 1; !l.hashes.Has(last) || *l.hashes.At(last) != parts {
		l.hashes.Push(parts)
	}
	p := l.at(id)
	p.hashIndex, p.Flags = l.hashes.End()-1, p.Flags|hashed
}

// Hash returns a point's hash, if it has one.
func (l *Log) Hash(id ID) (snapshot.Parts, bool) {
	if !l.Has(id) || l.at(id).Flags&hashed == 0 {
		return snapshot.Parts{}, false
	}
	return *l.hashes.At(l.at(id).hashIndex), true
}

// Memory returns about how many bytes the log holds.
func (l *Log) Memory() int64 {
	return l.points.Len()*int64(unsafe.Sizeof(Point{})+unsafe.Sizeof(None)) + l.hashes.Len()*int64(unsafe.Sizeof(snapshot.Parts{})) +
		l.textBytes + int64(len(l.entries)) + l.keyframeBytes
}
