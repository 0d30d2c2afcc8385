package view3d

import (
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
)

// wheelRef is a wheel, by its vehicle and its number on that.
type wheelRef struct {
	vehicle physics3d.VehicleID
	number  int
}

func (r wheelRef) in(w *physics3d.World) physics3d.VehicleWheel {
	return w.Vehicle(r.vehicle).Wheel(r.number)
}

// wheelsWhere returns the wheels of which something is true.
func wheelsWhere(w *physics3d.World, is func(wheelRef) bool) (found []wheelRef) {
	for id := range w.Vehicles() {
		for number := range w.Vehicle(id).WheelCount() {
			if ref := (wheelRef{id, number}); is(ref) {
				found = append(found, ref)
			}
		}
	}
	return found
}

// wheelsOf returns the wheels of a vehicle, or the one that an object is.
func wheelsOf(w *physics3d.World, o recording.Object) []wheelRef {
	return wheelsWhere(w, func(r wheelRef) bool {
		return o.Kind == "vehicle" && r.vehicle.Index() == o.Index || o.Kind == "wheel" && r.in(w).Index() == o.Index
	})
}

// wheelsAt returns each wheel that shows at a point and is nearer than a depth, followed by its vehicle. Wheels are no
// shapes, so no ray of the world finds them.
func (c *camera) wheelsAt(w *physics3d.World, at render.Point, depth float64) (found []recording.Object) {
	ray := c.rayAt(at)
	direction := ray.Direction.Unit()
	shows := func(r wheelRef) bool {
		wheel := r.in(w)
		hub := wheel.Pose().Position
		toHub := hub.Sub(ray.Origin)
		isAtPoint := toHub.Dot(direction) > 0 && toHub.Cross(direction).Len() < wheel.Radius()
		return isAtPoint && c.projection.Depth(hub) < depth+float64(wheel.Width()/2)
	}
	for _, r := range wheelsWhere(w, shows) {
		found = append(found, recording.Object{Kind: "wheel", Index: r.in(w).Index()}, recording.ObjectOf(r.vehicle))
	}
	return found
}
