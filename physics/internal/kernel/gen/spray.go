package main

import (
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/retrace/retrace/physics/internal/lanes"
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
	offset, _ := locate(reflect.TypeFor[lanes.Spray](), name)
	return s.spray.Offset(offset)
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSS(from, v)
	return v
}

func (s *sprayer) own(list string) reg.VecVirtual {
	return broadcast(operand.Mem{Base: s.lists[list], Index: s.place, Scale: 4})
}

func (s *sprayer) others(list string) operand.Mem {
	return operand.Mem{Base: s.lists[list], Index: s.another, Scale: 4}
}

// calc emits "result = a ∘ b".
func calc(ins instruction, a reg.VecVirtual, b operand.Op) reg.VecVirtual {
	result := asm.YMM()
	ins(b, a, result)
	return result
}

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
	q = calc(asm.VSUBPS, load(operand.Mem{Base: s.ones, Index: s.entry, Scale: 1}), calc(asm.VMULPS, distance, number(1.0/lanes.Range)))
	return dx, dy, distance, calc(asm.VMAXPS, q, number(0))
}

// finish ends both loops. The totals of the sums go side by side in the place's entry of a list.
func (s *sprayer) finish(list string, sums ...reg.VecVirtual) {
	asm.ADDQ(operand.U8(4), s.window.Base)
	asm.TESTB(operand.U8(lanes.LastWindow), s.window.Offset(-4))
	asm.JZ(operand.LabelRef("window"))
	asm.MOVQ(s.field(list), s.entry)
	for i, sum := range sums {
		half := asm.XMM()
		asm.VEXTRACTF128(operand.U8(1), sum, half)
		asm.VADDPS(half, sum.AsX(), sum.AsX())
		for _, pattern := range []uint8{0x4e, 0xb1} {
			asm.VPERMILPS(operand.U8(pattern), sum.AsX(), half)
			asm.VADDPS(half, sum.AsX(), sum.AsX())
		}
		asm.VMOVSS(sum.AsX(), operand.Mem{Base: s.entry, Index: s.place, Scale: uint8(4 * len(sums)), Disp: 4 * i})
	}
	asm.INCQ(s.place)
	asm.CMPQ(s.place, asm.Load(asm.Param("end"), s.entry))
	asm.JL(operand.LabelRef("place"))
	end(nil)
}

func emitWeigh(ones operand.Mem) {
	s := beginSpray("weighAVX2", ones, "X", "Y")
	sum := zeroed()
	_, _, _, q := s.nextWindow(s.own("X"), s.own("Y"))
	asm.VADDPS(calc(asm.VMULPS, q, q), sum, sum)
	s.finish("Weight", sum)
}

func emitPush(ones operand.Mem) {
	s := beginSpray("pushAVX2", ones, "X", "Y", "VX", "VY", "Pressure", "Ease")
	sumX, sumY := zeroed(), zeroed()
	vx, vy, pressure, ease := s.own("VX"), s.own("VY"), s.own("Pressure"), s.own("Ease")
	dx, dy, distance, q := s.nextWindow(s.own("X"), s.own("Y"))
	times := func(a reg.VecVirtual, b operand.Op) reg.VecVirtual { return calc(asm.VMULPS, a, b) }
	plus := func(a reg.VecVirtual, b operand.Op) reg.VecVirtual { return calc(asm.VADDPS, a, b) }

	inverse := calc(asm.VDIVPS, broadcast(number(1)), calc(asm.VMAXPS, distance, number(1)))
	nx, ny := times(dx, inverse), times(dy, inverse)
	closing := plus(times(calc(asm.VSUBPS, vx, s.others("VX")), nx), times(calc(asm.VSUBPS, vy, s.others("VY")), ny))
	most := calc(asm.VMAXPS, plus(times(broadcast(s.field("Brake")), closing), broadcast(s.field("Most"))), number(0))
	press := calc(asm.VMINPS, times(plus(pressure, s.others("Pressure")), q), most)
	damp := times(times(calc(asm.VMINPS, ease, s.others("Ease")), broadcast(s.field("Damping"))), times(q, q))
	speed := plus(press, times(damp, closing))
	asm.VADDPS(times(nx, speed), sumX, sumX)
	asm.VADDPS(times(ny, speed), sumY, sumY)
	s.finish("Push", sumX, sumY)
}
