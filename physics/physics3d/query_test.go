package physics3d_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

var anyShape physics3d.Filter

// clutter is a world of random shapes of every kind. Its distances are worked out from the public geometry
// alone, with no tree and none of the engine's collision code.
type clutter struct {
	testWorld
	dice   *rand.Rand
	origin geom3d.Pos
}

func (c clutter) between(low, high float32) float32 { return low + (high-low)*c.dice.Float32() }

func (c clutter) vector(reach float32) geom3d.Vec {
	return geom3d.Vec{X: c.between(-reach, reach), Y: c.between(-reach, reach), Z: c.between(-reach, reach)}
}

func (c clutter) rotation() geom3d.Quat { return geom3d.AxisAngle(c.vector(1), c.between(0, 6)) }

func (c clutter) place() geom3d.Pos { return c.origin.Add(c.vector(6)) }

// shape returns one of six kinds, of which the first four are convex.
func (c clutter) shape(kind int) geom3d.Shape {
	switch kind {
	case 0:
		return geom3d.Sphere{Center: c.vector(0.5), Radius: c.between(0.2, 1)}
	case 1:
		return geom3d.Capsule{A: c.vector(1), B: c.vector(1), Radius: c.between(0.2, 0.6)}
	case 2:
		return geom3d.Box(c.between(0.2, 1), c.between(0.2, 1), c.between(0.2, 1)).At(c.vector(0.5), c.rotation())
	case 3:
		points := make([]geom3d.Vec, 10)
		for i := range points {
			points[i] = c.vector(1.2)
		}
		return must(geom3d.NewHull(points)).At(c.vector(0.5), c.rotation())
	case 4:
		return gridMesh(3, 1, func(_, _ float32) float32 { return c.between(0, 0.7) }).At(c.vector(0.5), c.rotation())
	default:
		heights := make([]float32, 4*3)
		for i := range heights {
			heights[i] = c.between(0, 0.7)
		}
		return must(geom3d.NewHeightField(heights, 4, 1)).At(c.vector(0.5), c.rotation())
	}
}

// inClutter runs a test near the origin and far from it. Some bodies have moved, and some slots have been reused.
func inClutter(t *testing.T, test func(c clutter)) {
	for _, origin := range []geom3d.Pos{{}, {X: 1e7, Y: -1e7, Z: 1e7}} {
		c := clutter{inSpace(t), rand.New(rand.NewPCG(1, 2)), origin}
		for i := range 42 {
			def := physics3d.BodyDef{Type: physics3d.BodyType(i / 6 % 2), Position: c.place(), Rotation: c.rotation(), Velocity: c.vector(20)}
			if i%6 < 4 && i > 24 {
				def.Type = physics3d.Dynamic
			}
			body := c.add(def, c.shape(i%6), physics3d.ShapeDef{})
			if i%7 == 6 {
				c.Body(body).Destroy()
			}
		}
		c.run(2)
		test(c)
	}
}

func distanceToSegment(p, a, b geom3d.Vec) float32 {
	along := b.Sub(a)
	return p.Sub(a.Lerp(b, min(max(p.Sub(a).Dot(along)/along.Dot(along), 0), 1))).Len()
}

// distanceToPolygon needs convex corners that are counter-clockwise about the normal.
func distanceToPolygon(p geom3d.Vec, corners []geom3d.Vec, normal geom3d.Vec) float32 {
	toRim, isOver := float32(math.MaxFloat32), true
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		toRim = min(toRim, distanceToSegment(p, a, b))
		isOver = isOver && b.Sub(a).Cross(p.Sub(a)).Dot(normal) >= 0
	}
	if height := p.Sub(corners[0]).Dot(normal); isOver {
		return max(height, -height)
	}
	return toRim
}

// triangles is a mesh or a height field.
type triangles interface {
	TriangleCount() int
	Triangle(int) (geom3d.Triangle, bool)
	Offset() geom3d.Vec
	Rotation() geom3d.Quat
}

