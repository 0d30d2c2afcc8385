package sim

import (
	"bytes"
	"encoding/binary"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
)

// The calls on the game's own state.
var (
	SetGame     = declare[GameArgs](5, "Game.Set")
	SetGameData = declare[GameDataArgs](9, "SetGameData")
)

// GameDataArgs are the arguments of [SetGameData]. Its tail is the bytes.
type GameDataArgs struct{ tailed }

func (*GameDataArgs) check(s *Sim) error {
	if len(s.calls.tail) > cap(s.GameData) {
		return &fault.Capacity{Name: "Capacity.GameBytes", Have: cap(s.GameData), Need: len(s.calls.tail)}
	}
	return nil
}

func (*GameDataArgs) apply(s *Sim) { s.GameData = append(s.GameData[:0], s.calls.tail...) }

// GameArgs are the arguments of [SetGame]. Its tail is the names of the block's
// fields, if the block has none yet, and then the runs of bytes that change: each
// an offset and a length of four bytes, and the new bytes.
type GameArgs struct {
	tailed
	Names int32 `range:"index"` // their length
}

const runHead = 8

// AppendGameRuns appends the runs that turn the block into the packed bytes. They
// are at most one run's head longer than those. A run holds whole fields, so that it
// can be read without the block: field returns where the one with a byte starts and ends.
func (s *Sim) AppendGameRuns(tail, packed []byte, field func(at int) (start, end int)) []byte {
	differs := func(i int) bool {
		return i < len(s.Game) && packed[i] != s.Game[i] || i >= len(s.Game) && packed[i] != 0
	}
	for start := 0; start < len(packed); start++ {
		if !differs(start) {
			continue
		}
		// A gap shorter than a head is cheaper to carry than to skip.
		var end int
		start, end = field(start)
		for i := end; i < len(packed); i++ {
			from, to := field(i)
			if from >= end+runHead {
				break
			}
			if differs(i) {
				end = to
			}
		}
		tail = binary.LittleEndian.AppendUint32(tail, uint32(start))
		tail = binary.LittleEndian.AppendUint32(tail, uint32(end-start))
		tail = append(tail, packed[start:end]...)
		start = end - 1
	}
	return tail
}

func (c *GameArgs) eachRun(s *Sim, visit func(at int, run []byte)) bool {
	return EachGameRun(s.calls.tail[c.Names:], cap(s.Game), visit)
}

// EachGameRun visits the runs of a [SetGame], and reports whether they are whole and
// fit a block of some size.
func EachGameRun(runs []byte, room int, visit func(at int, run []byte)) bool {
	for rest := runs; len(rest) > 0; {
		if len(rest) < runHead {
			return false
		}
		at, size := uint64(binary.LittleEndian.Uint32(rest)), uint64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[runHead:]
		if size > uint64(len(rest)) || at+size > uint64(room) {
			return false
		}
		visit(int(at), rest[:size])
		rest = rest[size:]
	}
	return true
}

func (c *GameArgs) check(s *Sim) error {
	if int(c.Names) > min(len(s.calls.tail), cap(s.GameNames)) || !c.eachRun(s, func(int, []byte) {}) {
		return fault.New(fault.ErrInvalid, "the change does not fit the game block")
	}
	if c.Names > 0 && len(s.GameNames) > 0 {
		return fault.New(fault.ErrInvalid, "the game block already holds another type, %s", []byte(s.GameNames))
	}
	return audit.CheckGameNames(s.calls.tail[:c.Names])
}

func (c *GameArgs) apply(s *Sim) {
	s.GameNames = append(s.GameNames, s.calls.tail[:c.Names]...)
	c.eachRun(s, func(at int, run []byte) {
		if used, end := len(s.Game), at+len(run); end > used {
			s.Game = s.Game[:end]
			clear(s.Game[used:])
		}
		copy(s.Game[at:], run)
	})
	s.Game = s.Game[:len(bytes.TrimRight(s.Game, "\x00"))]
}
