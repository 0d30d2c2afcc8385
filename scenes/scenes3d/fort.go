package scenes3d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Fort shows voxels.
var Fort = kit.Scene{
	Name:    "fort3d",
	About:   "A fort of voxels. Shell it: what loses its support falls, and breaks again where it lands.",
	Keys:    []kit.Key{{Keys: "B", Does: "fire a shell at the pointer"}},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit3d.GravitySetting,
		kit.InGame(kit.Setting{Name: "Blast", Unit: "m", Min: 0.4, Max: 2, Step: 0.1}, func(g *fortGame) *float32 { return &g.Blast }),
	},
	Inputs:    fortScript,
	NudgeGame: fault.ChangeGame(func(g *fortGame) { g.Shots++ }),
	Form: &kit3d.Form{
		View: fortView,
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 512, Shapes: 512, Contacts: 8000, Joints: 8, Geometries: 1, Chunks: 900, GameBytes: 256},
		},
		Build:      buildFort,
		NewRule:    fortRule,
		StatusLine: fortStatus,
		Toys:       kit.Toys{Size: 0.9, Density: 1000},
	},

	ScreenshotStep: 215,
}

var fortView = kit3d.View{Bounds: kit3d.Bounds(-13, 0, -11, 13, 17, 11), Yaw: 0.4, Pitch: 0.36}

const (
	stoneDensity = 2000 // kg/m³
	// mostRubble is how many fragments are kept. The world has room for those that one step can add.
	mostRubble = 160
	// crumbCells is the most cells of a fragment that is cleared away at once.
	crumbCells = 2
	// boulderCells is the fewest cells of a fragment that breaks up when it lands, and is cleared away last.
	boulderCells = 300
	// ruinPercent is how much of the fort is left standing when it is built anew.
	ruinPercent = 35
)

// fortGame is the fort's game block. A new shell replaces the oldest.
type fortGame struct {
	Fort   physics3d.ShapeID
	Cells  int32 // of the fort as it was built
	Shells [4]physics3d.BodyID
	Shots  uint32
	Blast  float32 // m: the radius of the hole that a shell makes
}

func buildFort(b *kit3d.Builder) {
	b.Body(physics3d.BodyDef{Position: geom3d.Pos{Y: -1}}, physics3d.ShapeDef{UserData: role.Grass}, geom3d.Box(150, 1, 150))
	game := fortGame{Blast: 1.1}
	game.raiseFort(b)
	b.Check(kit.SetGame(b.World, game))
}

// raiseFort builds the fort, in place of all the voxels that there are.
func (g *fortGame) raiseFort(b *kit3d.Builder) {
	w := b.World
	for id := range w.Shapes() {
		if w.Voxels(id).Valid() {
			b.Destroy(w.Shape(id).Body())
		}
	}
	g.Fort = b.Voxels(physics3d.BodyDef{AngularDamping: 0.2, SleepSpeed: physics.Some(0.15)}, physics3d.VoxelsDef{CellSize: fortCellSize},
		physics3d.ShapeDef{Density: physics.Some(stoneDensity), Friction: physics.Some(0.7), UserData: role.Painted})
	b.Check(w.Voxels(g.Fort).Write(fortFrom, fortTo, fortPayloads()))
	g.Cells = int32(w.Voxels(g.Fort).Count())
}

func (g *fortGame) percentStanding(w *physics3d.World) int {
	return 100 * w.Voxels(g.Fort).Count() / max(int(g.Cells), 1)
}

func fortStatus(w *physics3d.World) string {
	game, _ := kit.GameIn[fortGame](w)
	return fmt.Sprintf("%d%% standing", game.percentStanding(w))
}

func fortRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[fortGame](w)
	return func(in kit.Input, _ float32) error {
		game := block.Get()
		b := kit3d.Builder{World: w}
		if game.percentStanding(w) < ruinPercent {
			game.raiseFort(&b)
		}
		clearRubble(w)
		game.breakSomething(&b)
		if target, aimed := fortView.Target(w, in.Ray); aimed && in.Pressed.Has(kit.Fire) {
			game.fire(&b, in.Ray.Origin, target)
		}
		block.Set(game)
		return b.Err
	}, err
}

// breakSomething breaks at most one thing, which bounds the fragments that a step can add.
func (g *fortGame) breakSomething(b *kit3d.Builder) {
	if center, age, blasted := kit3d.LastBlast(b.World); blasted && age == 0 { // The user has set it off.
		g.carve(b.World, center)
		return
	}
	burst := g.burstShell(b)
	if !burst {
		breakBoulder(b.World)
	}
}

func (g *fortGame) fire(b *kit3d.Builder, eye, target geom3d.Pos) {
	const distance, speed = 22, 55 // m, m/s
	slot := &g.Shells[g.Shots%uint32(len(g.Shells))]
	b.Destroy(*slot)
	*slot = b.Body(kit3d.Throw(b.World, eye, target, distance, speed),
		physics3d.ShapeDef{Density: physics.Some(2000), UserData: role.Ball}, geom3d.Sphere{Radius: 0.25})
	g.Shots++
}

