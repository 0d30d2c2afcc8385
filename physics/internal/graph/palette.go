package graph

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/state"
)

// Fixed stands for a body that constraints cannot move. Any number of
// constraints of one colour may share it.
const Fixed = -1

// Paintable returns a body's number if it is dynamic, and otherwise [Fixed].
func Paintable(bodies []state.Body, body int32) int32 {
	if bodies[body].Type != state.Dynamic {
		return Fixed
	}
	return body
}

// reserved is how many of the last colours are kept for constraints against
// fixed bodies. Those are solved last, so that the ground has the final word.
const reserved = 4

// Palette holds, for each body, the set of colours that its constraints have.
// Colours run from 1 to [limit.Colours], and 0 is no colour.
type Palette []uint32

func (p Palette) taken(body int32) uint32 {
	if body == Fixed {
		return 0
	}
	return p[body]
}

// Pick takes a colour that is free on both bodies, or returns 0.
func (p Palette) Pick(a, b int32) uint8 {
	free := ^(p.taken(a) | p.taken(b)) & (1<<(limit.Colours+1) - 2)
	colour := 0
	if a == Fixed || b == Fixed {
		colour = max(bits.Len32(free)-1, 0)
	} else if lowest := bits.TrailingZeros32(free); lowest <= limit.Colours-reserved {
		colour = lowest
	}
	p.Take(a, b, uint8(colour))
	return uint8(colour)
}

// Take marks a colour on both bodies, and reports whether it was free on both.
func (p Palette) Take(a, b int32, colour uint8) bool {
	bit := uint32(1) << (colour & 31) &^ 1
	free := (p.taken(a)|p.taken(b))&bit == 0
	if a != Fixed {
		p[a] |= bit
	}
	if b != Fixed {
		p[b] |= bit
	}
	return free
}

// Release frees a colour on both bodies.
func (p Palette) Release(a, b int32, colour uint8) {
	if a != Fixed {
		p[a] &^= 1 << colour
	}
	if b != Fixed {
		p[b] &^= 1 << colour
	}
}
