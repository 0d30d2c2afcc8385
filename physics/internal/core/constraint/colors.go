package constraint

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Fixed stands for a body that constraints cannot move. Any number of
// constraints of one color may share it.
const Fixed = -1

// reserved is how many of the last colors are kept for constraints against
// fixed bodies. Those are solved last, so that the ground has the final word.
const reserved = 4

// ColorMasks holds, for each body, the set of colors that its constraints have.
// Colors run from 1 to [limit.Colors], and 0 is no color.
type ColorMasks []uint32

func (p ColorMasks) taken(body int32) uint32 {
	if body == Fixed {
		return 0
	}
	return p[body]
}

// Pick takes a color that is free on both bodies, or returns 0.
func (p ColorMasks) Pick(a, b int32) uint8 {
	free := ^(p.taken(a) | p.taken(b)) & (1<<(limit.Colors+1) - 2)
	color := 0
	if a == Fixed || b == Fixed {
		color = max(bits.Len32(free)-1, 0)
	} else if lowest := bits.TrailingZeros32(free); lowest <= limit.Colors-reserved {
		color = lowest
	}
	p.Take(a, b, uint8(color))
	return uint8(color)
}

// Take marks a color on both bodies, and reports whether it was free on both.
func (p ColorMasks) Take(a, b int32, color uint8) bool {
	bit := uint32(1) << (color & 31) &^ 1
	free := (p.taken(a)|p.taken(b))&bit == 0
	if a != Fixed {
		p[a] |= bit
	}
	if b != Fixed {
		p[b] |= bit
	}
	return free
}

// Release frees a color on both bodies.
func (p ColorMasks) Release(a, b int32, color uint8) {
	if a != Fixed {
		p[a] &^= 1 << color
	}
	if b != Fixed {
		p[b] &^= 1 << color
	}
}