// signedDistance is from a point to a shape in its body's frame. It is negative inside.
func signedDistance(shape geom3d.Shape, p geom3d.Vec) float32 {
	nearest := float32(math.MaxFloat32)
	switch s := shape.(type) {
	case geom3d.Sphere:
		return p.Sub(s.Center).Len() - s.Radius
	case geom3d.Capsule:
		return distanceToSegment(p, s.A, s.B) - s.Radius
	case geom3d.Cuboid:
		p = s.Rotation.Undo(p.Sub(s.Center))
		past := geom3d.Vec{X: max(p.X, -p.X), Y: max(p.Y, -p.Y), Z: max(p.Z, -p.Z)}.Sub(s.HalfSize)
		return geom3d.Vec{X: max(past.X, 0), Y: max(past.Y, 0), Z: max(past.Z, 0)}.Len() + min(max(past.X, past.Y, past.Z), 0)
	case geom3d.Hull:
		p = s.Rotation().Undo(p.Sub(s.Offset()))
		sign := float32(-1)
		for face := range s.FaceCount() {
			var corners []geom3d.Vec
			for _, vertex := range s.FaceVertices(face, nil) {
				corners = append(corners, s.Vertex(vertex))
			}
			nearest = min(nearest, distanceToPolygon(p, corners, s.FaceNormal(face)))
			if p.Sub(corners[0]).Dot(s.FaceNormal(face)) > 0 {
				sign = 1
			}
		}
		return sign * nearest
	case triangles:
		for i := range s.TriangleCount() {
			nearest = min(nearest, distanceToTriangle(s, i, p))
		}
	}
	return nearest
}

func distanceToTriangle(s triangles, i int, p geom3d.Vec) float32 {
	triangle, _ := s.Triangle(i)
	return distanceToPolygon(s.Rotation().Undo(p.Sub(s.Offset())), triangle.Vertices[:], triangle.Normal)
}

func (c clutter) toLocal(shape physics3d.ShapeID, p geom3d.Pos) geom3d.Vec {
	return c.Body(c.Shape(shape).Body()).Pose().ToLocal(p)
}

func (c clutter) distance(shape physics3d.ShapeID, p geom3d.Pos) float32 {
	return signedDistance(c.Shape(shape).Geometry(), c.toLocal(shape, p))
}

// expectOnSurface checks that a point is on a shape, and on the triangle that is named if the shape has any.
func (c clutter) expectOnSurface(shape physics3d.ShapeID, triangle int, p geom3d.Pos) {
	c.t.Helper()
	off := c.distance(shape, p)
	surface, hasTriangles := c.Shape(shape).Geometry().(triangles)
	if hasTriangles {
		off = distanceToTriangle(surface, triangle, c.toLocal(shape, p))
	}
	if max(off, -off) > 1e-3 || hasTriangles != (triangle >= 0) {
		c.t.Fatalf("a point is %v m off triangle %d of a %T", off, triangle, c.Shape(shape).Geometry())
	}
}

// firstWithin returns the fraction at which a moving point comes within a distance of a shape, or 2 if it never does.
func (c clutter) firstWithin(shape physics3d.ShapeID, from geom3d.Pos, by geom3d.Vec, distance float32) float32 {
	for fraction := float32(0); fraction <= 1; {
		gap := c.distance(shape, from.Add(by.Scale(fraction))) - distance
		if gap < 2e-5 {
			return fraction
		}
		fraction += gap / by.Len()
	}
	return 2
}

