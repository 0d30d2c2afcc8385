package draw3d

import (
	"image/color"
	"iter"
	"math"
	"sync"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/internal/islands"
	"github.com/retrace/retrace/render/render3d"
)

var (
	tireColor = color.NRGBA{44, 46, 54, 255}
	hubColor  = color.NRGBA{196, 202, 214, 255}
)

// WheelPose returns where to draw a wheel of a vehicle. Its axle is z.
func (b Blend) WheelPose(w *physics3d.World, id physics3d.VehicleID, number int) geom3d.Pose {
	v := w.Vehicle(id)
	body := b.Pose(w, v.Body())
	hub, rotation := v.Wheel(number).LocalPose()
	return geom3d.Pose{Position: body.ToWorld(hub), Rotation: body.Rotation.Mul(rotation)}
}

// OutlineWheel draws over one wheel of a vehicle in a paint, as [Outline] does over a shape.
func OutlineWheel(l *render3d.List, w *physics3d.World, s Style, id physics3d.VehicleID, number int, paint render3d.Paint) {
	if wheel := w.Vehicle(id).Wheel(number); wheel.Valid() {
		l.Shape(discOf(wheel.Radius(), wheel.Width()), s.Blend.WheelPose(w, id, number), paint, 0)
	}
}

// wheels draws each wheel as a tire, a hub, and a bar across that which shows it turn. A tint for the vehicle's user data
// colors the hub.
func wheels(l *render3d.List, w *physics3d.World, s Style) {
	for id, number := range wheelsOf(w) {
		if s.Ghost {
			OutlineWheel(l, w, s, id, number, render3d.Paint{Edge: render.Ghost})
			continue
		}
		hub := hubColor
		if s.Tint != nil {
			if tint, ok := s.Tint(w.Vehicle(id).UserData()); ok {
				hub = tint
			}
		}
		if hub.A == 0 {
			continue
		}
		wheel, pose := w.Vehicle(id).Wheel(number), s.Blend.WheelPose(w, id, number)
		radius, width := wheel.Radius(), wheel.Width()
		tire := render3d.Paint{Fill: withAlpha(tireColor, hub.A)}
		l.Shape(discOf(radius, width), pose, tire, 0)
		l.Shape(discOf(0.6*radius, width+0.06*radius), pose, render3d.Paint{Fill: hub}, 0)
		l.Shape(geom3d.Box(0.62*radius, 0.09*radius, width/2+0.05*radius), pose, tire, 0)
	}
}

// wheelsOf visits the wheels of the vehicles whose bodies are enabled.
func wheelsOf(w *physics3d.World) iter.Seq2[physics3d.VehicleID, int] {
	return func(yield func(physics3d.VehicleID, int) bool) {
		for id := range w.Vehicles() {
			v := w.Vehicle(id)
			for number := range v.WheelCount() {
				if w.Body(v.Body()).Enabled() && !yield(id, number) {
					return
				}
			}
		}
	}
}

// discs keeps the hulls of wheels by their radius and width, since a hull cannot be scaled.
var discs struct {
	sync.Mutex
	bySize map[[2]float32]geom3d.Shape
}

// discOf returns a prism about z. It is nil, which draws nothing, for a size that no hull can have.
func discOf(radius, width float32) geom3d.Shape {
	const sides, mostKept = 20, 256
	discs.Lock()
	defer discs.Unlock()
	size := [2]float32{radius, width}
	if disc, known := discs.bySize[size]; known {
		return disc
	}
	if discs.bySize == nil || len(discs.bySize) == mostKept {
		discs.bySize = map[[2]float32]geom3d.Shape{}
	}
	discs.bySize[size] = nil
	if hull, err := geom3d.NewCylinder(radius, max(width/2, radius/50), sides); err == nil {
		discs.bySize[size] = hull.At(geom3d.Vec{}, geom3d.AxisAngle(geom3d.Vec{X: 1}, math.Pi/2))
	}
	return discs.bySize[size]
}

func (p overlayPainter) joinByWheels(sets *islands.Sets) {
	for id, number := range wheelsOf(p.world) {
		v := p.world.Vehicle(id)
		if contact, touches := v.Wheel(number).Contact(); touches {
			sets.Join(v.Body().Index(), contact.Body.Index())
		}
	}
}

// suspensions draws each wheel's travel, and the force on its tire. That is as long as the wheel is high when it
// equals an even share of the weight, and red while the tire skids.
func (p overlayPainter) suspensions() {
	for id, number := range wheelsOf(p.world) {
		v := p.world.Vehicle(id)
		wheel, pose := v.Wheel(number), p.blend.WheelPose(p.world, id, number)
		settings := wheel.Settings()
		up := v.Rotation().Apply(geom3d.Vec{Y: 1})
		p.travelLimits(pose.Position, up, -settings.Droop.Or(0)-wheel.Compression(), settings.Bump.Or(0)-wheel.Compression())
		p.dot(pose.Position, 5, markTeal)

		contact, touches := wheel.Contact()
		share := p.world.Body(v.Body()).Mass() * p.world.Gravity().Len() / float32(v.WheelCount())
		if !touches || share == 0 {
			continue
		}
		forward := contact.Normal.Cross(pose.Rotation.Apply(geom3d.Vec{Z: 1})).Unit()
		force := contact.Normal.Scale(contact.Load).AddScaled(forward, contact.ForwardForce).AddScaled(forward.Cross(contact.Normal), contact.SideForce)
		ink := markGreen
		if contact.Slip > 1 {
			ink = markRed
		}
		p.arrow(p.blend.Point(p.world, v.Body(), contact.Point), force.Scale(2*wheel.Radius()/share), ink)
	}
}
