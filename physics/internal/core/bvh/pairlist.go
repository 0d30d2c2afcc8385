package bvh

import (
	"slices"
	"sync/atomic"
)

// Pair is two items, with the lower in the high half. So pairs sort by their lower items, and then by their higher.
type Pair uint64

// PairOf returns the pair of two items, in either order.
func PairOf(a, b int32) Pair { return Pair(min(a, b))<<32 | Pair(max(a, b)) }

// Items returns the two items.
func (p Pair) Items() (lower, higher int32) { return int32(p >> 32), int32(p) }

// PairList collects the pairs that the workers of one search find. It counts them all, and keeps them while it has room.
type PairList struct {
	pairs []Pair
	count atomic.Int64
}

// NewPairList returns an empty list with room for so many pairs.
func NewPairList(room int) PairList { return PairList{pairs: make([]Pair, room)} }

// PairBuffer holds the latest pairs of one worker, so that it seldom touches the list's shared count.
type PairBuffer struct {
	count int
	pairs [64]Pair
}

// Reset empties the list.
func (l *PairList) Reset() { l.count.Store(0) }

// Add adds a pair through a worker's own buffer. [PairList.Flush] must follow the worker's last.
func (l *PairList) Add(buffer *PairBuffer, a, b int32) {
	buffer.pairs[buffer.count] = PairOf(a, b)
	buffer.count++
	if buffer.count == len(buffer.pairs) {
		l.Flush(buffer)
	}
}

// Flush moves a buffer's pairs to the list.
func (l *PairList) Flush(buffer *PairBuffer) {
	end := l.count.Add(int64(buffer.count))
	if end <= int64(len(l.pairs)) {
		copy(l.pairs[int(end)-buffer.count:], buffer.pairs[:buffer.count])
	}
	buffer.count = 0
}

// Count returns how many pairs have been found, with those that there was no room for.
func (l *PairList) Count() int64 { return l.count.Load() }

// Sorted returns the pairs in an order that does not depend on the workers. There must have been room for all.
func (l *PairList) Sorted() []Pair {
	pairs := l.pairs[:l.Count()]
	slices.Sort(pairs)
	return pairs
}
