package scenes2d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Demolition shows explosions, and bodies that shatter.
var Demolition = kit.Scene{
	Name:  "demolition",
	About: "A charge goes off under each tower in turn, and blocks shatter where they strike hard. Rewind, and the towers rise again.",
	Keys: []kit.Key{
		{Keys: "B", Does: "fire the next charge now"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Charge", Unit: "N·s/m", Min: 1, Max: 30, Step: 1},
			func(g *demolitionGame) *float32 { return &g.Impulse }),
		kit.InGame(kit.Setting{Name: "Shatters at", Unit: "m/s", Min: 2, Max: 20, Step: 0.5},
			func(g *demolitionGame) *float32 { return &g.Toughness }),
	},
	Inputs: kit2d.PressEvery(kit.Shoot, 600, calc.Bounds(10, 8, 14, 16)),
	Form: &kit2d.Form{
		View: calc.Bounds(-21, -1.5, 21, 22),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 400, Joints: 8, GameBytes: 128},
		},
		Build:      buildDemolition,
		NewRule:    demolitionRule,
		StatusLine: kit.StatusOf(demolitionGame.status),
		Toys:       kit.Toys{Density: 2},
	},

	ScreenshotStep: 288,
}

var towers = [...]struct {
	x      float64
	floors int
}{{-12, 6}, {0, 8}, {12, 7}}

// demolitionGame is the demolition's game block.
type demolitionGame struct {
	Charges   [len(towers)]physics.BodyID
	Fired     uint8
	Shattered uint16
	Fuse      float32 // s left
	Impulse   float32 // N·s/m of a charge
	Toughness float32 // m/s of the slowest hit that shatters a block
}

func buildDemolition(b *kit2d.Builder) {
	const floorHeight, span = 2.4, 2.2 // m
	b.Floor(200)
	g := demolitionGame{Fuse: 1.2, Impulse: 9, Toughness: 7}
	for i, tower := range towers {
		block := func(x, y float32, shape geom.Polygon) {
			b.Body(physics.BodyDef{
				Type:     physics.Dynamic,
				Position: calc.Offset(geom.Pos{X: tower.x}, x, y),
				UserData: role.Breakable,
			},
				physics.ShapeDef{UserData: role.Hue(1 + 4*i)}, shape)
		}
		for floor := range tower.floors {
			y := float32(floorHeight * float32(floor))
			for _, x := range [...]float32{-span + 0.25, 0, span - 0.25} {
				block(x, y+1, geom.Box(0.25, 1))
			}
			for _, x := range [...]float32{-span / 2, span / 2} {
				block(x, y+2.2, geom.Box(span/2, 0.2))
			}
		}
		g.Charges[i] = b.Body(physics.BodyDef{Position: geom.Pos{X: tower.x - 1, Y: 0.35}},
			physics.ShapeDef{Filter: collidesWithNothing, UserData: role.Ball}, geom.Box(0.2, 0.3).Rounded(0.05))
	}
	b.Check(kit.SetGame(b.World, g))
}

func demolitionRule(w *physics.World) (kit.Rule, error) {
	const interval = 3.5 // s between charges
	block, err := physics.GameOf[demolitionGame](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		b := kit2d.Builder{World: w}
		for hit := range w.ContactHits() {
			if hit.Speed > g.Toughness {
				g.shatter(&b, hit.BodyA)
				g.shatter(&b, hit.BodyB)
			}
		}
		g.Fuse = max(g.Fuse-dt, 0)
		if (g.Fuse == 0 || in.Pressed.Has(kit.Fire)) && int(g.Fired) < len(g.Charges) {
			g.detonate(&b, w.Body(g.Charges[g.Fired]))
			g.Fired++
			g.Fuse = interval
		}
		block.Set(g)
		return b.Err
	}, err
}

func (g *demolitionGame) detonate(b *kit2d.Builder, charge physics.Body) {
	const radius = 2 // m
	w := b.World
	at := charge.Position()
	charge.Destroy()
	for _, id := range w.OverlapShape(geom.Circle{Radius: radius}, calc.Upright(at), physics.Filter{}, nil) {
		g.shatter(b, w.Shape(id).Body())
	}
	b.Blast(at, radius, g.Impulse)
}

// shatter breaks a whole block in three, by slanting cuts across it. Rubble stays as it is.
func (g *demolitionGame) shatter(b *kit2d.Builder, id physics.BodyID) {
	w := b.World
	if w.Body(id).UserData() != role.Breakable {
		return
	}
	var def physics.ShatterDef
	for shape := range w.Body(id).Shapes() {
		c := w.Shape(shape).Geometry().Points
		// The corners are turned so that a long side comes first.
		if c[1].Sub(c[0]).Len() < c[2].Sub(c[1]).Len() {
			c[0], c[1], c[2], c[3] = c[1], c[2], c[3], c[0]
		}
		// These say where the cuts meet each long side, as shares of its length.
		near, far := [...]float32{0, 0.26, 0.74, 1}, [...]float32{0, 0.42, 0.6, 1}
		for i := range 3 {
			def.Pieces = append(def.Pieces, geom.Polygon{Count: 4, Vertices: [geom.MaxVertices]geom.Vec{
				c[0].Lerp(c[1], near[i]), c[0].Lerp(c[1], near[i+1]), c[3].Lerp(c[2], far[i+1]), c[3].Lerp(c[2], far[i]),
			}})
		}
	}
	def.Speed = 1
	rubble, err := w.Shatter(id, def)
	b.Check(err)
	for _, piece := range rubble {
		w.Body(piece).SetUserData(0)
	}
	g.Shattered++
}

func (g demolitionGame) status(*physics.World) string {
	if int(g.Fired) < len(g.Charges) {
		return fmt.Sprintf("Shattered %d  ·  Next charge in %.1f s", g.Shattered, g.Fuse)
	}
	return fmt.Sprintf("Shattered %d", g.Shattered)
}