// burstShell bursts the first shell that has struck something, and reports whether there is one.
func (g *fortGame) burstShell(b *kit3d.Builder) bool {
	w := b.World
	for hit := range w.ContactHits() {
		for _, shell := range g.Shells {
			if _, struck := hit.Other(shell); !struck || !w.Body(shell).Valid() {
				continue
			}
			// It bursts a little way in, so that it throws some rubble back out.
			inward := hit.Normal
			if hit.BodyB == shell {
				inward = inward.Neg()
			}
			center := hit.Point.Add(inward.Scale(0.4))
			b.Destroy(shell)
			b.Blast(center, 0, 0) // for its flash
			g.carve(w, center)
			return true
		}
	}
	return false
}

func (g *fortGame) carve(w *physics3d.World, center geom3d.Pos) {
	w.Carve(physics3d.CarveDef{Position: center, Radius: g.Blast, Rubble: 0.55, Impulse: 5500})
}

// breakBoulder crumbles the first large fragment that has landed hard, about where it struck.
func breakBoulder(w *physics3d.World) {
	const hard = 4 // m/s
	isBoulder := func(id physics3d.ShapeID) bool {
		return w.Voxels(id).Count() >= boulderCells && w.Body(w.Shape(id).Body()).Type() == physics3d.Dynamic
	}
	isSolid := func(id physics3d.BodyID) bool { return w.Body(id).Valid() && w.Body(id).Type() == physics3d.Static }
	for hit := range w.ContactHits() {
		if hit.Speed > hard && (isBoulder(hit.ShapeA) && isSolid(hit.BodyB) || isBoulder(hit.ShapeB) && isSolid(hit.BodyA)) {
			w.Carve(physics3d.CarveDef{Position: hit.Point, Radius: 0.3, Rubble: 1.3})
			return
		}
	}
}

// clearRubble notes in each new fragment's user data when it broke off, and clears away the crumbs and the oldest.
func clearRubble(w *physics3d.World) {
	for fragment := range w.FragmentEvents() {
		switch body := w.Body(fragment.Body); {
		case !body.Valid():
		case fragment.Cells <= crumbCells:
			body.Destroy()
		default:
			body.SetUserData(w.StepCount())
		}
	}
	for {
		count, first := rubbleOf(w)
		if count <= mostRubble {
			return
		}
		first.Destroy()
	}
}

// rubbleOf counts the fragments, and finds the one that is to go first.
func rubbleOf(w *physics3d.World) (count int, first physics3d.Body) {
	const boulderGrace = 1 << 32 // steps
	var earliest uint64
	for id := range w.Shapes() {
		cells := w.Voxels(id)
		if cells.Source() == (physics3d.ShapeID{}) {
			continue
		}
		body := w.Body(w.Shape(id).Body())
		due := body.UserData()
		if cells.Count() >= boulderCells {
			due += boulderGrace
		}
		count++
		if count == 1 || due < earliest {
			first, earliest = body, due
		}
	}
	return count, first
}

// fortScript first shoots away the shaft of the watchtower, and then that of each corner tower in turn. Every third
// shell of those goes anywhere.
func fortScript(seed, step uint64) kit.Input {
	const period, fire, shotsAtATower = 40, 20, 12
	if step%period != fire {
		return kit.Input{}
	}
	shot := step / period
	opening := [...]geom3d.Pos{{X: 3.1, Y: 7, Z: -1.5}, {X: -5, Y: 2.5, Z: 8}, {X: 4, Y: 7, Z: -1.8}, {X: 3.5, Y: 7.8, Z: -2}, {X: 3.5, Y: 6.5, Z: -2}}
	if shot < uint64(len(opening)) {
		return fortView.Press(kit.Fire, opening[shot])
	}
	if shot%3 == 0 {
		return fortView.Press(kit.Fire, kit3d.RandomIn(kit3d.Bounds(-9, 0.5, -7, 9, 3, 8), seed, shot))
	}
	towers := [...]geom3d.Vec{{X: 9.5, Z: 7.5}, {X: -9.5, Z: 7.5}, {X: 9.5, Z: -7.5}, {X: -9.5, Z: -7.5}}
	tower := towers[shot/shotsAtATower%uint64(len(towers))]
	target := kit3d.RandomIn(kit3d.Bounds(-1.8, 3.6, -1.8, 1.8, 4.4, 1.8), seed, shot).Add(tower)
	return kit.Input{Held: kit.Fire, Pressed: kit.Fire, Ray: kit.RayThrough(target.Add(tower.Scale(2).Add(kit3d.Vec(0, 3, 0))), target)}
}
