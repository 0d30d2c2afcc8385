package collide

// segment is the points from start to start + span. It may have no length.
type segment struct{ start, span Vec }

func segmentBetween(start, end Vec) segment { return segment{start, end.Sub(start)} }

func (s segment) at(fraction float32) Vec { return s.start.AddScaled(s.span, fraction) }

// fractionNearest returns the fraction of the segment that is nearest to a point.
func (s segment) fractionNearest(p Vec) float32 {
	return share(p.Sub(s.start).Dot(s.span), s.span.Dot(s.span))
}

// nearestFractions returns where two segments are nearest to each other. The method is in section
// 5.1.9 of Ericson, "Real-Time Collision Detection", 2005. It is put in cross products here, which do
// not cancel when the segments are nearly parallel.
func nearestFractions(a, b segment) (onA, onB float32) {
	across := a.span.Cross(b.span)
	onA = share(b.start.Sub(a.start).Cross(b.span).Dot(across), across.Dot(across))
	onB = b.fractionNearest(a.at(onA))
	return a.fractionNearest(b.at(onB)), onB
}