func TestOverlapsAndClosestPointsAreThoseOfBruteForce(t *testing.T) {
	inClutter(t, func(c clutter) {
		found := 0
		for range 300 {
			p, radius := c.place(), c.between(0.1, 2)
			box := geom3d.Bounds{Min: p, Max: p}.Grow(float64(radius))
			var inBox, atPoint, inBall []physics3d.ShapeID
			least := float32(math.MaxFloat32)
			for shape := range c.Shapes() {
				distance := c.distance(shape, p)
				least = min(least, max(distance, 0))
				if c.Shape(shape).Bounds().Overlaps(box) {
					inBox = append(inBox, shape)
				}
				if distance < 0 {
					atPoint = append(atPoint, shape)
				}
				if distance < radius {
					inBall = append(inBall, shape)
				}
			}
			found += len(atPoint)
			for name, lists := range map[string][2][]physics3d.ShapeID{
				"OverlapBounds": {c.OverlapBounds(box, anyShape, nil), inBox},
				"OverlapPoint":  {c.OverlapPoint(p, anyShape, nil), atPoint},
				"OverlapShape":  {c.OverlapShape(geom3d.Sphere{Radius: radius}, geom3d.Pose{Position: p}, anyShape, nil), inBall},
			} {
				if !slices.Equal(lists[0], lists[1]) {
					t.Fatalf("%s at %v gives %v, want %v", name, p, lists[0], lists[1])
				}
			}

			nearest, isNear := c.ClosestPoint(p, radius, anyShape)
			if isNear != (least <= radius) || isNear && math.Abs(float64(nearest.Distance-least)) > 1e-3 {
				t.Fatalf("the nearest point is %v m off, and ClosestPoint within %v gives %+v", least, radius, nearest)
			}
			if isNear && least > 0 {
				c.expectOnSurface(nearest.Shape, nearest.Triangle, nearest.Point)
			}
		}
		if found < 3 {
			t.Errorf("only %d points were in a shape", found)
		}
	})
}

// firstCrossing returns the fraction at which a ray first passes through the front of a triangle, or 2.
func firstCrossing(s triangles, from, by geom3d.Vec) float32 {
	first := float32(2)
	for i := range s.TriangleCount() {
		triangle, _ := s.Triangle(i)
		normal := s.Rotation().Apply(triangle.Normal)
		height := from.Sub(s.Offset().Add(s.Rotation().Apply(triangle.Vertices[0]))).Dot(normal)
		if closing := -by.Dot(normal); height > 0 && closing > height && distanceToTriangle(s, i, from.AddScaled(by, height/closing)) < 1e-5 {
			first = min(first, height/closing)
		}
	}
	return first
}

// expectInOrder checks that hits are sorted, and that the first is what the cast for one hit gave.
func expectInOrder(t *testing.T, all []physics3d.CastHit, first physics3d.CastHit, found bool) {
	t.Helper()
	isSorted := slices.IsSortedFunc(all, func(a, b physics3d.CastHit) int { return cmp.Compare(a.Fraction, b.Fraction) })
	if !isSorted || found != (len(all) > 0) || found && first != all[0] {
		t.Fatalf("the first hit is %+v, and all are %+v", first, all)
	}
}

// fractionOn returns the fraction of the hit on a shape, or 2.
func fractionOn(hits []physics3d.CastHit, shape physics3d.ShapeID) float32 {
	for _, hit := range hits {
		if hit.Shape == shape {
			return hit.Fraction
		}
	}
	return 2
}

func TestRaysHitWhatBruteForceDoes(t *testing.T) {
	inClutter(t, func(c clutter) {
		count := 0
		for range 200 {
			from := c.place()
			by := c.place().Sub(from)
			hits := c.CastRayAll(from, by, anyShape, nil)
			first, found := c.CastRay(from, by, anyShape)
			expectInOrder(t, hits, first, found)
			count += len(hits)
			for _, hit := range hits {
				c.expectOnSurface(hit.Shape, hit.Triangle, hit.Point)
				if hit.Normal.Dot(by) >= 0 || c.distance(hit.Shape, hit.Point.Add(hit.Normal.Scale(0.002))) <= 0 {
					t.Fatalf("the normal of %+v does not point out", hit)
				}
			}
			for shape := range c.Shapes() {
				want := float32(2)
				if surface, ok := c.Shape(shape).Geometry().(triangles); ok {
					start := c.toLocal(shape, from)
					want = firstCrossing(surface, start, c.toLocal(shape, from.Add(by)).Sub(start))
				} else if c.distance(shape, from) > 0 {
					want = c.firstWithin(shape, from, by, 0)
				}
				if got := fractionOn(hits, shape); math.Abs(float64(got-want)) > 1e-3 {
					t.Fatalf("a ray hits a %T at %v, want %v", c.Shape(shape).Geometry(), got, want)
				}
			}
		}
		if count < 50 {
			t.Errorf("there were only %d hits", count)
		}
	})
}

