package character

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
)

// maxFences is how many others can fence a character in at once. Six of its own size fit around it.
const maxFences = 10

// fence is how far another character lets a move go toward it.
type fence struct {
	shape     int32      // the other's
	direction geom3d.Vec // level, or up
	distance  float32    // from the start; below 0, it pushes
	pace      geom3d.Vec // the other's velocity
	firm      bool       // the other cannot give way, so this fence overrules those that are not firm
	pinned    bool       // the last run could not keep behind it
}

// fenceList keeps fences in the order of their directions, so that no sum over them depends on slots.
type fenceList struct {
	count  int
	fences [maxFences]fence
}

func (l *fenceList) all() []fence { return l.fences[:l.count] }

// at returns the fence that the character with a shape has set, or nil.
func (l *fenceList) at(shape int32) *fence {
	for i := range l.all() {
		if l.fences[i].shape == shape {
			return &l.fences[i]
		}
	}
	return nil
}

// add reports whether it has taken a new fence. A full list drops its farthest.
func (l *fenceList) add(f fence) (added bool) {
	byDistance := func(a, b fence) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.shape, b.shape))
	}
	if l.count < maxFences {
		l.count++
		l.fences[l.count-1] = f
	} else {
		farthest := slices.MaxFunc(l.all(), byDistance)
		if byDistance(f, farthest) > 0 {
			return false
		}
		*l.at(farthest.shape) = f
	}
	slices.SortFunc(l.all(), func(a, b fence) int {
		return cmp.Or(cmp.Compare(a.direction.X, b.direction.X), cmp.Compare(a.direction.Z, b.direction.Z), cmp.Compare(a.shape, b.shape))
	})
	return true
}

// isPinnedAgainst reports whether the character's last run could not keep behind another's fence.
func (p *progress) isPinnedAgainst(other *progress) bool {
	f := p.fences.at(other.shape)
	return f != nil && f.pinned
}

// paceOf returns the velocity of the character with a shape, if that has set a fence.
func (p *progress) paceOf(shape int32) geom3d.Vec {
	if f := p.fences.at(shape); f != nil {
		return f.pace
	}
	return geom3d.Vec{}
}

// roomBefore returns how much further a fence lets the character go. Below 0, it is past it.
func (p *progress) roomBefore(f *fence) float32 { return f.distance - p.gone().Dot(f.direction) }

// tighten has the next run stop short of the last by some distance in a direction, because of another character.
func (m move) tighten(other move, direction geom3d.Vec, shortBy float32, firm bool) {
	if shortBy <= 0 {
		return
	}
	next := fence{
		shape: other.shape, direction: direction, distance: m.gone().Dot(direction) - shortBy,
		pace: heldToSpeed(other.gone().Scale(1 / m.dt)), firm: firm,
	}
	switch old := m.fences.at(other.shape); {
	case old == nil:
		added := m.fences.add(next)
		m.due = m.due || added
	case next.distance < old.distance || firm && !old.firm:
		old.distance = min(old.distance, next.distance)
		old.pace = next.pace
		old.firm = old.firm || firm
		m.due = true
	}
}

// castAtFences offers the fences that are along a vector.
func (m move) castAtFences(by geom3d.Vec, offer func(obstacle)) {
	if m.rule.passFences {
		return
	}
	for i := range m.fences.all() {
		f := &m.fences.fences[i]
		normal := f.direction.Neg()
		toward := by.Dot(f.direction)
		if room := max(m.roomBefore(f), 0); room < toward && leadsInto(by, normal) {
			offer(obstacle{spot: spot{point: m.position, normal: normal}, shape: f.shape, fraction: room / toward, surfaceNormal: normal})
		}
	}
}

// wayBehind returns the level way that takes the character back behind its firm fences, or behind its others. If
// they leave no room, it ends equally far past each.
func (p *progress) wayBehind(firm bool) (way geom3d.Vec) {
	const maxIterations = 48
	for range maxIterations {
		var correction geom3d.Vec
		var count float32
		for i := range p.fences.all() {
			if f := &p.fences.fences[i]; f.firm == firm && f.direction.Y == 0 {
				correction = correction.AddScaled(f.direction, min(p.roomBefore(f)-way.Dot(f.direction), 0))
				count++
			}
		}
		if correction.Len() < slack/100 {
			break
		}
		way = way.AddScaled(correction, 1/count)
	}
	return way
}
