package render3d_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

var (
	ground  = render3d.Paint{Fill: render.Mix(render.Background, render.Static, 0.48), Grid: true}
	static  = render3d.Paint{Fill: render.Static}
	dynamic = render3d.Paint{Fill: render.Dynamic}

	red    = color.NRGBA{255, 130, 130, 255}
	green  = color.NRGBA{170, 226, 110, 255}
	yellow = color.NRGBA{250, 222, 120, 255}
	white  = color.NRGBA{226, 230, 238, 255}
)

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

func pos(x, y, z float64) geom3d.Pos { return geom3d.Pos{X: x, Y: y, Z: z} }
func vec(x, y, z float32) geom3d.Vec { return geom3d.Vec{X: x, Y: y, Z: z} }
func at(x, y, z float64) geom3d.Pose { return geom3d.Pose{Position: pos(x, y, z)} }

func turned(pose geom3d.Pose, axis geom3d.Vec, angle float32) geom3d.Pose {
	pose.Rotation = geom3d.AxisAngle(axis, angle)
	return pose
}

func randomVec(r *rand.Rand, reach float32) geom3d.Vec {
	return vec(2*r.Float32()-1, 2*r.Float32()-1, 2*r.Float32()-1).Scale(reach)
}

func randomPose(r *rand.Rand, center geom3d.Pos, reach float32) geom3d.Pose {
	return geom3d.Pose{Position: center.Add(randomVec(r, reach)), Rotation: geom3d.AxisAngle(randomVec(r, 1), 6*r.Float32())}
}

// scene fills a list, and returns a camera that suits it.
type scene func(l *render3d.List, view image.Rectangle) render3d.Camera

var (
	unitCube  geom3d.Shape = geom3d.Box(0.5, 0.5, 0.5)
	wideFloor geom3d.Shape = geom3d.Box(400, 1, 400)
)

// wall adds 5,050 cubes, in a triangle.
func wall(l *render3d.List, p render3d.Paint) {
	for row := range 100 {
		for i := range 100 - row {
			l.Shape(unitCube, at(0.5*float64(row+1)+float64(i)-50, float64(row)+0.5, 0), p, uint64(2+100*row+i))
		}
	}
}

func largePyramid(l *render3d.List, view image.Rectangle) render3d.Camera {
	l.Shape(wideFloor, at(0, -1, 0), ground, 1)
	wall(l, dynamic)
	return render3d.Fit(geom3d.Bounds{Min: pos(-50, 0, -1), Max: pos(50, 100, 1)}.Grow(3), view)
}

// squarePyramid adds a pyramid of cubes with a side, whose top is knocked askew by an amount.
func squarePyramid(l *render3d.List, foot geom3d.Pos, side int, askew float32, p render3d.Paint) {
	r := rand.New(rand.NewPCG(1, 2))
	for layer := range side {
		across := side - layer
		for i := range across * across {
			offset := vec(float32(i%across)-float32(across-1)/2, float32(layer)+0.5, float32(i/across)-float32(across-1)/2)
			pose := geom3d.Pose{Position: foot.Add(offset.Mul(vec(1.04, 1, 1.04)))}
			if layer >= side-3 {
				pose.Position = pose.Position.Add(randomVec(r, askew).Add(vec(askew, askew, 0)))
				pose = turned(pose, randomVec(r, 1), askew)
			}
			l.Shape(unitCube, pose, p, uint64(1000+100*layer+i))
		}
	}
}

