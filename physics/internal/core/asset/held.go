package asset

// Held is the assets that a set had at one time, which it keeps alive for a checkpoint. All the
// checkpoints that are taken while the set keeps its members share one.
type Held struct {
	entries []entry
	memory  int64
	holders int  // the checkpoints, and the set that still has these members
	home    *Set // whose spare it becomes
}

// Hold returns the set's present members. The caller must release them.
func (s *Set) Hold() *Held {
	if s.held == nil {
		s.held = s.takeSpare()
		s.held.entries = append(s.held.entries, s.entries...)
		s.held.memory = s.memory
		s.held.holders = 1
	}
	s.held.holders++
	return s.held
}

func (s *Set) takeSpare() *Held {
	last := len(s.spare) - 1
	if last < 0 {
		return &Held{home: s}
	}
	h := s.spare[last]
	s.spare = s.spare[:last]
	return h
}

// Release undoes [Set.Hold].
func (h *Held) Release() {
	h.holders--
	if h.holders > 0 {
		return
	}
	clear(h.entries)
	h.entries = h.entries[:0]
	h.home.spare = append(h.home.spare, h)
}

// dropHeld follows a change of the set's members.
func (s *Set) dropHeld() {
	if s.held != nil {
		s.held.Release()
		s.held = nil
	}
}

// DropSpares leaves to the garbage collector the memory that only more checkpoints would need.
func (s *Set) DropSpares() {
	s.dropHeld()
	s.spare = nil
}

// IsStill reports whether the set has not changed its members since it had these.
func (s *Set) IsStill(h *Held) bool { return s.held == h }

// StageHeld fills an empty set with the assets of a checkpoint.
func (s *Set) StageHeld(h *Held) {
	h.holders++
	s.contents = contents{entries: append(s.entries, h.entries...), memory: h.memory, held: h}
}
