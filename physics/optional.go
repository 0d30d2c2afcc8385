package physics

// Optional is a number in a def whose default is not zero. Its zero value means
// the default, and [Some] makes any other.
type Optional struct {
	value float32
	set   bool
}

// Some returns an Optional that holds the value, even if that is 0.
func Some(value float32) Optional { return Optional{value, true} }

// Or returns the value, or the fallback if there is none.
func (o Optional) Or(fallback float32) float32 {
	if o.set {
		return o.value
	}
	return fallback
}
