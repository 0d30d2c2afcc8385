package softmesh

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// A constraint's compliance is its give over the material's stiffness. The gives are such that a mesh has about
// the same stiffness however finely it is cut:
//
//	an edge          length² / (f·share), where share is its part of the elements' measure, and f is edgeGains'
//	a hinge          lever²·(sum of the wings' heights) / (2·width), where lever·angle is the constraint's value
//	a tetrahedron    36·volume / bulkRatio

// bulkRatio is the bulk modulus of a solid's tetrahedra over its stiffness. A coarse mesh that is much harder to compress locks: it
// cannot bend either.
const bulkRatio = 1.2

// edgeGains is by kind. That of a solid would be 6 if its tetrahedra did not share the load.
var edgeGains = [...]float64{Rope: 1, Cloth: 3, Solid: 3.6}

// hingeGain makes up for the hinges on a grid's diagonals, which give it more ways to bend than a sheet has.
const hingeGain = 1.6

// minLength is the length, in m, below which a direction is mostly rounding.
const minLength = 1e-6

// constraint is one lane of a batch of any kind.
type constraint struct {
	particles  [4]uint16
	weights    [4]float32
	rest, give float32
}

func giveOf(exact float64) float32 { return float32(min(exact, softlanes.MaxGive)) }

// constrain makes the constraints, and sorts them into batches.
func (m *Mesh) constrain(sides []side, measures []float64) {
	edgesOfEach := float64(len(sides) / m.elementCount())
	count := 0
	for range edgesOf(sides) {
		count++
	}
	// The diagonals fill the list from its end.
	edges := make([]constraint, count)
	straight, diagonals := 0, count
	for edge := range edgesOf(sides) {
		var share float64
		for _, s := range edge {
			share += measures[s.element] / edgesOfEach
		}
		length := m.span(edge[0].low, edge[0].high).Len()
		m.LongestEdge = max(m.LongestEdge, float32(length))
		c := constraint{particles: [4]uint16{edge[0].low, edge[0].high}, rest: float32(length)}
		c.give = giveOf(float64(length*length) / max(float64(edgeGains[m.Kind]*share), minMeasure))
		if m.isDiagonal(edge) {
			diagonals--
			edges[diagonals] = c
		} else {
			edges[straight] = c
			straight++
		}
	}
	m.link(edges)
	m.batchEdges(edges[:straight], edges[straight:])

	switch m.Kind {
	case Rope:
		m.batchHinges(m.ropeHinges(), 3)
	case Cloth:
		m.batchHinges(m.clothHinges(sides), 4)
	case Solid:
		m.batchTetrahedra()
	}
}

// isDiagonal reports whether an edge of a cloth cuts a cell in two: it faces about a right angle on both sides.
func (m *Mesh) isDiagonal(edge []side) bool {
	const maxCosine = 0.2
	if m.Kind != Cloth || len(edge) != 2 {
		return false
	}
	for _, s := range edge {
		if math.Abs(m.span(s.wing, s.low).Unit().Dot(m.span(s.wing, s.high).Unit())) > maxCosine {
			return false
		}
	}
	return true
}

// link lists each particle's neighbors.
func (m *Mesh) link(edges []constraint) {
	m.firstNeighbor = make([]int32, len(m.Points)+1)
	for _, edge := range edges {
		m.firstNeighbor[edge.particles[0]]++
		m.firstNeighbor[edge.particles[1]]++
	}
	for i := range m.Points {
		m.firstNeighbor[i+1] += m.firstNeighbor[i]
	}
	// Each entry is now the end of its particle's list, which is filled backward.
	m.neighbors = make([]uint16, 2*len(edges))
	for _, edge := range edges {
		for end, particle := range edge.particles[:2] {
			m.firstNeighbor[particle]--
			m.neighbors[m.firstNeighbor[particle]] = edge.particles[1-end]
		}
	}
}

