package history

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/chunk"
)

// Keyframe is the whole state at a point.
type Keyframe struct {
	Point  ID
	Played float64 // the seconds that its recorder had simulated, guesses included

	data  []byte       // in a log in memory
	lazy  LazyKeyframe // in place of data, until its bytes are needed for good
	chunk chunk.Chunk  // in a log on file
	sent  bool         // a Writer has written it, or passed it over
}

// LazyKeyframe is a state that its world keeps in a cheaper form than bytes.
type LazyKeyframe interface {
	Size() int
	// Write fills a buffer of that size.
	Write(buf []byte)
	Release()
}

// size returns the bytes that a keyframe in memory counts for. A lazy one may take far fewer.
func (k *Keyframe) size() int64 {
	if k.lazy != nil {
		return int64(k.lazy.Size())
	}
	return int64(cap(k.data))
}

// bytes returns a keyframe in memory as it is stored.
func (k *Keyframe) bytes() []byte {
	if k.lazy == nil {
		return k.data
	}
	data := make([]byte, k.lazy.Size())
	k.lazy.Write(data)
	return data
}

// keyframes is a log's keyframes, in the order of their points.
type keyframes struct {
	Keyframes     []Keyframe
	keyframeBytes int64
	spare         [][]byte
}

func (k *keyframes) find(id ID) (int, bool) {
	return slices.BinarySearchFunc(k.Keyframes, id, func(f Keyframe, id ID) int { return cmp.Compare(f.Point, id) })
}

// AddKeyframe gives a point a keyframe, and returns its bytes to be filled in.
func (l *Log) AddKeyframe(id ID, size int, played float64) []byte {
	var buf []byte
	if n := len(l.spare); n > 0 {
		buf = l.spare[n-1]
		l.spare = l.spare[:n-1]
	}
	if cap(buf) < size {
		buf = make([]byte, size+size/4) // a world grows and shrinks
	}
	l.insertKeyframe(Keyframe{Point: id, Played: played, data: buf[:size]})
	return buf[:size]
}

// AddLazyKeyframe gives a point a keyframe, which the log releases when it drops it.
func (l *Log) AddLazyKeyframe(id ID, lazy LazyKeyframe, played float64) {
	l.insertKeyframe(Keyframe{Point: id, Played: played, lazy: lazy})
}

func (l *Log) insertKeyframe(k Keyframe) {
	at, _ := l.find(k.Point)
	l.Keyframes = slices.Insert(l.Keyframes, at, k)
	l.keyframeBytes += k.size()
	l.Flag(k.Point, HasKeyframe)
}

// WriteOutLazyKeyframes turns them into bytes, so that the log no longer depends on their world.
func (l *Log) WriteOutLazyKeyframes() {
	for i := range l.Keyframes {
		if k := &l.Keyframes[i]; k.lazy != nil {
			k.data = k.bytes()
			k.lazy.Release()
			k.lazy = nil
		}
	}
}

// Keyframe returns the stored bytes of a point's keyframe. Those of a log on file are the
// caller's. Others last until the log changes.
func (l *Log) Keyframe(id ID) ([]byte, error) {
	i, found := l.find(id)
	switch {
	case !found:
		return nil, errForgotten
	case l.file == nil:
		return l.Keyframes[i].bytes(), nil
	}
	return l.file.Inflate(l.Keyframes[i].chunk)
}

var errForgotten = fault.New(fault.ErrInvalid, "the recorder no longer keeps it")

// DropKeyframes forgets the keyframes that a function picks.
func (l *Log) DropKeyframes(pick func(Keyframe) bool) {
	const spares = 4
	l.Keyframes = slices.DeleteFunc(l.Keyframes, func(k Keyframe) bool {
		if !pick(k) {
			return false
		}
		l.at(k.Point).Flags &^= HasKeyframe
		l.keyframeBytes -= k.size()
		if k.lazy != nil {
			k.lazy.Release()
		} else if len(l.spare) < spares {
			l.spare = append(l.spare, k.data)
		}
		return true
	})
}

// Thin drops keyframes until the rest fit a budget of bytes, or none may go.
func (l *Log) Thin(budget int64) {
	for l.keyframeBytes > budget {
		id := l.leastUsefulKeyframe()
		if id == None {
			return
		}
		l.DropKeyframes(func(k Keyframe) bool { return k.Point == id })
	}
}

// leastUsefulKeyframe returns the keyframe whose loss leaves the smallest gap for its age, or
// None. The first and those of states must stay, since no calls lead to them.
func (l *Log) leastUsefulKeyframe() ID {
	now := l.Tip() + 1
	best := None
	bestLoss := 0.0
	for i := 1; i < len(l.Keyframes); i++ {
		id := l.Keyframes[i].Point
		next := now
		if i+1 < len(l.Keyframes) {
			next = l.Keyframes[i+1].Point
		}
		gap := next - l.Keyframes[i-1].Point
		loss := float64(gap) / float64(now-id)
		if l.at(id).Kind != State && (best == None || loss < bestLoss) {
			best = id
			bestLoss = loss
		}
	}
	return best
}
