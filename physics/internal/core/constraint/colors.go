package constraint

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// No two constraints of one color share a dynamic body, so a whole color can be solved at once, in
// vector lanes and on several workers. The coloring is greedy: a constraint takes a color when it
// appears, and keeps it. Colors run from 1 to [limit.Colors], and are solved in that order.

// OverflowColor is given to a constraint that finds no color free. Such constraints may share
// bodies, so they are solved one at a time.
const OverflowColor = 0

// Fixed stands for a body that constraints cannot move. Any number of constraints of one color may
// share it.
const Fixed = -1

const (
	// allColors has a bit for each color but the overflow color.
	allColors = (1<<limit.Colors - 1) << 1
	// lastDynamicColor is the highest color for a constraint between two dynamic bodies. The rest are
	// kept for constraints against fixed bodies, so that the ground is solved last and wins.
	lastDynamicColor = limit.Colors - 4
)

// ColorMasks holds, for each body, a bit for each color that its constraints have taken.
type ColorMasks []uint32

func (m ColorMasks) taken(body int32) uint32 {
	if body == Fixed {
		return 0
	}
	return m[body]
}

// Pick takes a color that is free on both bodies, or returns [OverflowColor]. It takes the lowest
// for two dynamic bodies, and otherwise the highest.
func (m ColorMasks) Pick(a, b int32) uint8 {
	free := allColors &^ (m.taken(a) | m.taken(b))
	if free == 0 {
		return OverflowColor
	}
	color := bits.Len32(free) - 1
	if a != Fixed && b != Fixed {
		color = bits.TrailingZeros32(free)
		if color > lastDynamicColor {
			return OverflowColor
		}
	}
	m.Take(a, b, uint8(color))
	return uint8(color)
}

// Take marks a color on both bodies, and reports whether it was free on both. The overflow color is
// always free.
func (m ColorMasks) Take(a, b int32, color uint8) bool {
	bit := (uint32(1) << (color & 31)) &^ (1 << OverflowColor)
	free := (m.taken(a)|m.taken(b))&bit == 0
	if a != Fixed {
		m[a] |= bit
	}
	if b != Fixed {
		m[b] |= bit
	}
	return free
}

// Release frees a color on both bodies.
func (m ColorMasks) Release(a, b int32, color uint8) {
	if a != Fixed {
		m[a] &^= 1 << color
	}
	if b != Fixed {
		m[b] &^= 1 << color
	}
}
