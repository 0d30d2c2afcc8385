package history

import (
	"math"
	"sort"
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
	Note                   // the game made a note
	Label                  // the game named an object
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
	hashWritten // the encoder has visited the point, and written its hash if it had one

	storedFlags = HasCalls | HasInputs | HasRefusals | HasEvents | Deliberate
)

// Point is a place between two entries.
type Point struct {
	Step uint64  // the world's step count
	Time float64 // and its clock, in seconds
	// Value is the bits of a Step's dt, a Frame's number, or which text is a Note's or a Label's.
	Value uint64
	Kind  Kind
	Flags Flags

	parentOffset uint32 // its number minus its parent's, or 0 for a root
	entriesEnd   int64  // its entries start where those of the point numbered before it end
	hashIndex    int64  // in Log.hashes
}

// Dt returns the seconds of a Step.
func (p Point) Dt() float32 {
	if p.Kind != Step {
		return 0
	}
	return math.Float32frombits(uint32(p.Value))
}

// hasActions reports whether the way to the point changes the world, or has inputs.
func (p Point) hasActions() bool {
	return p.Kind == State || p.Kind == Step || p.Flags&(HasCalls|HasInputs) != 0
}

// A run has this fact, with this value, if a rollback session keeps what its game's Save returns in
// the world's game data. Both are part of the file format.
const (
	GameDataFact    = "game data"
	GameDataIsSaved = "Config.Save"
)

// Log is the points of a recording, and all that is attached to them.
type Log struct {
	Facts                 map[string]string
	Sites                 [][]string // a call's site is 1 + its index here, or 0
	GameNames, InputNames string
	Symbols               []Symbol // of the values in inputs; it only grows
	Confirmed             ID
	Restarts              int // roots besides the first

	points           deque.Deque[Point]
	hashes           deque.Deque[snapshot.Parts] // consecutive points with one hash share it
	branchPoints     deque.Deque[ID]             // the points whose parent is not the one numbered before them
	parentSearchCost int64                       // points visited to find the parents of states

	texts     deque.Deque[Text]
	labels    map[Slot][]Text
	textBytes int64

	keyframes
	assets

	// A log in memory has its entries here, from the byte numbered entriesStart on.
	entries      []byte
	entriesStart int64
	// A log on file has them there.
	file *file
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
	parent := id - ID(l.at(id).parentOffset)
	if parent == id || parent < l.First() {
		return None
	}
	return parent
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

// pushState finds the parent of a State, and appends it.
func (l *Log) pushState(p Point) ID {
	for id := l.Tip(); id != None && l.at(id).Step >= p.Step; id = l.Parent(id) {
		l.parentSearchCost++
		if l.at(id).Step == p.Step && l.startsStep(id) {
			return l.push(p, id)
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

// pushChild appends a point whose step and time follow from its parent's.
func (l *Log) pushChild(p Point, parent ID) ID {
	from := l.at(parent)
	p.Step = from.Step
	p.Time = from.Time
	if p.Kind == Step {
		p.Step++
		p.Time += float64(p.Dt())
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

// BranchPoints visits, in order, the points whose parent is not the one numbered before them.
func (l *Log) BranchPoints(yield func(ID) bool) {
	for i := l.branchPoints.First(); i < l.branchPoints.End(); i++ {
		if !yield(*l.branchPoints.At(i)) {
			return
		}
	}
}

// lastBranchPoint returns the last branch point up to a point, or None.
func (l *Log) lastBranchPoint(upTo ID) ID {
	nth := func(n int) ID { return *l.branchPoints.At(l.branchPoints.First() + int64(n)) }
	count := sort.Search(int(l.branchPoints.Len()), func(n int) bool { return nth(n) > upTo })
	if count == 0 {
		return None
	}
	return nth(count - 1)
}

// SetHash gives a point its hash.
func (l *Log) SetHash(id ID, parts snapshot.Parts) {
	if last := l.hashes.End() - 1; !l.hashes.Has(last) || *l.hashes.At(last) != parts {
		l.hashes.Push(parts)
	}
	p := l.at(id)
	p.hashIndex = l.hashes.End() - 1
	p.Flags |= hashed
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
	const (
		pointSize = int64(unsafe.Sizeof(Point{}) + unsafe.Sizeof(None)) // with its place in a line
		hashSize  = int64(unsafe.Sizeof(snapshot.Parts{}))
	)
	return l.points.Len()*pointSize + l.hashes.Len()*hashSize + l.textBytes + int64(len(l.entries)) + l.keyframeBytes + l.assetBytes
}
