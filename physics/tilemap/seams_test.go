package tilemap_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/tilemap"
)

// piece is a column of ground: its top cell, and the depths of its surface there at the left and right.
type piece struct {
	form        tilemap.Cell
	left, right float32
}

var pieces = []piece{
	{tilemap.Solid, 0, 0},
	{tilemap.OneWay, 0, 0},
	{tilemap.HalfTop, 0, 0},
	{tilemap.HalfBottom, 0.5, 0.5},
	{tilemap.SlopeBottomLeft, 0, 1},
	{tilemap.SlopeBottomRight, 1, 0},
	{tilemap.GentleBottomLeftThick, 0, 0.5},
	{tilemap.GentleBottomLeftThin, 0.5, 1},
	{tilemap.GentleBottomRightThin, 1, 0.5},
	{tilemap.GentleBottomRightThick, 0.5, 0},
}

const hillColumns, hillRows = 40, 90

// hills makes unbroken ground of random pieces and materials, whose gradients pass a test. It
// returns the row of the surface at each line between columns.
func hills(t *testing.T, w *physics.World, rng *rand.Rand, allowed func(fall float32) bool) (tilemap.Map, []float32) {
	cells := make([]tilemap.Cell, hillColumns*hillRows)
	surface := []float32{hillRows / 2}
	for column := 0; column < hillColumns; {
		p := pieces[rng.IntN(len(pieces))]
		top := surface[column] - p.left
		if top != float32(int(top)) || !allowed(p.right-p.left) {
			continue
		}
		cells[int(top)*hillColumns+column] = variant(p.form, rng.IntN(4))
		for row := int(top) + 1; row < int(top)+3; row++ {
			cells[row*hillColumns+column] = variant(tilemap.Solid, rng.IntN(3))
		}
		surface = append(surface, top+p.right)
		column++
	}
	kinds := kindsOf(physics.ShapeDef{Friction: physics.Some(0.1)}, physics.ShapeDef{UserData: 1}, physics.ShapeDef{OneWay: true, UserData: 2})
	def := tilemap.Def{Columns: hillColumns, Rows: hillRows, CellSize: []float32{0.5, 1}[rng.IntN(2)], Kinds: kinds}
	m, err := tilemap.Create(w, geom.Pos{X: -7, Y: 3}, def, cells)
	check(t, err)
	return m, surface
}

// slider is a body to send along the ground.
type slider struct {
	name    string
	shape   geom.Shape
	upright bool // it cannot turn; otherwise it starts flat on the ground
}

var sliders = []slider{
	{"ball", geom.Circle{Radius: 0.3}, false},
	{"crate", geom.Box(0.4, 0.3), false},
	{"rounded crate", geom.Box(0.3, 0.2).Rounded(0.1), false},
	{"upright box", geom.Box(0.3, 0.45), true},
	{"upright capsule", geom.Capsule{A: geom.Vec{Y: -0.3}, B: geom.Vec{Y: 0.3}, Radius: 0.25}, true},
}

// place puts a frictionless slider on a surface with a normal.
func (s slider) place(t *testing.T, w *physics.World, on geom.Pos, normal, velocity geom.Vec) physics.Body {
	var angle float32
	if !s.upright {
		angle = geom.Atan2(-normal.X, normal.Y)
	}
	core := s.shape.Core()
	var height float32
	for _, p := range core.Points[:core.Count] {
		height = max(height, core.Radius-geom.RotOf(angle).Apply(p).Dot(normal))
	}
	id, err := w.CreateBody(physics.BodyDef{
		Type: physics.Dynamic, Position: on.Add(normal.Scale(height)), Angle: angle, Velocity: velocity, FixedRotation: s.upright,
	})
	check(t, err)
	_, err = w.CreateShape(id, s.shape, physics.ShapeDef{Friction: physics.Some(0)})
	check(t, err)
	return w.Body(id)
}

// Gravity is square to the ground, so a body that catches on nothing keeps its velocity.
func TestBodiesSlideOverEverySeamOfAStraightSlope(t *testing.T) {
	for seed := range uint64(40) {
		for _, s := range sliders {
			rng := rand.New(rand.NewPCG(seed, 1))
			w := newWorld(t, rng.IntN(2) == 0, 200)
			gradient := float32(seed%5)/2 - 1
			m, surface := hills(t, w, rng, func(fall float32) bool { return fall == gradient })
			from, to := 3, hillColumns-3
			if rng.IntN(2) == 0 {
				from, to = to, from
			}
			start := m.Position(float32(from), surface[from])
			way := m.Position(float32(to), surface[to]).Sub(start)
			normal := way.Unit().Left()
			if normal.Dot(w.Up()) < 0 {
				normal = normal.Neg()
			}
			w.SetGravity(normal.Scale(-10))
			speed := []float32{0.7, 3, 9, 30}[seed/5%4] * (1 + rng.Float32()/2)
			velocity := way.Unit().Scale(speed)
			body := s.place(t, w, start, normal, velocity)
			for step := range min(int(60*way.Len()/speed), 240) {
				run(t, w, 1)
				if change := body.Velocity().Sub(velocity); change.Len() > 0.2 || geom.Abs(change.Dot(velocity)) > 0.01*speed*speed {
					t.Errorf("seed %d: the %s on a gradient of %v has %v at step %d, want %v", seed, s.name, gradient, body.Velocity(), step, velocity)
					break
				}
			}
			w.Close()
		}
	}
}

