// Package shadow finds how much of the sun a place sees, by shadow maps (Lance Williams, "Casting Curved
// Shadows on Curved Surfaces", 1978).
//
// A map lies level, and the scene is projected onto it along the sun's rays. A texel holds the height
// of the highest thing on its ray. Heights, unlike distances from the sun, are constant across a
// floor. So a floor never shadows itself, and one comparison clears a whole block of it.
//
// There are three maps, each around the one before and four times as wide. A place reads the finest
// that has it.
package shadow

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Sun is the unit vector towards the sun.
var Sun = space.Vec{X: -0.48, Y: 0.72, Z: 0.50}.Unit()

// lean is the way along a ray of the sun that gains a meter of height.
var lean = Sun.Scale(1 / Sun.Y)

const (
	levelCount = 3
	levelRatio = 4

	side      = 1024            // texels
	rowBytes  = 2 * (side + 32) // The padding takes writes past the end, and keeps rows in different cache sets.
	bandRows  = 64
	blockBits = 4 // a block is 16 texels a side
	blockSide = side >> blockBits

	// Bands is how many parts of the maps can be drawn at once.
	Bands         = levelCount * bandsPerLevel
	bandsPerLevel = side / bandRows

	// A map is read within outerReach texels of its middle. From innerReach on, it fades into the next.
	outerReach = side/2 - 4
	innerReach = outerReach - 56

	// A height has 15 bits, so that four can be compared in one subtraction. The margins leave room
	// for a slope across the filter.
	stepsPerTexel = 8
	lowestHeight  = 1024
	highestHeight = 1<<15 - 1024
	middleHeight  = 1 << 14
)

// Maps is the shadow maps of one frame. They take 6.5 MB.
type Maps struct {
	levels [levelCount]level
}

// level is one map. Its coordinates are a texel's column, a height in steps, and a texel's row.
type level struct {
	texelsPerMeter float64
	eye            space.Vec // in the map's coordinates

	// blockTops holds for each block a height that none of its texels is above.
	blockTops [blockSide][blockSide]uint16
	heights   [side * rowBytes]byte // little-endian; 0 where nothing casts a shadow
}

// flatten slides a place along its ray of the sun to the eye's height, and keeps its own height as y.
func flatten(p space.Vec) space.Vec {
	return space.Vec{X: p.X - lean.X*p.Y, Y: p.Y * stepsPerTexel, Z: p.Z - lean.Z*p.Y}
}

// locate returns the map's coordinates of a flattened place.
func (l *level) locate(flat space.Vec) space.Vec { return l.eye.AddScaled(flat, l.texelsPerMeter) }

// Aim lays the finest map over about a width, in meters, around a focus. The eye is a place in the
// world. Texels keep their places in the world as it moves, so that shadows do not shimmer.
func (m *Maps) Aim(eye, focus space.Vec, width float64) {
	const sizesPerOctave = 4
	texel := math.Exp2(math.Round(math.Log2(width/side)*sizesPerOctave) / sizesPerOctave)
	ahead := space.Vec{X: focus.X, Z: focus.Z}.Scale(1 / focus.Len())
	for i := range m.levels {
		l := &m.levels[i]
		l.texelsPerMeter = 1 / texel
		center := focus
		if i > 0 {
			center = center.AddScaled(ahead, texel*side/5) // Little behind the focus is in view.
		}
		ideal := space.Vec{X: side / 2, Y: middleHeight, Z: side / 2}.AddScaled(flatten(center), -l.texelsPerMeter)
		phase := flatten(space.Vec{X: math.Mod(eye.X, texel), Z: math.Mod(eye.Z, texel)})
		phase.X -= math.Mod(lean.X*eye.Y, texel)
		phase.Z -= math.Mod(lean.Z*eye.Y, texel)
		l.eye = space.Vec{X: math.Round(ideal.X), Y: ideal.Y, Z: math.Round(ideal.Z)}.AddScaled(phase, l.texelsPerMeter)
		texel *= levelRatio
	}
}

// BandSet has a bit for each band.
type BandSet uint64

// BandsOf returns the bands that a caster within a ball must be drawn in.
func (m *Maps) BandsOf(center space.Vec, radius float64) (set BandSet) {
	flat := flatten(center)
	radius /= Sun.Y // The shadow of a ball is longer than the ball.
	for i := range m.levels {
		l := &m.levels[i]
		at := l.locate(flat)
		reach := radius*l.texelsPerMeter + 1
		offCenter := offCenter(at)
		if offCenter-reach > side/2 {
			continue
		}
		first := int(space.Clamp(at.Z-reach, 0, side-1)) / bandRows
		last := int(space.Clamp(at.Z+reach, 0, side-1)) / bandRows
		set |= (1<<(last-first+1) - 1) << (i*bandsPerLevel + first)
		if offCenter+reach+filterReach*levelRatio < innerReach {
			break // No place that it shadows reads a coarser map.
		}
	}
	return set
}

// offCenter returns how many texels a place is from the middle of its map, along the farther axis.
func offCenter(at space.Vec) float64 {
	// Floats of one sign are in the order of their bits, which compare without a branch.
	return math.Float64frombits(max(math.Float64bits(at.X-side/2)<<1, math.Float64bits(at.Z-side/2)<<1) >> 1)
}

// slopes returns by how many steps a plane rises from one column to the next, and one row to the next.
func slopes(normal space.Vec) (perColumn, perRow float64) {
	scale := -stepsPerTexel / normal.Dot(lean)
	return normal.X * scale, normal.Z * scale
}
