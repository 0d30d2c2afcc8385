package dim3

// Most Jacobians have parts that are 0. Here nil stands for such a part, so that it costs no operation.

func sparsePlus(a, b value) value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	default:
		return a.Plus(b)
	}
}

func sparseTimes(a, b value) value {
	if a == nil || b == nil {
		return nil
	}
	return a.Times(b)
}

func sparseDot(a, b vec) value {
	return sparsePlus(sparsePlus(sparseTimes(a.X, b.X), sparseTimes(a.Y, b.Y)), sparseTimes(a.Z, b.Z))
}

func sparseAdd(a, b vec) vec {
	return vec{X: sparsePlus(a.X, b.X), Y: sparsePlus(a.Y, b.Y), Z: sparsePlus(a.Z, b.Z)}
}

func sparseScaled(v, factors vec) vec {
	return vec{X: sparseTimes(v.X, factors.X), Y: sparseTimes(v.Y, factors.Y), Z: sparseTimes(v.Z, factors.Z)}
}

// sparseApply returns m·v.
func (m symmetric) sparseApply(v vec) vec {
	return vec{
		X: sparseDot(vec{X: m.xx, Y: m.xy, Z: m.xz}, v),
		Y: sparseDot(vec{X: m.xy, Y: m.yy, Z: m.yz}, v),
		Z: sparseDot(vec{X: m.xz, Y: m.yz, Z: m.zz}, v),
	}
}

// widened returns v in float64.
func widened(v vec) vec {
	widen := func(x value) value {
		if x == nil {
			return nil
		}
		return x.Widen()
	}
	return vec{X: widen(v.X), Y: widen(v.Y), Z: widen(v.Z)}
}

func componentsOf(v vec) []value { return []value{v.X, v.Y, v.Z} }
func vecFrom(c []value) vec      { return vec{X: c[0], Y: c[1], Z: c[2]} }

// componentFields returns the paths of a vector's components.
func componentFields(path string) []string { return []string{path + ".X", path + ".Y", path + ".Z"} }