func TestACastBallStopsWhereBruteForceDoes(t *testing.T) {
	inClutter(t, func(c clutter) {
		for range 100 {
			from, radius := c.place(), c.between(0.1, 1)
			by := c.place().Sub(from)
			hits := c.CastShapeAll(geom3d.Sphere{Radius: radius}, geom3d.Pose{Position: from}, by, anyShape, nil)
			for shape := range c.Shapes() {
				if c.distance(shape, from) < radius+0.01 {
					continue
				}
				got := fractionOn(hits, shape)
				earliest, latest := c.firstWithin(shape, from, by, radius+0.007), c.firstWithin(shape, from, by, radius+0.003)
				// The backs of triangles let it through, so it may go further than it first comes near.
				_, hasBacks := c.Shape(shape).Geometry().(triangles)
				if got < earliest || got > latest && !hasBacks {
					t.Fatalf("a ball hits a %T at %v, want %v to %v", c.Shape(shape).Geometry(), got, earliest, latest)
				}
			}
		}
	})
}

func TestACastOfEachConvexKindEndsJustShortOfEachKindOfShape(t *testing.T) {
	inClutter(t, func(c clutter) {
		kindsMet := map[[2]int]bool{}
		for i := range 600 {
			probe, from := c.shape(i%4), geom3d.Pose{Position: c.place(), Rotation: c.rotation()}
			by := c.place().Sub(from.Position)
			hits := c.CastShapeAll(probe, from, by, anyShape, nil)
			first, found := c.CastShape(probe, from, by, anyShape)
			expectInOrder(t, hits, first, found)
			startsIn := c.OverlapShape(probe, from, anyShape, nil)
			for _, hit := range hits {
				if slices.Contains(startsIn, hit.Shape) {
					continue
				}
				kindsMet[[2]int{i % 4, min(hit.Triangle, 0)}] = true
				c.expectOnSurface(hit.Shape, hit.Triangle, hit.Point)
				end := geom3d.Pose{Position: from.Position.Add(by.Scale(hit.Fraction)), Rotation: from.Rotation}
				if gap := signedDistance(probe, end.ToLocal(hit.Point)); gap < 0 || gap > 0.008 {
					t.Fatalf("a %T stops %v m from a %T", probe, gap, c.Shape(hit.Shape).Geometry())
				}
				end.Position = end.Position.Add(hit.Normal.Scale(-0.02))
				if !slices.Contains(c.OverlapShape(probe, end, anyShape, nil), hit.Shape) {
					t.Fatalf("a %T that is pushed into a %T does not overlap it", probe, c.Shape(hit.Shape).Geometry())
				}
			}
		}
		if len(kindsMet) != 8 {
			t.Errorf("only these met: %v", kindsMet)
		}
	})
}

func TestRaysDownTheGridLinesAndVerticesOfAnyGroundAllHit(t *testing.T) {
	const cells, size = 12, 0.3
	hilly := func(x, z float32) float32 { return float32(math.Sin(float64(3*x)) * math.Cos(float64(2*z)) / 4) }
	var heights []float32
	for i := range (cells + 1) * (cells + 1) {
		heights = append(heights, hilly(float32(i%(cells+1))*size, float32(i/(cells+1))*size))
	}
	field := must(geom3d.NewHeightField(heights, cells+1, size)).At(geom3d.Vec{X: -cells / 2 * size, Z: -cells / 2 * size}, geom3d.Quat{})
	for _, ground := range []geom3d.Shape{gridMesh(cells, size, hilly), field} {
		for _, pose := range []geom3d.Pose{
			{Rotation: geom3d.NoRot()},
			{Position: geom3d.Pos{X: 1e7, Z: 0.1}, Rotation: geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2, Z: 3}, 1)},
		} {
			w := inSpace(t)
			w.add(physics3d.BodyDef{Position: pose.Position, Rotation: pose.Rotation}, ground, physics3d.ShapeDef{})
			// Half cells give the vertices, the middles of the sides, and those of the diagonals.
			for i := 1 - cells; i < cells; i++ {
				for j := 1 - cells; j < cells; j++ {
					from := pose.ToWorld(geom3d.Vec{X: float32(i) / 2 * size, Y: 5, Z: float32(j) / 2 * size})
					if _, found := w.CastRay(from, pose.Rotation.Apply(yAxis.Scale(-10)), anyShape); !found {
						t.Fatalf("the ray at %d, %d passes through a %T", i, j, ground)
					}
				}
			}
		}
	}
}

