package space

// Far is the depth, in meters, beyond which nothing is drawn.
const Far = 1e12

// Guard is how many pixels outside the picture geometry is kept, so that wide lines reach into it.
const Guard = 64

// Lens is a perspective projection. The centers of pixels are at whole coordinates, from (0, 0) at
// the top left.
//
// Depth is the distance ahead of the eye, along the line of sight. Its inverse is called nearness.
// That is what the depth buffer holds, since it is linear across the picture of a plane.
type Lens struct {
	Width, Height int
	Focal         float64 // pixels across a meter at a depth of one meter
	Near          float64 // the least depth that is drawn
	// Middle is where the line of sight meets the picture.
	Middle struct{ X, Y float64 }

	// ToClip takes a place to clip coordinates: x times the depth, y times the depth, and the depth.
	ToClip Mat
	// ToRay is its inverse. It takes (x, y, 1) to the place at a depth of 1 that is drawn there.
	ToRay Mat
	// Sides are the inward unit normals of the four planes through the eye that bound the guard band.
	Sides [4]Vec
}

// Aim sets the matrices and the sides from the other fields. The axes are the camera's right, up
// and forward.
func (l *Lens) Aim(axes Mat) {
	x, y := l.Middle.X, l.Middle.Y
	right, up, forward := axes.X, axes.Y, axes.Z
	clipX := right.Scale(l.Focal).AddScaled(forward, x)
	clipY := up.Scale(-l.Focal).AddScaled(forward, y)
	l.ToClip = Mat{
		X: Vec{clipX.X, clipY.X, forward.X},
		Y: Vec{clipX.Y, clipY.Y, forward.Y},
		Z: Vec{clipX.Z, clipY.Z, forward.Z},
	}
	perX := right.Scale(1 / l.Focal)
	perY := up.Scale(-1 / l.Focal)
	l.ToRay = Mat{perX, perY, forward.AddScaled(perX, -x).AddScaled(perY, -y)}
	l.Sides = [4]Vec{
		clipX.AddScaled(forward, Guard).Unit(),
		clipY.AddScaled(forward, Guard).Unit(),
		forward.Scale(float64(l.Width + Guard)).Sub(clipX).Unit(),
		forward.Scale(float64(l.Height + Guard)).Sub(clipY).Unit(),
	}
}

// Ray returns the place at a depth of 1 that is drawn at (x, y).
func (l *Lens) Ray(x, y float64) Vec {
	return l.ToRay.Z.AddScaled(l.ToRay.Y, y).AddScaled(l.ToRay.X, x)
}

// Depth returns how far ahead of the eye a place is.
func (l *Lens) Depth(p Vec) float64 { return l.ToClip.X.Z*p.X + l.ToClip.Y.Z*p.Y + l.ToClip.Z.Z*p.Z }

// Sees reports whether some of a ball may be in view.
func (l *Lens) Sees(center Vec, radius float64) bool {
	for i := range l.Sides {
		if l.Sides[i].Dot(center) < -radius {
			return false
		}
	}
	return l.Depth(center)+radius > l.Near
}

// SeesSwept reports whether a ball may be in view somewhere on its way along a direction.
func (l *Lens) SeesSwept(center Vec, radius float64, direction Vec) bool {
	for i := range l.Sides {
		if l.Sides[i].Dot(center) < -radius && l.Sides[i].Dot(direction) <= 0 {
			return false
		}
	}
	return true
}

// Nearness returns the nearness, at each pixel, of the plane of the places p with normal·p = offset.
func (l *Lens) Nearness(normal Vec, offset float64) Gradient {
	g := l.ToRay.Undo(normal.Scale(1 / offset))
	return Gradient{g.X, g.Y, g.Z}
}

// Normal returns the unit normal, on the eye's side, of the plane that has a nearness.
func (l *Lens) Normal(nearness Gradient) Vec {
	return l.ToClip.Undo(Vec{-nearness.PerX, -nearness.PerY, -nearness.AtZero}).Unit()
}
