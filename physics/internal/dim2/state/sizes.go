package state

import "unsafe"

// These fail to compile on any target where a record has another size. Package
// schema refuses hidden padding, so equal sizes mean equal offsets.
var (
	_ [56]byte  = [unsafe.Sizeof(World{})]byte{}
	_ [40]byte  = [unsafe.Sizeof(Capacity{})]byte{}
	_ [112]byte = [unsafe.Sizeof(Body{})]byte{}
	_ [176]byte = [unsafe.Sizeof(Shape{})]byte{}
	_ [24]byte  = [unsafe.Sizeof(Chain{})]byte{}
	_ [80]byte  = [unsafe.Sizeof(Character{})]byte{}
	_ [80]byte  = [unsafe.Sizeof(Contact{})]byte{}
	_ [72]byte  = [unsafe.Sizeof(Event{})]byte{}
	_ [96]byte  = [unsafe.Sizeof(Hit{})]byte{}
	_ [224]byte = [unsafe.Sizeof(Joint{})]byte{}
	_ [48]byte  = [unsafe.Sizeof(Break{})]byte{}
	_ [40]byte  = [unsafe.Sizeof(Fluid{})]byte{}
	_ [104]byte = [unsafe.Sizeof(Particle{})]byte{}
	_ [96]byte  = [unsafe.Sizeof(Volume{})]byte{}
)
