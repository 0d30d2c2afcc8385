package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The general registers of a batch kernel.
var (
	rowRegister    = reg.RAX // a row's offset, within one step
	batchRegister  = reg.RSI
	leftRegister   = reg.RCX // how many batches remain
	frameRegister  = reg.RDI // the aligned start of the frame
	sinkRegister   = reg.RDX // where writes to a read-only row go
	tableRegisters = []reg.GPPhysical{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.RBX}
)

// function is the assembly of one kernel.
type function struct {
	program *program
	frame   stack
	tables  []string // in the order of tableRegisters
	params  map[string]*operand.Mem
}

// emitAVX2 writes the assembly of a batch kernel.
func emitAVX2(s spec) {
	asm.Function(lowerFirst(s.name) + "AVX2")
	asm.SignatureExpr("func(e *byte, lo, hi int)")
	f := &function{program: compile(s), params: map[string]*operand.Mem{}}
	size := int(f.program.batch.Size())

	f.prologue(s.batches, size)
	fixed := f.frame.slots
	// One loop takes several batches at a time, and the next takes what is left over.
	for count := s.interleave; count > 0; count-- {
		loop, done := fmt.Sprintf("loop%d", count), fmt.Sprintf("done%d", count)
		asm.Label(loop)
		asm.CMPQ(leftRegister, operand.U8(count))
		asm.JL(operand.LabelRef(done))
		frame := stack{fixed}
		emitSteps(f.interleavedSteps(count, size), &frame)
		f.frame.slots = max(f.frame.slots, frame.slots)
		asm.ADDQ(operand.U32(count*size), batchRegister)
		asm.SUBQ(operand.U8(count), leftRegister)
		asm.JMP(operand.LabelRef(loop))
		asm.Label(done)
	}
	asm.VZEROUPPER()
	asm.RET()
	asm.AllocLocal(32 * (f.frame.slots + 1))
}

// prologue loads the general registers, and broadcasts each parameter into a slot of the frame.
func (f *function) prologue(batches string, size int) {
	env := func(field string) operand.Mem {
		offset, _ := locate(envType, field)
		return operand.Mem{Base: rowRegister, Disp: offset}
	}
	asm.LEAQ(operand.NewStackAddr(31), frameRegister)
	asm.ANDQ(operand.I8(-32), frameRegister)
	asm.LEAQ(*f.frame.slot(), sinkRegister)
	asm.Load(asm.Param("e"), rowRegister)
	asm.Load(asm.Param("lo"), batchRegister)
	asm.Load(asm.Param("hi"), leftRegister)
	asm.SUBQ(batchRegister, leftRegister)
	asm.IMUL3Q(operand.U32(size), batchRegister, batchRegister)
	asm.ADDQ(env(batches), batchRegister)
	for _, v := range f.program.values {
		if v.table != "" && !slices.Contains(f.tables, v.table) {
			asm.MOVQ(env(v.table), tableRegisters[len(f.tables)])
			f.tables = append(f.tables, v.table)
		}
		if v.op == opParam && f.params[v.fields[0]] == nil {
			f.params[v.fields[0]] = f.frame.slot()
			asm.VBROADCASTSS(env(v.fields[0]), spare)
			asm.VMOVUPS(spare, *f.params[v.fields[0]])
		}
	}
}

// interleavedSteps returns the steps for neighboring batches. Each operation is done
// for one batch and then for the next.
func (f *function) interleavedSteps(count, size int) []*step {
	var steps []*step
	batches := make([]*lowering, count)
	for i := range batches {
		batches[i] = &lowering{function: f, at: i * size, steps: &steps, vectors: map[*value][]*vector{}}
	}
	lines := f.linesToPrefetch(count, size)
	for i, v := range f.program.values {
		for _, b := range batches {
			b.vectors[v] = b.lower(v)
		}
		// The prefetches are spread evenly among the operations.
		first := i * len(lines) / len(f.program.values)
		end := (i + 1) * len(lines) / len(f.program.values)
		for _, line := range lines[first:end] {
			steps = append(steps, &step{emit: func(places) { asm.PREFETCHT0(operand.Mem{Base: batchRegister, Disp: line}) }})
		}
	}
	return steps
}

// prefetchDistance is how many batches on a kernel prefetches. It reads a batch out of
// order, which the processor's own prefetcher follows poorly.
const prefetchDistance = 4

