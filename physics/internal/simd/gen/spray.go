package main

import (
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// The particle kernels take one particle and eight of its neighbours at a time. Their
// equations and their twins are in ../spray.go.

// sprayer is a kernel's loop over places and their windows.
type sprayer struct {
	spray, window  operand.Mem
	place, another reg.Register // another is the first place of the running window
	entry, ones    reg.GPVirtual
	lists          map[string]reg.Register
}

func emitSpray() {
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
	emitWeigh(ones)
	emitWeighWithFabric(ones)
	emitPush(ones)
}

func beginSpray(name string, ones operand.Mem, lists ...string) *sprayer {
	args := begin(name, "func(s *byte, windows *uint32, first, end int)", "s", "windows")
	s := &sprayer{
		spray: args[0], window: args[1], entry: asm.GP64(), ones: asm.GP64(), lists: map[string]reg.Register{},
		place: asm.Load(asm.Param("first"), asm.GP64()), another: asm.GP64(),
	}
	asm.LEAQ(ones, s.ones)
	for _, list := range lists {
		s.lists[list] = asm.GP64()
		asm.MOVQ(s.field(list), s.lists[list])
	}
	asm.Label("place")
	return s
}

func (s *sprayer) field(name string) operand.Mem {
	offset, _ := locate(reflect.TypeFor[lanes.ParticleArrays](), name)
	return s.spray.Offset(offset)
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSS(from, v)
	return v
}

// start returns a register with the address of a list. One that beginSpray was not given is
// loaded anew, and is good until the next such load.
func (s *sprayer) start(list string) reg.Register {
	if held, ok := s.lists[list]; ok {
		return held
	}
	asm.MOVQ(s.field(list), s.entry)
	return s.entry
}

func (s *sprayer) own(list string) reg.VecVirtual {
	return broadcast(operand.Mem{Base: s.start(list), Index: s.place, Scale: 4})
}

func (s *sprayer) others(list string) operand.Mem {
	return operand.Mem{Base: s.start(list), Index: s.another, Scale: 4}
}

// calc emits "result = a ∘ b".
func calc(ins instruction, a reg.VecVirtual, b operand.Op) reg.VecVirtual {
	result := asm.YMM()
	ins(b, a, result)
	return result
}

func times(a reg.VecVirtual, b operand.Op) reg.VecVirtual { return calc(asm.VMULPS, a, b) }
func plus(a reg.VecVirtual, b operand.Op) reg.VecVirtual  { return calc(asm.VADDPS, a, b) }
func minus(a reg.VecVirtual, b operand.Op) reg.VecVirtual { return calc(asm.VSUBPS, a, b) }

func number(x float32) operand.Mem { return repeated(uint64(math.Float32bits(x)) * (1<<32 + 1)) }

func zeroed() reg.VecVirtual {
	v := asm.YMM()
	asm.VXORPS(v, v, v)
	return v
}

// nextWindow starts the loop over a place's windows. The lanes past a window's end get a q of 0.
func (s *sprayer) nextWindow(x, y reg.VecVirtual) (dx, dy, distance, q reg.VecVirtual) {
	asm.Label("window")
	asm.MOVL(s.window, s.entry.As32())
	asm.MOVQ(s.entry, s.another)
	asm.SHRQ(operand.U8(lanes.WindowShift), s.another)
	asm.ANDL(operand.U8(lanes.Width-1), s.entry.As32())
	asm.SHLL(operand.U8(5), s.entry.As32())
	load := func(from operand.Mem) reg.VecVirtual {
		v := asm.YMM()
		asm.VMOVDQU(from, v)
		return v
	}
	dx, dy = calc(asm.VPSUBD, load(s.others("X")), x), calc(asm.VPSUBD, load(s.others("Y")), y)
	asm.VCVTDQ2PS(dx, dx)
	asm.VCVTDQ2PS(dy, dy)
	distance = calc(asm.VADDPS, calc(asm.VMULPS, dx, dx), calc(asm.VMULPS, dy, dy))
	asm.VSQRTPS(distance, distance)
	q = calc(asm.VSUBPS, load(operand.Mem{Base: s.ones, Index: s.entry, Scale: 1}), calc(asm.VMULPS, distance, number(1.0/lanes.SmoothingRadius)))
	return dx, dy, distance, calc(asm.VMAXPS, q, number(0))
}

// endWindows ends the loop over a place's windows.
func (s *sprayer) endWindows() {
	asm.ADDQ(operand.U8(4), s.window.Base)
	asm.TESTB(operand.U8(lanes.LastWindow), s.window.Offset(-4))
	asm.JZ(operand.LabelRef("window"))
}

// store puts the totals of some sums side by side in the place's entry of a list.
func (s *sprayer) store(list string, sums ...reg.VecVirtual) {
	asm.IMUL3Q(operand.U8(4*len(sums)), s.place, s.entry)
	asm.ADDQ(s.field(list), s.entry)
	for i, sum := range sums {
		half := asm.XMM()
		asm.VEXTRACTF128(operand.U8(1), sum, half)
		asm.VADDPS(half, sum.AsX(), sum.AsX())
		for _, pattern := range []uint8{0x4e, 0xb1} {
			asm.VPERMILPS(operand.U8(pattern), sum.AsX(), half)
			asm.VADDPS(half, sum.AsX(), sum.AsX())
		}
		asm.VMOVSS(sum.AsX(), operand.Mem{Base: s.entry, Disp: 4 * i})
	}
}

// endPlaces ends the loop over places, and the kernel.
func (s *sprayer) endPlaces() {
	asm.INCQ(s.place)
	asm.CMPQ(s.place, asm.Load(asm.Param("end"), s.entry))
	asm.JL(operand.LabelRef("place"))
	end(nil)
}

func emitWeigh(ones operand.Mem) {
	s := beginSpray("weighAVX2", ones, "X", "Y")
	sum := zeroed()
	_, _, _, q := s.nextWindow(s.own("X"), s.own("Y"))
	asm.VADDPS(times(q, q), sum, sum)
	s.endWindows()
	s.store("Weight", sum)
	s.endPlaces()
}

func emitWeighWithFabric(ones operand.Mem) {
	s := beginSpray("weighWithFabricAVX2", ones, "X", "Y")
	weight, trace, difference, mixed := zeroed(), zeroed(), zeroed(), zeroed()
	dx, dy, distance, q := s.nextWindow(s.own("X"), s.own("Y"))
	scale := calc(asm.VDIVPS, q, calc(asm.VMAXPS, distance, number(1)))
	asm.VADDPS(times(q, q), weight, weight)
	asm.VADDPS(times(q, distance), trace, trace)
	asm.VADDPS(times(minus(times(dx, dx), times(dy, dy)), scale), difference, difference)
	asm.VADDPS(times(times(plus(dx, dx), dy), scale), mixed, mixed)
	s.endWindows()
	s.store("Weight", weight)
	s.store("Fabric", trace, difference, mixed)
	s.endPlaces()
}

func emitPush(ones operand.Mem) {
	// Ease gets no register. The one that is left is R15, which dynamic linking takes for itself.
	s := beginSpray("pushAVX2", ones, "X", "Y", "VX", "VY", "Pressure", "CorrectionXX", "CorrectionXY")
	sumX, sumY := zeroed(), zeroed()
	// These fill AVX2's sixteen vector registers, so the place's own ease is read for each window.
	vx, vy, pressure := s.own("VX"), s.own("VY"), s.own("Pressure")
	ownXX, ownXY := s.own("CorrectionXX"), s.own("CorrectionXY")
	dx, dy, distance, q := s.nextWindow(s.own("X"), s.own("Y"))

	// The offset is corrected before it is scaled, so that this need not wait for the square root.
	xx := plus(ownXX, s.others("CorrectionXX"))
	nx, ny := plus(dx, times(xx, dx)), minus(dy, times(xx, dy))
	xy := plus(ownXY, s.others("CorrectionXY"))
	nx, ny = plus(nx, times(xy, dy)), plus(ny, times(xy, dx))
	inverse := calc(asm.VDIVPS, broadcast(number(1)), calc(asm.VMAXPS, distance, number(1)))
	nx, ny = times(nx, inverse), times(ny, inverse)
	closing := plus(times(minus(vx, s.others("VX")), nx), times(minus(vy, s.others("VY")), ny))
	most := calc(asm.VMAXPS, plus(times(broadcast(s.field("MaxPushSlope")), closing), broadcast(s.field("MaxPush"))), number(0))
	press := calc(asm.VMINPS, times(plus(pressure, s.others("Pressure")), q), most)
	damp := times(times(calc(asm.VMINPS, s.own("InvWeight"), s.others("InvWeight")), broadcast(s.field("Damping"))), times(q, q))
	speed := plus(press, times(damp, closing))
	asm.VADDPS(times(nx, speed), sumX, sumX)
	asm.VADDPS(times(ny, speed), sumY, sumY)
	s.endWindows()
	s.store("VelocityLoss", sumX, sumY)
	s.endPlaces()
}