func TestACapsuleThatIsCastAtAHighWallHitsItWithItsSide(t *testing.T) {
	w := inSpace(t)
	w.add(staticAt(2.5, 2.1, 0), geom3d.Box(0.5, 0.9, 5), physics3d.ShapeDef{})
	capsule := geom3d.Capsule{A: geom3d.Vec{Y: 0.5}, B: geom3d.Vec{Y: 1.5}, Radius: 0.5}
	hit, _ := w.CastShape(capsule, geom3d.Pose{}, xAxis.Scale(4), anyShape)
	near(t, "the fraction", hit.Fraction, 0.375, 0.0051/4)
	expectVec(t, "the normal", hit.Normal, xAxis.Neg(), 1e-4)
}

func TestQueriesFindAPlane(t *testing.T) {
	w := inSpace(t)
	body := w.add(staticAt(0, 1, 0), geom3d.Plane{}, physics3d.ShapeDef{})
	above, below, down := geom3d.Pos{X: 500, Y: 3}, geom3d.Pos{X: 500, Y: -3}, yAxis.Scale(-4)
	ray, _ := w.CastRay(above, down, anyShape)
	if want := (physics3d.CastHit{Shape: w.soleShape(body), Body: body, Point: geom3d.Pos{X: 500, Y: 1}, Normal: yAxis, Fraction: 0.5, Triangle: -1}); ray != want {
		t.Errorf("the ray gives %+v", ray)
	}
	cast, _ := w.CastShape(unitCube, geom3d.Pose{Position: above}, down, anyShape)
	near(t, "the fraction of a cube", cast.Fraction, 1.495/4, 1e-3)
	nearest, _ := w.ClosestPoint(above, float32(math.Inf(1)), anyShape)
	expectPlace(t, "the nearest point", nearest.Point, ray.Point, 1e-3)
	for p, want := range map[geom3d.Pos]int{above: 0, below: 1} {
		if len(w.OverlapPoint(p, anyShape, nil)) != want || len(w.OverlapShape(unitCube, geom3d.Pose{Position: p}, anyShape, nil)) != want {
			t.Errorf("the overlaps at %v are not %d", p, want)
		}
	}
}

func TestHitsNameTheirTriangleAndMaterialAndPassThroughHolesAndBacks(t *testing.T) {
	w := onEarth(t)
	w.add(physics3d.BodyDef{}, must(geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{
		Heights: make([]float32, 4*2), Columns: 4, CellSize: 2,
		CellMaterials: []uint8{3, 7, 0}, Holes: []bool{false, false, true},
	})), physics3d.ShapeDef{})
	over, down, ball := geom3d.Pos{X: 3.5, Y: 1, Z: 1.5}, yAxis.Scale(-2), geom3d.Sphere{Radius: 0.1}
	ray, _ := w.CastRay(over, down, anyShape)
	cast, _ := w.CastShape(ball, geom3d.Pose{Position: over}, down, anyShape)
	nearest, _ := w.ClosestPoint(over, 2, anyShape)
	got := [][2]int{{ray.Triangle, ray.Material}, {cast.Triangle, cast.Material}, {nearest.Triangle, nearest.Material}}

	for from, by := range map[geom3d.Pos]geom3d.Vec{{X: 5, Y: 1, Z: 1}: down, {X: 1, Y: -1, Z: 1}: down.Neg()} {
		_, rayHits := w.CastRay(from, by, anyShape)
		_, ballHits := w.CastShape(ball, geom3d.Pose{Position: from}, by, anyShape)
		if rayHits || ballHits {
			t.Errorf("from %v the ray hits: %v, and the ball: %v", from, rayHits, ballHits)
		}
	}

	dropped := w.Body(w.add(dynamicAt(over.X, over.Y, over.Z), ball, physics3d.ShapeDef{}))
	for range 40 {
		w.run(1)
		for hit := range w.ContactHits() {
			got = append(got, [2]int{hit.Triangle, hit.Material})
		}
	}
	for _, contact := range dropped.Contacts(nil) {
		got = append(got, [2]int{contact.Triangle, contact.Material})
	}
	if !slices.Equal(got, slices.Repeat([][2]int{{3, 7}}, 5)) {
		t.Errorf("the ray, cast, nearest point, impact and contact name %v", got)
	}
}