func TestDrivenBodiesCrossRandomHills(t *testing.T) {
	for seed := range uint64(12) {
		for _, s := range sliders {
			rng := rand.New(rand.NewPCG(seed, 2))
			w := newWorld(t, seed%2 == 0, 200)
			// A valley between two slopes of 45° is a right angle, which rightly holds a box.
			var last float32
			m, surface := hills(t, w, rng, func(fall float32) bool {
				if last-fall > 1 {
					return false
				}
				last = fall
				return true
			})
			s.upright = true
			body := s.place(t, w, m.Position(2, surface[2]-2), w.Up(), geom.Vec{})
			goal := m.Position(hillColumns-2, 0).X
			speed := 2 + 4*rng.Float32()
			for stuck := 0; body.Position().X < goal; {
				before := body.Position()
				body.SetVelocity(geom.Vec{X: speed, Y: body.Velocity().Y})
				run(t, w, 1)
				if body.Position().X-before.X < float64(0.2*speed/60) {
					stuck++
				} else {
					stuck = 0
				}
				column, row, _ := m.Locate(body.Position())
				if stuck > 2 || float32(row) > surface[column]+1 {
					t.Errorf("seed %d: the %s is caught or has fallen through at column %d, row %d", seed, s.name, column, row)
					break
				}
			}
			w.Close()
		}
	}
}

func TestACharacterWalksOverRandomHillsAtAnEvenPace(t *testing.T) {
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 3))
		w := newWorld(t, seed%2 == 0, 200)
		m, surface := hills(t, w, rng, func(float32) bool { return true })
		box := seed >= 40
		from, to := 2, hillColumns-2
		speed := 2 + 8*rng.Float32()
		if seed%4 < 2 {
			from, to, speed = to, from, -speed
		}
		id, err := w.CreateCharacter(physics.CharacterDef{Position: m.Position(float32(from), surface[from]-1), Box: box})
		check(t, err)
		hero := w.Character(id)
		run(t, w, 40)
		for range int(60 * m.Offset(float32(to-from), 0).X / speed) {
			before := hero.Position()
			hero.SetVelocity(geom.Vec{X: speed, Y: hero.Velocity().Y})
			run(t, w, 1)
			pace := 60 * (hero.Position().X - before.X) / float64(speed)
			fastest := 1.05
			if box {
				fastest += 60 * 0.02 / math.Abs(float64(speed)) // It may gain 0.02 m as it steps on to a crest.
			}
			if pace < 0.95 || pace > fastest || !hero.Grounded() {
				column, row, _ := m.Locate(hero.Position())
				t.Errorf("seed %d: at column %d, row %d it has %.2f of its pace; grounded: %v", seed, column, row, pace, hero.Grounded())
				break
			}
		}
		w.Close()
	}
}

// The blocks under a slope reach its surface with their corners.
func TestACrateOnAnIcySlopeDoesNotFeelTheBlocksBelow(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *physics.World) {
		const side = 12
		cells := make([]tilemap.Cell, side*side)
		for i := range side {
			cells[i*side+i] = variant(tilemap.SlopeBottomLeft, 1)
			for column := range i {
				cells[i*side+column] = tilemap.Solid
			}
		}
		def := tilemap.Def{Columns: side, Rows: side, Kinds: kindsOf(physics.ShapeDef{Friction: physics.Some(0)})}
		m, err := tilemap.Create(w, geom.Pos{}, def, cells)
		check(t, err)
		body := sliders[1].place(t, w, m.Position(1, 1), m.Offset(1, -1).Unit(), geom.Vec{})
		for id := range body.Shapes() {
			w.Shape(id).SetFriction(1)
		}
		run(t, w, 90)
		if got, want := body.Velocity().Len(), float32(1.5*10/math.Sqrt2); geom.Abs(got-want) > 0.02 {
			t.Errorf("it does %v m/s, want %v", got, want)
		}
	})
}

// Mending a seam drops contacts. None of those may be one that keeps a body out of the level.
func TestNoBodyEntersARandomCave(t *testing.T) {
	const side = 14
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 4))
		w := newWorld(t, seed%2 == 0, 200)
		cells := make([]tilemap.Cell, side*side)
		for i := range cells {
			// The distance from the rim: two rings of blocks, two of any solid form, and then the open.
			switch depth := min(i%side, i/side, side-1-i%side, side-1-i/side); {
			case depth < 2:
				cells[i] = variant(tilemap.Solid, rng.IntN(2))
			case depth < 4:
				cells[i] = tilemap.HalfBottom + tilemap.Cell(rng.IntN(int(lastForm-tilemap.OneWay)))
			}
		}
		m, err := tilemap.Create(w, geom.Pos{}, tilemap.Def{Columns: side, Rows: side, Kinds: kindsOf(physics.ShapeDef{UserData: 1})}, cells)
		check(t, err)
		var bodies []physics.Body
		for i, s := range sliders {
			bodies = append(bodies, s.place(t, w, m.Position(float32(5+i), 7), w.Up(), geom.Vec{}))
		}
		for step := range 300 {
			for i, body := range bodies {
				if step%40 == 0 {
					body.SetVelocity(geom.RotOf(7 * rng.Float32()).Apply(geom.Vec{X: 15 * rng.Float32()}))
				}
				for _, id := range w.OverlapPoint(body.Position(), physics.Filter{}, nil) {
					if m.CellOf(id) != tilemap.Empty {
						t.Fatalf("seed %d: the %s is inside cell %d at step %d", seed, sliders[i].name, m.CellOf(id), step)
					}
				}
			}
			run(t, w, 1)
		}
		w.Close()
	}
}