// linesToPrefetch returns the offsets of the cache lines that later batches will need.
func (f *function) linesToPrefetch(count, size int) (lines []int) {
	for _, v := range f.program.values {
		if v.op == opLoad || v.op == opStore {
			offset, _ := locate(f.program.batch, v.fields[0])
			for i := range count {
				lines = append(lines, ((prefetchDistance+i)*size+offset)&^63)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// lowering turns the values of one batch into steps. A float64 takes two vectors,
// and a gather one for each field.
type lowering struct {
	*function
	at      int // the batch's offset from batchRegister
	steps   *[]*step
	vectors map[*value][]*vector
}

// do appends a step, and returns its result.
func (l *lowering) do(s step) *vector {
	*l.steps = append(*l.steps, &s)
	return s.result
}

// inMemory returns a vector that is read from memory when it is needed.
func (l *lowering) inMemory(m operand.Mem) *vector { return l.do(step{result: &vector{home: &m}}) }

func (l *lowering) field(path string) operand.Mem {
	offset, _ := locate(l.program.batch, path)
	return operand.Mem{Base: batchRegister, Disp: l.at + offset}
}

type instruction func(operands ...operand.Op)

// binary emits "result = a ∘ b". Go's assembler takes the operands in reverse.
func (l *lowering) binary(ins instruction, a, b *vector, commutes bool) *vector {
	return l.do(step{result: &vector{}, held: []*vector{a}, either: b, commutes: commutes, emit: func(at places) {
		ins(at.either, at.held[0], at.result)
	}})
}

func (l *lowering) unary(a *vector, emit func(a, result reg.VecPhysical)) *vector {
	return l.do(step{result: &vector{}, held: []*vector{a}, emit: func(at places) { emit(at.held[0], at.result) }})
}

func withImmediate(ins instruction, immediate uint8) instruction {
	return func(operands ...operand.Op) { ins(append([]operand.Op{operand.U8(immediate)}, operands...)...) }
}

// arithmetic is the float32 and float64 instruction of each plain operation.
var arithmetic = map[op][2]instruction{
	opAdd: {asm.VADDPS, asm.VADDPD}, opSub: {asm.VSUBPS, asm.VSUBPD},
	opMul: {asm.VMULPS, asm.VMULPD}, opDiv: {asm.VDIVPS, asm.VDIVPD},
	opMin: {asm.VMINPS, asm.VMINPD}, opMax: {asm.VMAXPS, asm.VMAXPD},
	opOr: {asm.VORPS}, opAnd: {asm.VANDPS}, opLess: {withImmediate(asm.VCMPPS, 1)},
}

// lower emits one value. A condition is the sign bit of its lane.
func (l *lowering) lower(v *value) []*vector {
	arg := func(i int) *vector { return l.vectors[v.args[i]][0] }
	one := func(result *vector) []*vector { return []*vector{result} }
	switch v.op {
	case opConst:
		if v.double {
			half := l.constant64(v.number)
			return []*vector{half, half}
		}
		return one(l.constant32(math.Float32bits(float32(v.number))))
	case opParam:
		return one(l.inMemory(*l.params[v.fields[0]]))
	case opLoad:
		return one(l.inMemory(l.field(v.fields[0])))
	case opGather:
		return l.gather(v, arg(0))
	case opOffset:
		return l.offset(v, arg(0), arg(1))
	case opPick:
		return one(l.vectors[v.args[0]][v.index])
	case opSqrt:
		return l.sqrt(l.vectors[v.args[0]])
	case opSelect:
		return one(l.do(step{result: &vector{}, held: []*vector{arg(0), arg(2)}, either: arg(1), emit: func(at places) {
			asm.VBLENDVPS(at.held[0], at.either, at.held[1], at.result)
		}}))
	case opWiden:
		return l.widen(arg(0))
	case opNarrow:
		return one(l.narrow(l.vectors[v.args[0]]))
	case opIsReadOnly:
		return one(arg(0))
	case opMarkReadOnly:
		mark := l.binary(asm.VANDPS, arg(1), l.constant32(1<<31), true)
		return one(l.binary(asm.VORPS, arg(0), mark, true))
	case opStore:
		to := l.field(v.fields[0])
		l.do(step{held: one(arg(0)), overwrites: &to, emit: func(at places) { asm.VMOVUPS(at.held[0], to) }})
	case opStoreBits:
		l.do(step{held: one(arg(0)), emit: func(at places) {
			asm.VMOVMSKPS(at.held[0], rowRegister.As32())
			asm.MOVB(rowRegister.As8(), l.field(v.fields[0]))
		}})
	case opScatter:
		l.scatter(v)
	default:
		halves := l.vectors[v.args[0]]
		results := make([]*vector, len(halves))
		ins := arithmetic[v.op][len(halves)-1]
		commutes := v.op == opAdd || v.op == opMul
		for i, a := range halves {
			results[i] = l.binary(ins, a, l.vectors[v.args[1]][i], commutes)
		}
		return results
	}
	return nil
}

// sqrt takes one vector of float32, or two of float64.
func (l *lowering) sqrt(halves []*vector) (roots []*vector) {
	root := [...]instruction{asm.VSQRTPS, asm.VSQRTPD}[len(halves)-1]
	for _, half := range halves {
		roots = append(roots, l.unary(half, func(a, result reg.VecPhysical) { root(a, result) }))
	}
	return roots
}

func (l *lowering) widen(a *vector) []*vector {
	return []*vector{
		l.unary(a, func(a, result reg.VecPhysical) { asm.VCVTPS2PD(a.AsX(), result) }),
		l.unary(a, func(a, result reg.VecPhysical) {
			asm.VEXTRACTF128(operand.U8(1), a, spare.AsX())
			asm.VCVTPS2PD(spare.AsX(), result)
		}),
	}
}

func (l *lowering) narrow(halves []*vector) *vector {
	return l.do(step{result: &vector{}, held: slices.Clone(halves), emit: func(at places) {
		asm.VCVTPD2PSY(at.held[1], spare.AsX())
		asm.VCVTPD2PSY(at.held[0], at.result.AsX())
		asm.VINSERTF128(operand.U8(1), spare.AsX(), at.result, at.result)
	}})
}

func (l *lowering) constant32(bits uint32) *vector {
	return l.inMemory(repeated32(bits))
}

func (l *lowering) constant64(x float64) *vector { return l.inMemory(repeated(math.Float64bits(x))) }

var constants = map[uint64]operand.Mem{}

// repeated32 returns 32 bytes of read-only data that repeat the given four.
func repeated32(bits uint32) operand.Mem { return repeated(uint64(bits)<<32 | uint64(bits)) }

// repeated returns 32 bytes of read-only data that repeat the given eight.
func repeated(bits uint64) operand.Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = asm.StaticGlobal(fmt.Sprintf("c%016x", bits))
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for range 4 {
			asm.AppendDatum(operand.U64(bits))
		}
	}
	return constants[bits]
}
