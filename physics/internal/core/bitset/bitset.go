// Package bitset is a set of slot numbers that is always visited in rising
// order, whatever order it was filled in.
package bitset

import (
	"iter"
	"math/bits"
)

// Set holds numbers from 0 up to the size that it was made with.
type Set struct {
	words []uint64
	// used has a bit for each word that is not zero, so that visiting a nearly
	// empty set costs nearly nothing.
	used  []uint64
	count int
}

// New returns an empty set for the numbers below size.
func New(size int) Set {
	return Set{words: make([]uint64, size/64+1), used: make([]uint64, size/4096+1)}
}

// Has reports whether i is in the set.
func (s *Set) Has(i int32) bool { return s.words[i>>6]>>(i&63)&1 != 0 }

// Len returns how many numbers are in the set.
func (s *Set) Len() int { return s.count }

// Add puts i in the set.
func (s *Set) Add(i int32) {
	word := &s.words[i>>6]
	s.count += int(^*word >> (i & 63) & 1)
	*word |= 1 << (i & 63)
	s.used[i>>12] |= 1 << (i >> 6 & 63)
}

// Remove takes i out of the set.
func (s *Set) Remove(i int32) {
	word := &s.words[i>>6]
	s.count -= int(*word >> (i & 63) & 1)
	*word &^= 1 << (i & 63)
	if *word == 0 {
		s.used[i>>12] &^= 1 << (i >> 6 & 63)
	}
}

// Put adds or removes i.
func (s *Set) Put(i int32, member bool) {
	if member {
		s.Add(i)
	} else {
		s.Remove(i)
	}
}

// Clear empties the set.
func (s *Set) Clear() {
	for u, used := range s.used {
		for ; used != 0; used &= used - 1 {
			s.words[u<<6+bits.TrailingZeros64(used)] = 0
		}
		s.used[u] = 0
	}
	s.count = 0
}

// All visits the members in rising order. The loop may remove members, but may
// then still be given some of them.
func (s *Set) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for u, used := range s.used {
			for ; used != 0; used &= used - 1 {
				w := u<<6 + bits.TrailingZeros64(used)
				for word := s.words[w]; word != 0; word &= word - 1 {
					if !yield(int32(w<<6 + bits.TrailingZeros64(word))) {
						return
					}
				}
			}
		}
	}
}

// First returns the lowest member.
func (s *Set) First() (int32, bool) {
	for u, used := range s.used {
		if used != 0 {
			w := u<<6 + bits.TrailingZeros64(used)
			return int32(w<<6 + bits.TrailingZeros64(s.words[w])), true
		}
	}
	return 0, false
}
