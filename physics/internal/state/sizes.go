package state

import "unsafe"

// These fail to compile on any target where a record has another size. Package
// schema refuses hidden padding, so equal sizes mean equal offsets.
var (
	_ [24]byte  = [unsafe.Sizeof(World{})]byte{}
	_ [32]byte  = [unsafe.Sizeof(Capacity{})]byte{}
	_ [104]byte = [unsafe.Sizeof(Body{})]byte{}
	_ [168]byte = [unsafe.Sizeof(Shape{})]byte{}
	_ [24]byte  = [unsafe.Sizeof(Chain{})]byte{}
	_ [76]byte  = [unsafe.Sizeof(Contact{})]byte{}
	_ [56]byte  = [unsafe.Sizeof(Event{})]byte{}
	_ [120]byte = [unsafe.Sizeof(Joint{})]byte{}
)
