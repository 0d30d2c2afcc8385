package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// wall is an obstacle that has turned a walk aside.
type wall struct {
	obstacle
	facing geom3d.Vec // the level unit vector away from it, for one who walks on the ground there
}

// wallList is the walls that a walk has met, in order.
type wallList struct {
	count    int
	walls    [maxSlides]wall
	cornered bool // the last two left no way on
}

func (l *wallList) all() []wall { return l.walls[:l.count] }

// walk goes along a level vector, up any slope that is not too steep and, on the ground, up steps. It slides
// along the walls that it meets, and returns them.
func (m move) walk(wish geom3d.Vec, grounded bool) (met wallList) {
	by := wish
	ground := up
	for range maxSlides {
		hit, found := m.advance(geom3d.Vec{X: by.X, Y: -by.Dot(ground) / ground.Y, Z: by.Z})
		if !found {
			break
		}
		wish = wish.Scale(1 - hit.fraction)
		by = by.Scale(1 - hit.fraction)
		if m.isWalkable(hit.normal) {
			ground = hit.normal
			continue
		}
		// On a slope, a level way leads up or down as well, and so nearer to a wall that leans.
		facing := level(hit.normal.AddScaled(ground, -hit.normal.Y/ground.Y)).Unit()
		if grounded && m.stepUp(by, &hit) {
			break
		}
		met.walls[met.count] = wall{hit, facing}
		met.count++
		by = outOf(wish, facing)
		if met.count > 1 {
			before := met.walls[met.count-2].facing
			met.cornered = leadsInto(by, before) && facing.Dot(before) < 0.9998
		}
		if met.cornered || facing == (geom3d.Vec{}) {
			break
		}
	}
	return met
}

// stepUp tries going up, on along a level vector and down again, to get over an obstacle. It succeeds if that ends
// further on, on ground no higher than a step. Otherwise the character stays where it was.
func (m move) stepUp(by geom3d.Vec, over *obstacle) (climbed bool) {
	inward := level(over.normal).Unit().Neg()
	wanted := by.Dot(inward)
	if wanted < 1e-3*slack {
		return false
	}
	// Less than twice the skin would not get the character over an edge that is not yet under it.
	if !m.canStandOn(over) && wanted < 2*skin {
		by = by.AddScaled(inward, 2*skin-wanted)
		wanted = 2 * skin
	}
	start := m.position
	m.advance(upward(m.StepHeight))
	m.walk(by, false)
	gone := m.position.Sub(start)
	climbed = gone.Dot(inward) > min(skin, wanted/2)
	if climbed {
		hit, found := m.advance(upward(-gone.Y - skin))
		if found {
			_, stands := m.footingAt(hit)
			climbed = stands && hit.point.Sub(start).Y <= m.StepHeight+skin/2
		}
	}
	if !climbed {
		m.position = start
	}
	return climbed
}

// meetWalls takes from the character's velocity what walls have stopped. A dynamic body is pushed instead,
// and another character followed.
func (m move) meetWalls(met *wallList) {
	stopsDead := met.cornered
	for i := range met.all() {
		w := &met.walls[i]
		m.noteTouch(&w.obstacle, sideFacing(w.normal))
		var pace float32 // at which the wall comes on, over the character's ground
		switch body := m.bodyOf(w.shape); {
		case body.Character:
			pace = m.paceOf(w.shape).Sub(m.GroundVelocity).Dot(w.facing)
			stopsDead = false
		case body.Type == state.Dynamic:
			m.shoveBody(w)
			stopsDead = false
			continue
		}
		if away := m.Velocity.Dot(w.facing); away < 0 {
			m.Velocity = m.Velocity.AddScaled(w.facing, geom.Clamp(pace, away, 0)-away)
		}
		m.Knockback = outOf(m.Knockback, w.facing)
	}
	if stopsDead {
		m.Velocity = upward(m.Velocity.Y)
		m.Knockback = geom3d.Vec{}
	}
}
