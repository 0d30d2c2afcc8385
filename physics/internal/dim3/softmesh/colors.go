package softmesh

import (
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
)

// Colors has the first batch of each color, and then the end of the last. No two constraints of one color share
// a particle, so they can be solved in any order and on any worker.
type Colors []int32

func (c Colors) end() int32 { return c[len(c)-1] }

// lane is where a constraint is among the batches.
type lane struct{ batch, lane int32 }

// color gives each constraint the lowest color that none of its particles has yet, and a lane among batches that
// are numbered from the first.
func color(constraints []constraint, corners, particles int, first int32) (Colors, []lane) {
	// Until the sizes of all colors are known, a lane holds the color, and the place within it.
	const uncolored = -1
	lanes := filled(int32(len(constraints)), lane{batch: uncolored})
	taken := make([]uint64, particles)
	var sizes []int32
	// Each round hands out as many colors as a word has bits.
	for left := len(constraints); left > 0; clear(taken) {
		base := len(sizes)
		for i := range constraints {
			own := constraints[i].particles[:corners]
			var unusable uint64
			for _, particle := range own {
				unusable |= taken[particle]
			}
			if lanes[i].batch != uncolored || unusable == math.MaxUint64 {
				continue
			}
			free := bits.TrailingZeros64(^unusable)
			for _, particle := range own {
				taken[particle] |= 1 << free
			}
			if base+free == len(sizes) {
				sizes = append(sizes, 0)
			}
			lanes[i] = lane{int32(base + free), sizes[base+free]}
			sizes[base+free]++
			left--
		}
	}

	colors := append(make(Colors, 0, len(sizes)+1), first)
	for _, size := range sizes {
		colors = append(colors, colors.end()+(size+softlanes.Width-1)/softlanes.Width)
	}
	for i, at := range lanes {
		lanes[i] = lane{colors[at.batch] + at.lane/softlanes.Width, at.lane % softlanes.Width}
	}
	return colors, lanes
}