// everyQuery counts what each query finds about a place. It appends to the slices that it is given.
func everyQuery(w *physics3d.World, probe geom3d.Shape, at geom3d.Pose, by geom3d.Vec, filter physics3d.Filter, ids []physics3d.ShapeID, hits []physics3d.CastHit) [8]int {
	count := func(found bool) int {
		if found {
			return 1
		}
		return 0
	}
	p := at.Position
	from := geom3d.Pose{Position: p.Add(by.Neg()), Rotation: at.Rotation}
	_, isNear := w.ClosestPoint(p, 1, filter)
	_, rayHits := w.CastRay(from.Position, by, filter)
	_, shapeHits := w.CastShape(probe, from, by, filter)
	return [...]int{
		len(w.OverlapBounds(geom3d.Bounds{Min: p, Max: p}, filter, ids)),
		len(w.OverlapPoint(p, filter, ids)),
		len(w.OverlapShape(probe, at, filter, ids)),
		count(isNear),
		count(rayHits),
		len(w.CastRayAll(from.Position, by, filter, hits)),
		count(shapeHits),
		len(w.CastShapeAll(probe, from, by, filter, hits)),
	}
}

func TestQueriesObeyFiltersAndOnlyOverlapsFindSensors(t *testing.T) {
	type filter = physics3d.Filter
	all, overlaps, none := [8]int{1, 1, 1, 1, 1, 1, 1, 1}, [8]int{1, 1, 1}, [8]int{}
	for _, c := range []struct {
		shape physics3d.ShapeDef
		query filter
		want  [8]int
	}{
		{physics3d.ShapeDef{Filter: filter{Category: 4, Mask: 8}}, filter{}, all},
		{physics3d.ShapeDef{Filter: filter{Category: 4}}, filter{Mask: 3}, none},
		{physics3d.ShapeDef{Filter: filter{Mask: 8}}, filter{Category: 1}, none},
		{physics3d.ShapeDef{Filter: filter{Group: -2}}, filter{Group: -2}, none},
		{physics3d.ShapeDef{Filter: filter{Group: 2}}, filter{Group: 2, Mask: 2}, all},
		{physics3d.ShapeDef{Sensor: true}, filter{}, overlaps},
	} {
		w := inSpace(t)
		w.add(physics3d.BodyDef{}, unitCube, c.shape)
		if got := everyQuery(w.World, unitCube, geom3d.Pose{}, xAxis.Scale(3), c.query, nil, nil); got != c.want {
			t.Errorf("%+v finds %v of %+v", c.query, got, c.shape)
		}
	}
}

func TestATieGoesToTheLowerSlotAndListsAreAppendedTo(t *testing.T) {
	w := inSpace(t)
	first := w.add(physics3d.BodyDef{Type: physics3d.Kinematic}, unitCube, physics3d.ShapeDef{})
	w.add(physics3d.BodyDef{}, unitCube, physics3d.ShapeDef{})
	from, by := geom3d.Pos{X: -3}, xAxis.Scale(5)
	ray, _ := w.CastRay(from, by, anyShape)
	cast, _ := w.CastShape(unitCube, geom3d.Pose{Position: from}, by, anyShape)
	nearest, _ := w.ClosestPoint(from, 5, anyShape)
	all := w.CastRayAll(from, by, anyShape, []physics3d.CastHit{{Fraction: 9}})
	if ray.Body != first || cast.Body != first || nearest.Body != first || len(all) != 3 || all[0].Fraction != 9 || all[1] != ray {
		t.Errorf("they give %+v, %+v, %+v and %+v", ray, cast, nearest, all)
	}
}