// sampler has each plain shape, and each look.
func sampler(l *render3d.List, view image.Rectangle) render3d.Camera {
	l.Shape(geom3d.Plane{}, at(0, 0, 0), ground, 1)
	squarePyramid(l, pos(-3, 0, -2), 5, 0, dynamic)
	l.Shape(geom3d.Box(3, 0.2, 1.2), turned(at(4.5, 0.7, -3), vec(0, 0, 1), 0.35), static, 2)
	l.Shape(geom3d.Box(1, 0.1, 1), turned(at(2, 3.5, -2), vec(0, 1, 0), 0.5), render3d.Paint{Fill: render.Kinematic}, 3)
	ball := geom3d.Sphere{Radius: 0.9}
	l.Shape(ball, turned(at(1.5, 0.9, 1), vec(1, 2, 3), 1), render3d.Paint{Fill: red}, 4)
	l.Shape(geom3d.Sphere{Radius: 0.4}, turned(at(-1, 0.4, 3.5), vec(3, 1, 1), 2), dynamic, 5)
	capsule := geom3d.Capsule{A: vec(0, -0.7, 0), B: vec(0, 0.7, 0), Radius: 0.45}
	l.Shape(capsule, turned(at(4, 0.45, 2.5), vec(1, 0, 0.7), 1.5708), render3d.Paint{Fill: green}, 6)
	l.Shape(capsule, at(-4, 1.15, 3), render3d.Paint{Fill: yellow}, 7)

	l.Shape(geom3d.Box(1, 0.8, 1), at(6.5, 0.8, 0.3), render3d.Paint{Fill: faded(render.Sensor, 60)}, 8)
	l.Shape(geom3d.Sphere{Radius: 0.5}, at(6.2, 0.5, 0.5), dynamic, 9)
	l.Shape(geom3d.Sphere{Radius: 1}, at(-6.5, 1, 2.5), render3d.Paint{Fill: faded(render.OneWay, 60)}, 10)

	crate := turned(at(1.2, 0.5, 4.2), vec(0, 1, 0), 0.3)
	l.Shape(unitCube, crate, dynamic, 11)
	l.Shape(unitCube, crate, render3d.Paint{Fill: faded(white, 70), Edge: white, Width: 2, Through: 0.4}, 0)
	l.Line(pos(2, 3.4, -2), pos(1.5, 0.9, 1), render3d.Paint{Edge: render.Joint, Through: 0.3})
	l.Point(pos(1.5, 0.9, 1), render3d.Paint{Edge: yellow, Width: 7, Through: 1})
	return render3d.Camera{Target: pos(0.3, 1, 0.5), Distance: 16, Yaw: 0.35, Pitch: 0.3, View: view}
}

// twoRuns is a run with another over it, and one hidden cube that differs.
func twoRuns(l *render3d.List, view image.Rectangle) render3d.Camera {
	l.Shape(geom3d.Box(12, 0.5, 12), at(0, -0.5, 0), ground, 1)
	squarePyramid(l, pos(0, 0, 0), 7, 0, dynamic)
	squarePyramid(l, pos(0, 0, 0), 7, 0.5, render3d.Paint{Edge: render.Ghost})
	l.Shape(unitCube, at(0, 1.5, -1), render3d.Paint{Fill: faded(render.Ghost, 130), Edge: render.Ghost, Width: 2, Through: 0.8}, 0)
	ball := geom3d.Sphere{Radius: 0.8}
	l.Shape(ball, at(6, 0.8, 2), dynamic, 2)
	l.Shape(ball, at(6.5, 0.8, 2.3), render3d.Paint{Edge: render.Ghost}, 0)
	return render3d.Fit(geom3d.Bounds{Min: pos(-6, 0, -5), Max: pos(7, 8, 5)}, view)
}

// capsuleRain is 4,200 capsules, as many as the ragdolls of a large scene have.
func capsuleRain(l *render3d.List, view image.Rectangle) render3d.Camera {
	r := rand.New(rand.NewPCG(3, 4))
	l.Shape(wideFloor, at(0, -1, 0), ground, 1)
	for i := range 4200 {
		pose := randomPose(r, pos(0, 0, 0), 20)
		pose.Position.Y = 0.3 + 8*r.Float64()*r.Float64()*r.Float64()
		l.Shape(limb, pose, render3d.Paint{Fill: []color.NRGBA{render.Dynamic, red, yellow}[i%3]}, uint64(2+i))
	}
	return render3d.Fit(geom3d.Bounds{Min: pos(-17, 0, -17), Max: pos(17, 5, 17)}, view)
}

var limb geom3d.Shape = geom3d.Capsule{A: vec(0, -0.25, 0), B: vec(0, 0.25, 0), Radius: 0.15}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// rock is the hull of ten points on a ball.
var rock = sync.OnceValue(func() geom3d.Hull {
	var points []geom3d.Vec
	for n := range 10 {
		z := 1 - float64(2*n+1)/10
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / math.Phi)
		ring := math.Sqrt(1 - z*z)
		points = append(points, vec(float32(ring*cos), float32(ring*sin), float32(z)).Scale(1.5))
	}
	return must(geom3d.NewHull(points))
})

