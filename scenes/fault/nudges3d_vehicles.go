package fault

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
)

// vehicleNudges3D gives an engine more torque. It prefers a fast vehicle, which is awake already, so that the call changes nothing else.
func vehicleNudges3D(w *physics3d.World) (nudges []nudge3D) {
	for id := range w.Vehicles() {
		torque := func(w *physics3d.World) float32 { return w.Vehicle(id).Settings().MaxTorque.Or(0) }
		nudges = append(nudges, nudge3D{
			apply: func(w *physics3d.World) {
				settings := w.Vehicle(id).Settings()
				settings.MaxTorque = physics.Some(ulpMore(torque(w)))
				w.Vehicle(id).SetSettings(settings)
			},
			persists: func(a, b *physics3d.World) bool { return torque(a) != torque(b) },
			priority: geom.Abs(w.Vehicle(id).Speed()),
		})
	}
	return nudges
}
