package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// arena is a level whose characters are all capsules, or all boxes.
type arena struct {
	level
	box bool
}

// inEachArena runs a test both ways up, with each shape of character.
func inEachArena(t *testing.T, test func(arena)) {
	for _, box := range []bool{false, true} {
		t.Run(fmt.Sprint("box is ", box), func(t *testing.T) {
			withEachUp(t, func(l level) { test(arena{l, box}) })
		})
	}
}

// spawn adds a character just above a height.
func (a arena) spawn(x, height float64, def physics.CharacterDef) physics.Character {
	def.Position = a.at(x, height+0.01)
	def.Box = a.box
	return a.character(def)
}

// block adds a box between two corners.
func (l level) block(kind physics.BodyType, x0, bottom, x1, top float64, def physics.ShapeDef) physics.Body {
	body := physics.BodyDef{Type: kind, Position: l.at((x0+x1)/2, (bottom+top)/2)}
	return l.Body(l.add(body, geom.Box(float32(x1-x0)/2, float32(top-bottom)/2), def))
}

func (l level) wall(x0, bottom, x1, top float64) {
	l.block(physics.Static, x0, bottom, x1, top, physics.ShapeDef{})
}

// tiles adds a floor of 1 m tiles at height 0.
func (l level) tiles(x0, x1 float64) {
	for x := x0; x < x1; x++ {
		l.wall(x, -1, x+1, 0)
	}
}

func (l level) feet(c physics.Character) float64 { return l.height(c.Position()) }

// jump returns how high a character rises in two seconds.
func (l level) jump(c physics.Character, speed float32) (rise float64) {
	start := l.feet(c)
	c.SetVelocity(l.vec(0, speed))
	for range 120 {
		l.run(1)
		rise = max(rise, l.feet(c)-start)
	}
	return rise
}

// crushesIn takes some steps, and returns their crushes.
func (l level) crushesIn(steps int) (crushes []physics.CrushEvent) {
	for range steps {
		l.run(1)
		crushes = slices.AppendSeq(crushes, l.CharacterCrushes())
	}
	return crushes
}

func touches(c physics.Character, side physics.Side) bool {
	_, found := c.Touching(side)
	return found
}
