package voxel

import "math/bits"

// moments is sums over some cells, from which their mass properties follow. They are whole numbers, so
// adding and taking away chunks leaves no trace of the order.
type moments struct {
	count    int64
	sums     [3]int64    // of each coordinate
	products [3][3]int64 // of each two
}

// byteSums has, for each set of eight cells in a row, the sum of their x and that of its square.
var byteSums = func() (table [256]struct{ x, xx int32 }) {
	for set := range table {
		for x := range int32(8) {
			present := int32(set >> x & 1)
			table[set].x += present * x
			table[set].xx += present * x * x
		}
	}
	return table
}()

// momentsOf sums over the cells of the chunk at a corner.
func momentsOf(set *Bits, corner Cell) (m moments) {
	for word, cells := range set {
		y := int64(word / layerWords)
		for z := int64(word % layerWords * wordRows); cells != 0; z++ {
			low, high := byteSums[uint8(cells)], byteSums[uint8(cells>>8)]
			count, inHigh := int64(bits.OnesCount16(uint16(cells))), int64(bits.OnesCount8(uint8(cells>>8)))
			x := int64(low.x+high.x) + 8*inHigh
			m.count += count
			m.sums[0] += x
			m.sums[1] += count * y
			m.sums[2] += count * z
			m.products[0][0] += int64(low.xx+high.xx+16*high.x) + 64*inHigh
			m.products[0][1] += x * y
			m.products[0][2] += x * z
			m.products[1][1] += count * y * y
			m.products[1][2] += count * y * z
			m.products[2][2] += count * z * z
			cells >>= Side
		}
	}
	m.moveBy(corner)
	return m
}

// moveBy moves the cells. It needs only the products on and above the diagonal, and fills in the others.
func (m *moments) moveBy(offset Cell) {
	for i := range 3 {
		for k := i; k < 3; k++ {
			a, b := int64(offset[i]), int64(offset[k])
			m.products[i][k] += a*m.sums[k] + b*m.sums[i] + a*b*m.count
			m.products[k][i] = m.products[i][k]
		}
	}
	for i := range 3 {
		m.sums[i] += int64(offset[i]) * m.count
	}
}

// add adds other cells so many times: 1, or −1 to take them away.
func (m *moments) add(other *moments, times int64) {
	m.count += times * other.count
	for i := range 3 {
		m.sums[i] += times * other.sums[i]
		for k := range 3 {
			m.products[i][k] += times * other.products[i][k]
		}
	}
}

// MassData returns the volume of the cells, their centroid in the grid's frame, and their inertia about that at a density of 1.
func (c *Cells) MassData() (volume float64, center [3]float64, inertia [3][3]float64) {
	m := &c.moments
	if m.count == 0 {
		return 0, center, inertia
	}
	count, size := float64(m.count), float64(c.Size)
	cellVolume := float64(size * size * size)
	scale := float64(cellVolume * size * size)
	spread := func(i, k int) float64 {
		return float64(m.products[i][k]) - float64(float64(m.sums[i])*float64(m.sums[k]))/count
	}
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		center[i] = float64((float64(m.sums[i])/count + 0.5) * size)
		// Each cube also has a moment of a sixth about its own center.
		inertia[i][i] = float64(scale * (spread(j, j) + spread(k, k) + count/6))
		inertia[j][k] = float64(-scale * spread(j, k))
		inertia[k][j] = inertia[j][k]
	}
	return float64(count * cellVolume), center, inertia
}
