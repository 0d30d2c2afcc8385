// Package bitset is a set of slot numbers that is always visited in rising
// order, whatever order it was filled in. It allocates only in [New].
package bitset

import (
	"iter"
	"math/bits"
)

// Set holds numbers from 0 up to the size that it was made with.
type Set struct {
	// Number i is bit i&63 of word i>>6.
	words []uint64
	// used has, in the same way, a bit for each word that is not zero, so that
	// visiting a nearly empty set costs nearly nothing.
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
	w, bit := i>>6, i&63
	s.count += int(^s.words[w] >> bit & 1) // 1 if i was absent, without a branch
	s.words[w] |= 1 << bit
	s.used[w>>6] |= 1 << (w & 63)
}

// Remove takes i out of the set.
func (s *Set) Remove(i int32) {
	w, bit := i>>6, i&63
	s.count -= int(s.words[w] >> bit & 1) // 1 if i was present, without a branch
	s.words[w] &^= 1 << bit
	if s.words[w] == 0 {
		s.used[w>>6] &^= 1 << (w & 63)
	}
}

// Put adds i if it should be a member, and otherwise removes it.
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

// Words visits the members 64 at a time, in rising order. It yields a number, and a bit for
// each member from that number on.
func (s *Set) Words() iter.Seq2[int, uint64] {
	return func(yield func(first int, members uint64) bool) {
		for u, used := range s.used {
			for ; used != 0; used &= used - 1 {
				w := u<<6 + bits.TrailingZeros64(used)
				if !yield(w<<6, s.words[w]) {
					return
				}
			}
		}
	}
}

// First returns the lowest member, or false if the set is empty.
func (s *Set) First() (int32, bool) {
	for u, used := range s.used {
		if used != 0 {
			w := u<<6 + bits.TrailingZeros64(used)
			return int32(w<<6 + bits.TrailingZeros64(s.words[w])), true
		}
	}
	return 0, false
}