// rockPile is 10,584 hulls in a heap.
func rockPile(l *render3d.List, view image.Rectangle) render3d.Camera {
	r := rand.New(rand.NewPCG(5, 6))
	l.Shape(geom3d.Box(120, 1, 120), at(0, -1, 0), ground, 1)
	for i := range 42 * 42 * 6 {
		center := pos(2.3*float64(i%42)-47, 1.2+2.3*float64(i/(42*42)), 2.3*float64(i/42%42)-47)
		l.Shape(rock(), randomPose(r, center, 0.4), dynamic, uint64(2+i))
	}
	return render3d.Fit(geom3d.Bounds{Min: pos(-50, 0, -50), Max: pos(50, 15, 50)}, view)
}

// gridMesh returns a mesh of two triangles for each cell, with a place for each corner.
func gridMesh(columns, rows int, place func(column, row int) geom3d.Vec) geom3d.Mesh {
	var vertices []geom3d.Vec
	var indices []uint32
	for row := range rows + 1 {
		for column := range columns + 1 {
			here := uint32(len(vertices))
			below := here + uint32(columns) + 1
			vertices = append(vertices, place(column, row))
			if column < columns && row < rows {
				indices = append(indices, here, below, here+1, below+1, here+1, below)
			}
		}
	}
	return must(geom3d.NewMesh(vertices, indices))
}

func hillHeight(x, z float64) float64 {
	height := 0.0
	for size := 60.0; size > 2; size /= 2.1 {
		height += 0.2 * size * math.Sin(x/size*1.7+size) * math.Cos(z/size*1.3)
		x, z = 0.8*x+0.6*z, 0.8*z-0.6*x
	}
	return height
}

// hillField has a square hole, and is 384 m wide.
var hillField = sync.OnceValue(func() geom3d.HeightField {
	const samples = 385
	def := geom3d.HeightFieldDef{Columns: samples, CellSize: 1, Holes: make([]bool, (samples-1)*(samples-1))}
	for i := range samples * samples {
		def.Heights = append(def.Heights, float32(hillHeight(float64(i%samples), float64(i/samples))))
	}
	for i := range 16 {
		def.Holes[(203+i/4)*(samples-1)+194+i%4] = true
	}
	return must(geom3d.NewHeightFieldFrom(def))
})

var terrain = render3d.Paint{Fill: render.Static, Grid: true}

// hills is rocks on a height field, beside a lake.
func hills(l *render3d.List, view image.Rectangle) render3d.Camera {
	r := rand.New(rand.NewPCG(7, 8))
	l.Shape(hillField(), at(0, 0, 0), terrain, 1)
	for i := range 40 {
		pose := randomPose(r, pos(192, 0, 180), 22)
		pose.Position.Y = hillHeight(pose.Position.X, pose.Position.Z) + 1.1
		l.Shape(rock(), pose, dynamic, uint64(2+i))
	}
	l.Shape(geom3d.Box(192, 10, 192), at(192, -17, 192), render3d.Paint{Fill: color.NRGBA{70, 150, 230, 90}}, 100)
	return render3d.Camera{Target: pos(192, hillHeight(192, 186), 186), Distance: 45, Yaw: 0.4, Pitch: 0.36, View: view}
}

func hillsFromAbove(l *render3d.List, view image.Rectangle) render3d.Camera {
	hills(l, view)
	return render3d.Fit(hillField().Bounds(), view)
}

// waveMesh has 240,000 triangles.
var waveMesh = sync.OnceValue(func() geom3d.Mesh {
	return gridMesh(300, 400, func(column, row int) geom3d.Vec {
		x, z := float64(column)/2, float64(row)/2
		return vec(float32(x-75), float32(0.4*math.Sin(0.2*math.Pi*x)*math.Sin(0.1*math.Pi*z)), float32(z-100))
	})
})

var log = sync.OnceValue(func() geom3d.Hull { return must(geom3d.NewCylinder(0.6, 4, 12)) })

