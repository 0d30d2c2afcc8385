package main

import (
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// The particle kernels take one particle and eight of its neighbors at a time. Their
// equations and their scalar versions are in dim2/kernel/particles.go.

// particleLoop is a kernel's loop over particles and their windows.
type particleLoop struct {
	arrays, window operand.Mem
	particle       reg.Register
	firstOther     reg.Register // the first particle of the running window
	scratch        reg.GPVirtual
	ones           reg.GPVirtual           // the address of the table firstLanes
	addresses      map[string]reg.Register // the addresses of the arrays that have a register
}

func emitParticles() {
	// Row i has 1 in its first i+1 lanes.
	ones := asm.StaticGlobal("firstLanes")
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	for i := range lanes.Width * lanes.Width {
		one := uint32(0)
		if i%lanes.Width <= i/lanes.Width {
			one = math.Float32bits(1)
		}
		asm.AppendDatum(operand.U32(one))
	}
	emitSumWeights(ones)
	emitSumWeightsAndFabric(ones)
	emitSumPressure(ones)
}

// beginParticles starts a kernel and its loop over particles. The named arrays get registers.
func beginParticles(name string, ones operand.Mem, held ...string) *particleLoop {
	args := begin(name, "func(s *byte, windows *uint32, first, end int)", "s", "windows")
	s := &particleLoop{
		arrays: args[0], window: args[1], scratch: asm.GP64(), ones: asm.GP64(), addresses: map[string]reg.Register{},
		particle: asm.Load(asm.Param("first"), asm.GP64()), firstOther: asm.GP64(),
	}
	asm.LEAQ(ones, s.ones)
	for _, array := range held {
		s.addresses[array] = asm.GP64()
		asm.MOVQ(s.field(array), s.addresses[array])
	}
	asm.Label("particle")
	return s
}

func (s *particleLoop) field(name string) operand.Mem {
	offset, _ := locate(reflect.TypeFor[lanes.ParticleArrays](), name)
	return s.arrays.Offset(offset)
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSS(from, v)
	return v
}

// start returns a register with the address of an array. One that beginParticles was not given is
// loaded anew, and is good until the next such load.
func (s *particleLoop) start(array string) reg.Register {
	if address, ok := s.addresses[array]; ok {
		return address
	}
	asm.MOVQ(s.field(array), s.scratch)
	return s.scratch
}

// own returns the running particle's entry of an array, in every lane.
func (s *particleLoop) own(array string) reg.VecVirtual {
	return broadcast(operand.Mem{Base: s.start(array), Index: s.particle, Scale: 4})
}

// others returns the running window's entries of an array.
func (s *particleLoop) others(array string) operand.Mem {
	return operand.Mem{Base: s.start(array), Index: s.firstOther, Scale: 4}
}

// calc emits "result = a ∘ b".
func calc(ins instruction, a reg.VecVirtual, b operand.Op) reg.VecVirtual {
	result := asm.YMM()
	ins(b, a, result)
	return result
}

func times(a reg.VecVirtual, b operand.Op) reg.VecVirtual   { return calc(asm.VMULPS, a, b) }
func plus(a reg.VecVirtual, b operand.Op) reg.VecVirtual    { return calc(asm.VADDPS, a, b) }
func minus(a reg.VecVirtual, b operand.Op) reg.VecVirtual   { return calc(asm.VSUBPS, a, b) }
func over(a reg.VecVirtual, b operand.Op) reg.VecVirtual    { return calc(asm.VDIVPS, a, b) }
func atMost(a reg.VecVirtual, b operand.Op) reg.VecVirtual  { return calc(asm.VMINPS, a, b) }
func atLeast(a reg.VecVirtual, b operand.Op) reg.VecVirtual { return calc(asm.VMAXPS, a, b) }

func number(x float32) operand.Mem { return repeated32(math.Float32bits(x)) }

func zeroed() reg.VecVirtual {
	v := asm.YMM()
	asm.VXORPS(v, v, v)
	return v
}

// nextWindow starts the loop over a particle's windows. The lanes past a window's end get a q of 0.
func (s *particleLoop) nextWindow(x, y reg.VecVirtual) (dx, dy, distance, q reg.VecVirtual) {
	asm.Label("window")
	asm.MOVL(s.window, s.scratch.As32())
	asm.MOVQ(s.scratch, s.firstOther)
	asm.SHRQ(operand.U8(lanes.WindowShift), s.firstOther)
	asm.ANDL(operand.U8(lanes.Width-1), s.scratch.As32())
	asm.SHLL(operand.U8(5), s.scratch.As32())
	load := func(from operand.Mem) reg.VecVirtual {
		v := asm.YMM()
		asm.VMOVDQU(from, v)
		return v
	}
	dx = calc(asm.VPSUBD, load(s.others("X")), x)
	dy = calc(asm.VPSUBD, load(s.others("Y")), y)
	asm.VCVTDQ2PS(dx, dx)
	asm.VCVTDQ2PS(dy, dy)
	distance = plus(times(dx, dx), times(dy, dy))
	asm.VSQRTPS(distance, distance)
	oneInWindow := load(operand.Mem{Base: s.ones, Index: s.scratch, Scale: 1})
	q = minus(oneInWindow, times(distance, number(1.0/lanes.SmoothingRadius)))
	return dx, dy, distance, atLeast(q, number(0))
}

// endWindows ends the loop over a particle's windows.
func (s *particleLoop) endWindows() {
	asm.ADDQ(operand.U8(4), s.window.Base)
	asm.TESTB(operand.U8(lanes.LastWindow), s.window.Offset(-4))
	asm.JZ(operand.LabelRef("window"))
}

// store puts the totals of some sums side by side in the particle's entry of an array.
func (s *particleLoop) store(array string, sums ...reg.VecVirtual) {
	asm.IMUL3Q(operand.U8(4*len(sums)), s.particle, s.scratch)
	asm.ADDQ(s.field(array), s.scratch)
	for i, sum := range sums {
		half := asm.XMM()
		asm.VEXTRACTF128(operand.U8(1), sum, half)
		asm.VADDPS(half, sum.AsX(), sum.AsX())
		for _, pattern := range foldPatterns {
			asm.VPERMILPS(operand.U8(pattern), sum.AsX(), half)
			asm.VADDPS(half, sum.AsX(), sum.AsX())
		}
		asm.VMOVSS(sum.AsX(), operand.Mem{Base: s.scratch, Disp: 4 * i})
	}
}

// endParticles ends the loop over particles, and the kernel.
func (s *particleLoop) endParticles() {
	asm.INCQ(s.particle)
	asm.CMPQ(s.particle, asm.Load(asm.Param("end"), s.scratch))
	asm.JL(operand.LabelRef("particle"))
	end(nil)
}

func emitSumWeights(ones operand.Mem) {
	s := beginParticles("sumWeightsAVX2", ones, "X", "Y")
	sum := zeroed()
	_, _, _, q := s.nextWindow(s.own("X"), s.own("Y"))
	asm.VADDPS(times(q, q), sum, sum)
	s.endWindows()
	s.store("Weight", sum)
	s.endParticles()
}

func emitSumWeightsAndFabric(ones operand.Mem) {
	s := beginParticles("sumWeightsAndFabricAVX2", ones, "X", "Y")
	weight, trace, difference, mixed := zeroed(), zeroed(), zeroed(), zeroed()
	dx, dy, distance, q := s.nextWindow(s.own("X"), s.own("Y"))
	scale := over(q, atLeast(distance, number(1)))
	asm.VADDPS(times(q, q), weight, weight)
	asm.VADDPS(times(q, distance), trace, trace)
	asm.VADDPS(times(minus(times(dx, dx), times(dy, dy)), scale), difference, difference)
	asm.VADDPS(times(times(plus(dx, dx), dy), scale), mixed, mixed)
	s.endWindows()
	s.store("Weight", weight)
	s.store("Fabric", trace, difference, mixed)
	s.endParticles()
}

func emitSumPressure(ones operand.Mem) {
	// InvWeight gets no register. The one that is left is R15, which dynamic linking takes for itself.
	s := beginParticles("sumPressureAVX2", ones, "X", "Y", "VX", "VY", "Pressure", "CorrectionXX", "CorrectionXY")
	sumX, sumY := zeroed(), zeroed()
	// These fill AVX2's sixteen vector registers, so the particle's own inverse weight is read
	// for each window.
	vx, vy, pressure := s.own("VX"), s.own("VY"), s.own("Pressure")
	ownXX, ownXY := s.own("CorrectionXX"), s.own("CorrectionXY")
	dx, dy, distance, q := s.nextWindow(s.own("X"), s.own("Y"))

	// The offset is corrected before it is scaled, so that this need not wait for the square root.
	xx := plus(ownXX, s.others("CorrectionXX"))
	nx, ny := plus(dx, times(xx, dx)), minus(dy, times(xx, dy))
	xy := plus(ownXY, s.others("CorrectionXY"))
	nx, ny = plus(nx, times(xy, dy)), plus(ny, times(xy, dx))
	inverse := over(broadcast(number(1)), atLeast(distance, number(1)))
	nx, ny = times(nx, inverse), times(ny, inverse)
	closing := plus(times(minus(vx, s.others("VX")), nx), times(minus(vy, s.others("VY")), ny))
	maxPush := plus(times(broadcast(s.field("MaxPushSlope")), closing), broadcast(s.field("MaxPush")))
	maxPush = atLeast(maxPush, number(0))
	push := atMost(times(plus(pressure, s.others("Pressure")), q), maxPush)
	invWeight := atMost(s.own("InvWeight"), s.others("InvWeight"))
	damping := times(times(invWeight, broadcast(s.field("Damping"))), times(q, q))
	speed := plus(push, times(damping, closing))
	asm.VADDPS(times(nx, speed), sumX, sumX)
	asm.VADDPS(times(ny, speed), sumY, sumY)
	s.endWindows()
	s.store("VelocityLoss", sumX, sumY)
	s.endParticles()
}