// hinge returns the constraint on a sum of positions with some weights. Its two wings reach so far from an
// axis of some width.
func (m *Mesh) hinge(particles [4]uint16, weights [4]float64, first, second, width float64) constraint {
	c := constraint{particles: particles}
	var sum point.Wide
	for i, weight := range weights {
		c.weights[i] = float32(weight)
		sum = sum.Add(m.span(particles[0], particles[i]).Scale(weight))
	}
	c.rest = float32(sum.Len())
	reach := first + second
	lever := float64(first*second) / reach
	c.give = giveOf(float64(float64(lever*lever)*reach) / (width + width))
	return c
}

// ropeHinges returns a hinge at each particle that joins just two segments.
func (m *Mesh) ropeHinges() []constraint {
	hinges := make([]constraint, 0, len(m.Points))
	for middle := range uint16(len(m.Points)) {
		ends := m.Neighbors(int32(middle))
		if len(ends) != 2 {
			continue
		}
		first, second := m.span(middle, ends[0]).Len(), m.span(middle, ends[1]).Len()
		if reach := first + second; reach > minLength {
			particles := [4]uint16{middle, ends[0], ends[1]}
			hinges = append(hinges, m.hinge(particles, [4]float64{-1, second / reach, first / reach}, first, second, 1))
		}
	}
	return hinges
}

// clothHinges returns a hinge at each edge between two triangles. Its weighted sum is the way from that edge to the
// line between the two wings, where the two would cross if the triangles lay flat.
func (m *Mesh) clothHinges(sides []side) []constraint {
	// A crossing that is far past an end of the edge would need large weights.
	const maxOverhang = 2
	hinges := make([]constraint, 0, len(sides)/2)
	for edge := range edgesOf(sides) {
		low, high := edge[0].low, edge[0].high
		axis := m.span(low, high)
		width := axis.Len()
		for ; len(edge) >= 2 && width > minLength; edge = edge[2:] {
			toFirst, toSecond := m.span(low, edge[0].wing), m.span(low, edge[1].wing)
			first, second := axis.Cross(toFirst).Len()/width, axis.Cross(toSecond).Len()/width
			reach := first + second
			if edge[0].wing == edge[1].wing || reach < minLength {
				continue
			}
			crossing := toFirst.Scale(second / reach).Add(toSecond.Scale(first / reach))
			along := min(max(crossing.Dot(axis)/axis.Dot(axis), -maxOverhang), 1+maxOverhang)
			particles := [4]uint16{low, high, edge[0].wing, edge[1].wing}
			hinges = append(hinges, m.hinge(particles, [4]float64{along - 1, -along, second / reach, first / reach}, first, second, float64(hingeGain*width)))
		}
	}
	return hinges
}

func (m *Mesh) firmnessOf(constraints []constraint) (firmness float32) {
	for _, c := range constraints {
		var invMass float32
		for i, particle := range c.particles {
			invMass += float32(float32(c.weights[i]*c.weights[i]) * m.InvMasses[particle])
		}
		firmness = max(firmness, invMass/max(c.give, 1/softlanes.MaxSoftness))
	}
	return firmness
}

// spare is the indices of a batch that has no constraint yet.
var spare = softlanes.Indices{simd.ReadOnly, simd.ReadOnly, simd.ReadOnly, simd.ReadOnly, simd.ReadOnly, simd.ReadOnly, simd.ReadOnly, simd.ReadOnly}

// padSpareLanes has all the corners of a batch's spare lanes read one particle of its first constraint. The vector
// kernels gather those lanes too, and another worker may be writing any particle that is not the batch's own.
func padSpareLanes(corners ...*softlanes.Indices) {
	own := corners[0][0] | simd.ReadOnly
	for lane, particle := range *corners[0] {
		if particle >= 0 {
			continue
		}
		for _, corner := range corners {
			corner[lane] = own
		}
	}
}