// waves is logs on a wide mesh.
func waves(l *render3d.List, view image.Rectangle) render3d.Camera {
	l.Shape(waveMesh(), at(0, 0, 0), terrain, 1)
	for i := range 50 {
		l.Shape(log(), turned(at(0, 4, 3*float64(i)-70), vec(0, 0, 1), float32(i%7-3)/5), render3d.Paint{Fill: yellow}, uint64(2+i))
	}
	return render3d.Camera{Target: pos(0, 0, 30), Distance: 70, Yaw: 0.7, Pitch: 0.4, View: view}
}

// torus is a closed mesh about the y axis.
func torus(around, across int) geom3d.Mesh {
	return gridMesh(around, across, func(column, row int) geom3d.Vec {
		sinAround, cosAround := math.Sincos(2 * math.Pi * float64(column%around) / float64(around))
		sinAcross, cosAcross := math.Sincos(2 * math.Pi * float64(row%across) / float64(across))
		ring := 2 + 0.7*cosAcross
		return vec(float32(ring*cosAround), float32(-0.7*sinAcross), float32(-ring*sinAround))
	})
}

var (
	ringMesh = sync.OnceValue(func() geom3d.Mesh { return torus(32, 16) })
	// stairMesh is an open sheet with sharp folds.
	stairMesh = sync.OnceValue(func() geom3d.Mesh {
		return gridMesh(1, 12, func(column, row int) geom3d.Vec {
			return vec(3*float32(column), 0.5*float32(6-(row+1)/2), 0.7*float32(row/2))
		})
	})
	bowlMesh = sync.OnceValue(func() geom3d.Mesh {
		return gridMesh(12, 12, func(column, row int) geom3d.Vec {
			x, z := float32(column-6)/3, float32(row-6)/3
			return vec(x, 0.2*(x*x+z*z)+0.05, z)
		})
	})
)

// meshes has closed and open meshes, as solids and as outlines.
func meshes(l *render3d.List, view image.Rectangle) render3d.Camera {
	l.Shape(geom3d.Plane{}, at(0, 0, 0), ground, 1)
	l.Shape(ringMesh(), turned(at(-5, 1.5, -2), vec(1, 0, 0), math.Pi/2), static, 2)
	l.Shape(ringMesh(), at(5.5, 0.7, 3), render3d.Paint{Fill: render.Kinematic}, 3)
	l.Shape(ringMesh(), at(5.5, 0.7, 3), render3d.Paint{Fill: faded(white, 40), Edge: white, Width: 2}, 0)
	l.Shape(stairMesh(), at(0, 0, -5), static, 4)
	l.Shape(bowlMesh(), at(-1.5, 0, 4), static, 5)
	l.Shape(geom3d.Sphere{Radius: 0.5}, at(-1.5, 0.55, 4), render3d.Paint{Fill: red}, 6)
	l.Shape(log(), turned(at(6.5, 0.6, -3), vec(1, 0, 0.6), math.Pi/2), render3d.Paint{Fill: yellow}, 7)
	l.Shape(rock(), at(-6.5, 1.2, 3), dynamic, 8)
	return render3d.Camera{Target: pos(0.3, 0.7, 0.5), Distance: 19, Yaw: 0.3, Pitch: 0.42, View: view}
}

// noFloor is a net of balls over nothing but a grid.
func noFloor(l *render3d.List, view image.Rectangle) render3d.Camera {
	const side = 12
	place := func(i, j int) geom3d.Pos {
		return pos(float64(i), 5+1.5*math.Sin(float64(i)/2)*math.Cos(float64(j)/3), float64(j))
	}
	l.Shape(geom3d.Plane{}, at(0, 0, 0), render3d.Paint{Grid: true}, 0)
	for n := range side * side {
		i, j := n%side, n/side
		l.Shape(geom3d.Sphere{Radius: 0.3}, geom3d.Pose{Position: place(i, j)}, dynamic, uint64(1+n))
		l.Line(place(i, j), place(max(i-1, 0), j), render3d.Paint{Edge: render.Joint})
		l.Line(place(i, j), place(i, max(j-1, 0)), render3d.Paint{Edge: render.Joint})
	}
	return render3d.Fit(geom3d.Bounds{Min: pos(0, 1, 0), Max: pos(side, 7, side)}, view)
}
