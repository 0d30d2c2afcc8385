package stage

// wakeWheelsOn wakes the vehicles that stand on a shape.
func (is *Islands) wakeWheelsOn(shape int32) {
	is.vehicles.eachOn(shape, func(_, chassis int32) { is.Wake(chassis) })
}

// releaseWheelsOn wakes the vehicles that stand on a shape, and takes their wheels off it.
func (is *Islands) releaseWheelsOn(shape int32) {
	is.vehicles.eachOn(shape, func(wheel, chassis int32) {
		is.Wake(chassis)
		is.Wake(is.state.Shapes.At(shape).Body)
		is.vehicles.lift(wheel)
	})
}
