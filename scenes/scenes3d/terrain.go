package scenes3d

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Terrain shows hulls, a height field and a mesh, and the queries on them.
var Terrain = kit.Scene{
	Name:  "terrain3d",
	About: "Hulls roll down a height field into a mesh bowl. At the pointer are a ray, an overlap and a falling sphere's cast.",
	Settings: []kit.Setting{
		kit3d.GravitySetting,
		kit.InGame(kit.Setting{Name: "Reach", Unit: "m", Min: 0.5, Max: 6, Step: 0.5}, func(g *terrainGame) *float32 { return &g.Reach }),
	},
	Inputs:       terrainScript,
	ReadsPointer: true,
	NudgeGame:    fault.ChangeGame(func(g *terrainGame) { g.Made++ }),
	Form: &kit3d.Form{
		View: terrainView,
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 80, Contacts: 1500, Joints: 8, GameBytes: 1024},
		},
		Build:      buildTerrain,
		NewRule:    terrainRule,
		StatusLine: kit.StatusOf(describeProbe),
		Foreground: drawProbe,
		Toys:       kit.Toys{Size: 1.2},
	},

	ScreenshotStep: 560,
}

var terrainView = kit3d.View{Bounds: kit3d.Bounds(-22, 0, -7, 14, 15, 7), Yaw: 0.85, Pitch: 0.42}

// terrainGame is the game block. A new rock replaces the oldest.
type terrainGame struct {
	Rocks [64]physics3d.BodyID
	Made  uint32
	Wait  float32 // s until the next rock
	Ray   kit.Ray // of the pointer, when it last was over the world
	Reach float32 // m: the radius of the overlap
}

// The hill is a valley that falls along +x, and ends in a lip over the bowl.
const (
	hillStart, hillTop, hillLip, hillEnd = -27, -18, 2, 3.5 // m along x
	hillHalfWidth                        = 14               // m
	hillCell                             = 0.5              // m

	bowlCenter, bowlRadius = 8.5, 7 // m
)

// smoothstep rises from 0 at one number to 1 at another, with no slope at either.
func smoothstep(from, to, x float32) float32 {
	t := geom.Clamp((x-from)/(to-from), 0, 1)
	return float32(t * t * (3 - float32(2*t)))
}

// hillHeight returns the height of the hill, which sinks just under the ground at its edges.
func hillHeight(x, z float32) float32 {
	downhill := geom.Clamp((x-hillTop)/(hillLip-hillTop), 0, 1)
	floor := calc.Lerp(12, 3.3, downhill)
	across := geom.Abs(z - float32(1.2*geom.Sin(0.25*(x-hillLip))))
	banks := float32(calc.Lerp(2.2, 1.4, downhill) * smoothstep(1, 5.5, across))
	bumps := float32(calc.Lerp(0.06, 0.6, smoothstep(2, 7, across)) * geom.Sin(0.9*x) * geom.Sin(float32(0.8*z)+float32(0.3*x)))
	// Away from the valley's floor the hill ends sooner and more gently, which makes room for the bowl.
	front := smoothstep(hillEnd, hillLip-float32(9*smoothstep(2, 9, across)), x)
	edges := smoothstep(hillStart, hillTop-1, x) * front * smoothstep(hillHalfWidth, 4.5, geom.Abs(z))
	return float32((floor+banks+bumps)*edges) - 0.1
}

func buildTerrain(b *kit3d.Builder) {
	const columns, rows = (hillEnd-hillStart)/hillCell + 1, 2*hillHalfWidth/hillCell + 1
	b.Ground(100)
	var heights []float32
	for row := range int(rows) {
		for column := range int(columns) {
			heights = append(heights, hillHeight(hillStart+float32(float32(column)*hillCell), float32(float32(row)*hillCell)-hillHalfWidth))
		}
	}
	hill, err := geom3d.NewHeightField(heights, columns, hillCell)
	b.Check(err)
	b.Static(kit3d.Pos(hillStart, 0, -hillHalfWidth), role.Grass, hill)
	bowl, err := newBowl()
	b.Check(err)
	b.Static(kit3d.Pos(bowlCenter, 0, 0), role.Clay, bowl)
	b.Check(kit.SetGame(b.World, terrainGame{Reach: 2.5}))
}

