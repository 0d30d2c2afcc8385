package fault

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
)

// nudge is one way to make a difference, and to see whether it is still there.
type nudge struct {
	apply    func(*physics.World)
	persists func(a, b *physics.World) bool
	priority float32 // the higher is tried first
}

// nudgesOf lists the ways to plant a kind of fault in a world, the most promising first.
func nudgesOf(kind string, s *kit.Scene, w *physics.World) []nudge {
	var nudges []nudge
	switch kind {
	case "world":
		nudges = worldNudges(w)
	case "bodies":
		nudges = bodyNudges(w)
	case "joints":
		nudges = jointNudges(w)
	case "particles":
		nudges = particleNudges(w)
	case "volumes":
		nudges = volumeNudges(w)
	case "game":
		nudges = gameNudges(w, s.NudgeGame)
	}
	slices.SortStableFunc(nudges, func(a, b nudge) int { return cmp.Compare(b.priority, a.priority) })
	return nudges
}

// ulpMore returns the next float away from zero.
func ulpMore(x float32) float32 { return math.Float32frombits(math.Float32bits(x) + 1) }

// nudged returns a vector whose larger component is one ulp larger.
func nudged(v geom.Vec) geom.Vec {
	if max(v.X, -v.X) >= max(v.Y, -v.Y) {
		return geom.Vec{X: ulpMore(v.X), Y: v.Y}
	}
	return geom.Vec{X: v.X, Y: ulpMore(v.Y)}
}

func partDiffers(p physics.Part) func(a, b *physics.World) bool {
	return func(a, b *physics.World) bool { return a.HashParts().Of(p) != b.HashParts().Of(p) }
}

// worldNudges changes the gravity.
func worldNudges(*physics.World) []nudge {
	return []nudge{{apply: func(w *physics.World) { w.SetGravity(nudged(w.Gravity())) }, persists: partDiffers(physics.PartWorld)}}
}

// bodyNudges prefers fast bodies, which are awake already, so that the call changes only their velocity.
func bodyNudges(w *physics.World) (nudges []nudge) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() != physics.Static && body.Enabled() {
			nudges = append(nudges, nudge{
				apply: func(w *physics.World) { w.Body(id).SetVelocity(nudged(w.Body(id).Velocity())) },
				persists: func(a, b *physics.World) bool {
					p, q := a.Body(id), b.Body(id)
					return p.Velocity() != q.Velocity() || p.Pose() != q.Pose() || p.Awake() != q.Awake()
				},
				priority: body.Velocity().Len(),
			})
		}
	}
	return nudges
}

// jointNudges moves an anchor. It prefers one away from the origin, where an ulp is larger.
func jointNudges(w *physics.World) (nudges []nudge) {
	for id := range w.Joints() {
		anchor, _ := w.Joint(id).Anchors()
		nudges = append(nudges, nudge{
			apply: func(w *physics.World) {
				a, b := w.Joint(id).Anchors()
				w.Joint(id).SetAnchors(nudged(a), b)
			},
			persists: func(a, b *physics.World) bool {
				p, _ := a.Joint(id).Anchors()
				q, _ := b.Joint(id).Anchors()
				return p != q
			},
			priority: min(anchor.Len(), 1),
		})
	}
	return nudges
}

// particleNudges prefers fast particles.
func particleNudges(w *physics.World) (nudges []nudge) {
	for id := range w.Particles() {
		nudges = append(nudges, nudge{
			apply: func(w *physics.World) { w.Particle(id).SetVelocity(nudged(w.Particle(id).Velocity())) },
			persists: func(a, b *physics.World) bool {
				p, q := a.Particle(id), b.Particle(id)
				return p.Velocity() != q.Velocity() || p.Position() != q.Position()
			},
			priority: w.Particle(id).Velocity().Len(),
		})
	}
	return nudges
}

// volumeNudges falls back on the user data, since a tide sets flow and surface on every step.
func volumeNudges(w *physics.World) (nudges []nudge) {
	persists := partDiffers(physics.PartVolumes)
	for id := range w.Volumes() {
		flow := w.Volume(id).Flow()
		surface := w.Volume(id).Surface()
		nudges = append(nudges,
			nudge{func(w *physics.World) { w.Volume(id).SetFlow(nudged(flow)) }, persists, flow.Len()},
			nudge{func(w *physics.World) { w.Volume(id).SetSurface(math.Nextafter(surface, surface-1)) }, persists, 1e-3},
			nudge{func(w *physics.World) { w.Volume(id).SetUserData(w.Volume(id).UserData() ^ 1) }, persists, -1})
	}
	return nudges
}

// gameNudges tries the scene's own change to its game block, if it has one, and then the
// bytes beside the block.
func gameNudges(w *physics.World, change func(*physics.World)) []nudge {
	var nudges []nudge
	persists := partDiffers(physics.PartGame)
	// A block that has no type yet must not be given one.
	_, err := physics.GameOf[struct{}](w)
	hasType := err != nil
	if hasType && change != nil {
		nudges = append(nudges, nudge{apply: change, persists: persists})
	}
	appendByte := func(w *physics.World) {
		_ = w.SetGameData(append(w.GameData(nil), 1)) // Without room for it, the nudge does not last.
	}
	return append(nudges, nudge{apply: appendByte, persists: persists})
}

// ChangeGame returns a function that changes a world's game block, if that is a T.
// It makes a scene's NudgeGame, whose call is then reported in this file like the other faults.
// If it were inlined into a scene's package, that report would lose the start of the path.
//
//go:noinline
func ChangeGame[T any](change func(*T)) func(*physics.World) {
	return func(w *physics.World) {
		if block, err := physics.GameOf[T](w); err == nil {
			game := block.Get()
			change(&game)
			block.Set(game)
		}
	}
}
