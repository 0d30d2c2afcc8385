package render3d_test

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

var (
	ground  = render3d.Paint{Fill: render.Mix(render.Background, render.Static, 0.55), Grid: true}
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

// largePyramid is 5,050 cubes in one wall.
func largePyramid(l *render3d.List, view image.Rectangle) render3d.Camera {
	l.Shape(wideFloor, at(0, -1, 0), ground, 1)
	for row := range 100 {
		for i := range 100 - row {
			l.Shape(unitCube, at(0.5*float64(row+1)+float64(i)-50, float64(row)+0.5, 0), dynamic, uint64(2+100*row+i))
		}
	}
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