// newBowl turns a profile about the y axis. The profile runs from the middle of the inside, over the
// rim, and down the outside.
func newBowl() (geom3d.Mesh, error) {
	const sectors = 40
	profile := calc.Points(0, 0.2, 2, 0.25, 3.8, 0.45, 5.2, 0.9, 6.1, 1.5, 6.5, 2.2, 6.5, 2.9, bowlRadius, 2.9, bowlRadius, 1.8, 6.3, 0.7, 5.2, 0)
	var vertices []geom3d.Vec
	var indices []uint32
	for ring, point := range profile {
		for sector := range sectors {
			turn := geom3d.AxisAngle(kit3d.AxisY, 2*math.Pi*float32(sector)/sectors)
			vertices = append(vertices, turn.Apply(vec(point.X, point.Y, 0)))
			if ring == 0 {
				continue
			}
			outer := uint32(ring*sectors + sector)
			nextOuter := uint32(ring*sectors + (sector+1)%sectors)
			indices = append(indices, outer-sectors, outer, nextOuter)
			if ring > 1 { // The first ring is one point.
				indices = append(indices, outer-sectors, nextOuter, nextOuter-sectors)
			}
		}
	}
	return geom3d.NewMesh(vertices, indices)
}

// rockKinds is how many different hulls the rocks share.
const rockKinds = 7

// rockHull returns a rough ball. Its points follow the golden spiral, each at a random radius.
func rockHull(b *kit3d.Builder, kind uint64) geom3d.Hull {
	const count, goldenAngle = 28, 2.3999632
	size := calc.Lerp(0.45, 0.75, calc.Random(3, kind))
	var points []geom3d.Vec
	for i := range uint64(count) {
		y := 1 - float32(float32(2*i+1)/count)
		onSphere := geom3d.AxisAngle(kit3d.AxisY, float32(i)*goldenAngle).Apply(vec(geom.Sqrt(1-float32(y*y)), y, 0))
		points = append(points, onSphere.Scale(size*calc.Lerp(0.94, 1.06, calc.Random(kind, i))))
	}
	return b.Hull(points...)
}

func terrainRule(w *physics3d.World) (kit.Rule, error) {
	const period = 0.25 // s between rocks
	block, err := physics3d.GameOf[terrainGame](w)
	return func(in kit.Input, dt float32) error {
		game := block.Get()
		b := kit3d.Builder{World: w}
		if in.Ray != (kit.Ray{}) {
			game.Ray = in.Ray
		}
		game.Wait -= dt
		if game.Wait <= 0 {
			slot := &game.Rocks[game.Made%uint32(len(game.Rocks))]
			b.Destroy(*slot)
			*slot = rollRock(&b, uint64(game.Made))
			game.Made++
			game.Wait = period
		}
		block.Set(game)
		return b.Err
	}, err
}

// rollRock starts the nth rock at the head of the valley.
func rollRock(b *kit3d.Builder, n uint64) physics3d.BodyID {
	z := float32(int(n*2%5)-2) * 1.3
	return b.Body(physics3d.BodyDef{
		Type: physics3d.Dynamic, Position: kit3d.Pos(hillTop+1, hillHeight(hillTop+1, z)+1.2, z),
		Velocity: vec(4, 0, 0), Spin: vec(0, 0, -6),
	}, physics3d.ShapeDef{UserData: role.Hue(int(n%7 + 5))}, rockHull(b, n%rockKinds))
}

// terrainScript sweeps the pointer to and fro along the valley, and sets off an explosion in the bowl
// every twelve seconds.
func terrainScript(seed, step uint64) kit.Input {
	const sweep, period, blast = 900, 720, 700 // steps
	if step%period == blast {
		return terrainView.Press(kit.Explode, kit3d.Pos(bowlCenter, 1, 0))
	}
	x := float32(7*geom.Sin(calc.Phase(float64(step+seed%sweep), sweep))) - 6
	return kit.Input{Ray: terrainView.RayTo(kit3d.Pos(x, hillHeight(x, 0), 0))}
}
