package lang

// This file has the operations of a kernel that scans data.

// Word reads the lane's four bytes of the data, as a little-endian uint32.
func (p *Program) Word() *Value {
	p.allow(Word, ScanShape)
	return p.add(Value{Op: Word, Operand: Uint32, Type: Uint32})
}

// RequireAtMost fails the pass if v is above a limit.
func (p *Program) RequireAtMost(v, limit *Value) { p.require(RequireAtMost, v, limit) }

// RequireBytesAtMost fails the pass if any byte of v is above the same byte of the limits.
func (p *Program) RequireBytesAtMost(v, limits *Value) { p.require(RequireBytesAtMost, v, limits) }

func (p *Program) require(op Op, v, limit *Value) {
	p.allow(op, ScanShape)
	limit.expect(v.Type)
	p.add(Value{Op: op, Operand: v.Type, Args: []*Value{v, limit}})
}
