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

	data  []byte      // in a log in memory
	chunk chunk.Chunk // in a log on file
	sent  bool        // a Writer has written it, or passed it over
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
	at, _ := l.find(id)
	l.Keyframes = slices.Insert(l.Keyframes, at, Keyframe{Point: id, Played: played, data: buf[:size]})
	l.keyframeBytes += int64(cap(buf))
	l.Flag(id, HasKeyframe)
	return buf[:size]
}

// Keyframe returns the stored bytes of a point's keyframe. Those of a log on file are the
// caller's. Others last until the log changes.
func (l *Log) Keyframe(id ID) ([]byte, error) {
	i, found := l.find(id)
	switch {
	case !found:
		return nil, errForgotten
	case l.file == nil:
		return l.Keyframes[i].data, nil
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
		l.keyframeBytes -= int64(cap(k.data))
		if len(l.spare) < spares {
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
