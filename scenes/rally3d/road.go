package rally3d

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit3d"
)

// The road is a closed spline through some corners. Places along it are counted in posts, of which there are
// postsPerLeg from each corner to the next.

// corners are x and z, in meters.
var corners = calc.Points(
	-40, 44, -15, 44, 10, 44, 35, 44, 58, 38, 68, 18, 62, -4, 60, -26, 44, -42, 22, -38,
	10, -18, -10, -12, -28, -28, -50, -38, -68, -24, -70, 0, -70, 22, -60, 39,
)

const (
	postsPerLeg   = 12
	roadHalfWidth = 6    // m
	roadHeight    = 0.04 // m over the grass
)

// posts are the road's center line, at y = 0.
var posts = func() (all []geom3d.Vec) {
	corner := func(i int) geom3d.Vec {
		c := corners[(i+len(corners))%len(corners)]
		return kit3d.Vec(c.X, 0, c.Y)
	}
	for leg := range corners {
		for post := range postsPerLeg {
			// This is a uniform cubic B-spline, whose curvature has no jumps.
			t := float32(post) / postsPerLeg
			a, b, c, d := corner(leg-1), corner(leg), corner(leg+1), corner(leg+2)
			ab, bc, cd := a.Lerp(b, (t+2)/3), b.Lerp(c, (t+1)/3), c.Lerp(d, t/3)
			all = append(all, ab.Lerp(bc, (t+1)/2).Lerp(bc.Lerp(cd, t/2), t))
		}
	}
	return all
}()

func postAt(post int) geom3d.Vec { return posts[(post%len(posts)+len(posts))%len(posts)] }

// headingAt returns the way that the road runs at a post.
func headingAt(post int) geom3d.Vec { return postAt(post + 1).Sub(postAt(post - 1)).Unit() }

// landHeight returns the height of the grass. The straight by the start is level.
func landHeight(x, z float32) float32 {
	hills := float32(1.3*geom.Sin(float32(0.07*x)+1)*geom.Cos(0.06*z)) + float32(0.7*geom.Sin(float32(0.11*z)+float32(0.04*x)))
	t := geom.Clamp((32-z)/40, 0, 1)
	return float32(hills * t * t * (3 - float32(2*t)))
}

// onRoad returns the place on the road that is some meters to the right of a post.
func onRoad(post int, right float32) geom3d.Vec {
	at := postAt(post).AddScaled(headingAt(post).Cross(kit3d.AxisY), right)
	at.Y = landHeight(at.X, at.Z) + roadHeight
	return at
}

// poseOnRoad returns the pose at such a place whose x is along the road, and whose y is out of it.
func poseOnRoad(post int, right float32) geom3d.Pose {
	heading := headingAt(post)
	along := onRoad(post+1, right).Sub(onRoad(post-1, right))
	normal := onRoad(post, right+1).Sub(onRoad(post, right-1)).Cross(along)
	turn := geom3d.AxisAngle(kit3d.AxisY, geom.Atan2(-heading.Z, heading.X))
	return geom3d.Pose{Position: onRoad(post, right).Pos(), Rotation: geom3d.RotationBetween(kit3d.AxisY, normal).Mul(turn)}
}

// nearestPost returns the post that is nearest to a place, seen from above, and how far that is.
func nearestPost(at geom3d.Pos) (nearest int, distance float32) {
	level := at.Vec().Mul(kit3d.Vec(1, 0, 1))
	for post := range posts {
		if d := posts[post].Sub(level).Len(); post == 0 || d < distance {
			nearest, distance = post, d
		}
	}
	return nearest, distance
}