func TestAQueryWithABadArgumentFindsNothingAndIsNoMisuse(t *testing.T) {
	w := inSpace(t)
	w.add(physics3d.BodyDef{}, unitCube, physics3d.ShapeDef{})
	nan := float32(math.NaN())
	by, noProbe := xAxis.Scale(3), [8]int{1, 1, 0, 1, 1, 1, 0, 0}
	for name, c := range map[string]struct {
		probe geom3d.Shape
		at    geom3d.Pose
		by    geom3d.Vec
		want  [8]int
	}{
		"a place that is no number": {unitCube, geom3d.Pose{Position: geom3d.Pos{Z: math.NaN()}}, by, [8]int{}},
		"an infinite place":         {unitCube, geom3d.Pose{Position: geom3d.Pos{Z: math.Inf(1)}}, by, [8]int{}},
		"a way that is no number":   {unitCube, geom3d.Pose{}, geom3d.Vec{Z: nan}, [8]int{1, 1, 1, 1}},
		"too long a way":            {unitCube, geom3d.Pose{}, zAxis.Scale(2 * physics.MaxReach), [8]int{1, 1, 1, 1}},
		"a bad rotation":            {unitCube, geom3d.Pose{Rotation: geom3d.Quat{W: nan}}, by, noProbe},
		"no shape":                  {nil, geom3d.Pose{}, by, noProbe},
		"an empty hull":             {geom3d.Hull{}, geom3d.Pose{}, by, noProbe},
		"a bad radius":              {geom3d.Sphere{Radius: nan}, geom3d.Pose{}, by, noProbe},
		"a mesh":                    {gridMesh(1, 1, level), geom3d.Pose{}, by, noProbe},
	} {
		if got := everyQuery(w.World, c.probe, c.at, c.by, anyShape, nil, nil); got != c.want {
			t.Errorf("with %s the queries find %v", name, got)
		}
	}
	for _, within := range []float32{-1, nan} {
		if _, found := w.ClosestPoint(geom3d.Pos{}, within, anyShape); found {
			t.Errorf("there is a point within %v m", within)
		}
	}
	w.check(w.LastMisuse())
}

func TestQueriesAllocateNothingAndManyMayReadAtOnce(t *testing.T) {
	inClutter(t, func(c clutter) {
		before := c.Hash()
		ids, hits := make([]physics3d.ShapeID, 0, 64), make([]physics3d.CastHit, 0, 64)
		var readers sync.WaitGroup
		for i := range 16 {
			probe, at, by := c.shape(i%4), geom3d.Pose{Position: c.place(), Rotation: c.rotation()}, c.vector(8)
			var want [8]int
			allocations := testing.AllocsPerRun(2, func() { want = everyQuery(c.World, probe, at, by, anyShape, ids, hits) })
			if allocations != 0 {
				t.Errorf("queries with a %T allocate %v times", probe, allocations)
			}
			for range 3 {
				readers.Go(func() {
					if got := everyQuery(c.World, probe, at, by, anyShape, nil, nil); got != want {
						t.Errorf("beside others they find %v, and alone %v", got, want)
					}
				})
			}
			readers.Wait()
		}
		radius := c.between(1, 2)
		literal := func() { c.CastShape(geom3d.Sphere{Radius: radius}, geom3d.Pose{Position: c.origin}, xAxis, anyShape) }
		if allocations := testing.AllocsPerRun(2, literal); allocations != 0 {
			t.Errorf("a shape that is made in the call allocates %v times", allocations)
		}
		if c.Hash() != before {
			t.Error("the world has changed")
		}
	})
}
