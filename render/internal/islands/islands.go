// Package islands groups the bodies that touch or are joined, for the overlay that colors them.
package islands

// None is the island of a body that was not added.
const None = -1

// Sets is a union-find over the indices of bodies. An island goes by its lowest index, so it keeps
// its color from frame to frame. The zero value is empty.
type Sets struct{ parents []int }

// Reset forgets every body.
func (s *Sets) Reset() { s.parents = s.parents[:0] }

// Add puts a body in an island of its own.
func (s *Sets) Add(body int) {
	for len(s.parents) <= body {
		s.parents = append(s.parents, None)
	}
	s.parents[body] = body
}

// Find returns a body's island. Any index is allowed, as a mouse joint has no first body.
func (s *Sets) Find(body int) int {
	if body < 0 || body >= len(s.parents) || s.parents[body] == None {
		return None
	}
	for s.parents[body] != body {
		s.parents[body] = s.parents[s.parents[body]]
		body = s.parents[body]
	}
	return body
}

// Join merges the islands of two bodies, if both have one.
func (s *Sets) Join(a, b int) {
	rootA, rootB := s.Find(a), s.Find(b)
	if rootA != None && rootB != None {
		s.parents[max(rootA, rootB)] = min(rootA, rootB)
	}
}