func filled[Batch any](count int32, empty Batch) []Batch {
	batches := make([]Batch, count)
	for i := range batches {
		batches[i] = empty
	}
	return batches
}

func (m *Mesh) batchEdges(straight, diagonals []constraint) {
	var straightLanes, diagonalLanes []lane
	m.EdgeColors, straightLanes = color(straight, 2, len(m.Points), 0)
	m.ShearColors, diagonalLanes = color(diagonals, 2, len(m.Points), m.EdgeColors.end())
	m.Edges = filled(m.ShearColors.end(), softlanes.EdgeBatch{A: spare, B: spare})
	fill := func(edges []constraint, lanes []lane) {
		for i, at := range lanes {
			b := &m.Edges[at.batch]
			b.A[at.lane] = int32(edges[i].particles[0])
			b.B[at.lane] = int32(edges[i].particles[1])
			b.Rest[at.lane] = edges[i].rest
			b.Give[at.lane] = edges[i].give
		}
	}
	fill(straight, straightLanes)
	fill(diagonals, diagonalLanes)
	for i := range m.Edges {
		padSpareLanes(&m.Edges[i].A, &m.Edges[i].B)
	}
}

// batchHinges is given hinges of three or four particles. One of three only reads its first again, with no weight.
func (m *Mesh) batchHinges(hinges []constraint, corners int) {
	m.HingeFirmness = m.firmnessOf(hinges)
	var lanes []lane
	m.HingeColors, lanes = color(hinges, corners, len(m.Points), 0)
	m.Hinges = filled(m.HingeColors.end(), softlanes.HingeBatch{Particles: [4]softlanes.Indices{spare, spare, spare, spare}})
	for i, at := range lanes {
		b, c := &m.Hinges[at.batch], &hinges[i]
		b.Particles[3][at.lane] = simd.ReadOnly | int32(c.particles[0])
		for corner := range corners {
			b.Particles[corner][at.lane] = int32(c.particles[corner])
			b.Weights[corner][at.lane] = c.weights[corner]
		}
		b.Rest[at.lane] = c.rest
		b.Give[at.lane] = c.give
	}
	for i := range m.Hinges {
		p := &m.Hinges[i].Particles
		padSpareLanes(&p[0], &p[1], &p[2], &p[3])
	}
}

func (m *Mesh) batchTetrahedra() {
	const (
		floorShare = 0.01 // of the divisor at rest
		leastFloor = 1e-20
	)
	tetrahedra := make([]constraint, m.elementCount())
	for i := range tetrahedra {
		tetrahedra[i].particles = m.upright(i)
	}
	var lanes []lane
	m.VolumeColors, lanes = color(tetrahedra, 4, len(m.Points), 0)
	m.Tetrahedra = filled(m.VolumeColors.end(), softlanes.TetrahedronBatch{
		Particles: [4]softlanes.Indices{spare, spare, spare, spare},
		Floor:     softlanes.Floats{1, 1, 1, 1, 1, 1, 1, 1},
	})
	for i, at := range lanes {
		b, c := &m.Tetrahedra[at.batch], tetrahedra[i].particles
		var divisor float64
		for corner, particle := range c {
			b.Particles[corner][at.lane] = int32(particle)
			gradient := point.Normal(m.Points[c[(corner+1)%4]], m.Points[c[(corner+2)%4]], m.Points[c[(corner+3)%4]])
			divisor += gradient.Dot(gradient)
		}
		sixVolumes := math.Abs(m.sixVolumes(c[:]))
		b.Rest[at.lane] = float32(sixVolumes)
		b.Give[at.lane] = giveOf(float64(6*sixVolumes) / bulkRatio)
		b.Floor[at.lane] = float32(max(float64(floorShare*divisor), leastFloor))
	}
	for i := range m.Tetrahedra {
		p := &m.Tetrahedra[i].Particles
		padSpareLanes(&p[0], &p[1], &p[2], &p[3])
	}
}
