package main

// vec is a vector of a lane. A rotation is the vector (cos, sin).
type vec struct{ x, y *value }

func (p *program) loadVec(field string) vec { return vec{p.load(field + ".X"), p.load(field + ".Y")} }

func (p *program) storeVec(field string, v vec) vec {
	return vec{p.store(field+".X", v.x), p.store(field+".Y", v.y)}
}

// gatherVec reads one vector of a row.
func (p *program) gatherVec(table string, row *value, field string) vec {
	xy := p.gather(table, row, field+".X", field+".Y")
	return vec{xy[0], xy[1]}
}

func (v vec) plus(u vec) vec          { return vec{v.x.plus(u.x), v.y.plus(u.y)} }
func (v vec) minus(u vec) vec         { return vec{v.x.minus(u.x), v.y.minus(u.y)} }
func (v vec) times(s *value) vec      { return vec{v.x.times(s), v.y.times(s)} }
func (v vec) dot(u vec) *value        { return v.x.times(u.x).plus(v.y.times(u.y)) }
func (v vec) cross(u vec) *value      { return v.x.times(u.y).minus(v.y.times(u.x)) }
func (v vec) length() *value          { return v.dot(v).sqrt() }
func (v vec) clamp(bound float64) vec { return vec{v.x.clamp(bound), v.y.clamp(bound)} }
func (v vec) widen() vec              { return vec{v.x.widen(), v.y.widen()} }

// rotate returns u turned by the rotation v.
func (v vec) rotate(u vec) vec {
	return vec{v.x.times(u.x).minus(v.y.times(u.y)), v.y.times(u.x).plus(v.x.times(u.y))}
}

// unrotate returns u turned back by the rotation v.
func (v vec) unrotate(u vec) vec { return vec{v.dot(u), v.cross(u)} }
