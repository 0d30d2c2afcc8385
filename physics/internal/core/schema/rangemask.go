package schema

import (
	"math"
	"reflect"

	"github.com/retrace/retrace/physics/internal/simd"
)

// RangeMaskRows is how many records one pass of a [RangeMask] covers.
const RangeMaskRows = 8

// RangeMask is a layout's ranges in a form that vector instructions test quickly.
// It covers [RangeMaskRows] little-endian records, eight words an entry.
//
// Records that pass a range mask pass [Layout.Check]. The reverse need not hold (−0
// fails where +0 passes), so a failure is only a reason to check properly.
type RangeMask []simd.RangeMaskEntry

func rangeMaskOf(l *Layout) RangeMask {
	size := l.Size * RangeMaskRows
	if size%32 != 0 {
		return nil
	}
	masks := make(RangeMask, size/32)
	for i := range masks {
		for j := range 8 {
			masks[i].ByteMax[j] = math.MaxUint32
		}
	}
	for row := range RangeMaskRows {
		for _, f := range l.Fields {
			if !masks.add(f, row*l.Size+f.Offset) {
				return nil
			}
		}
	}
	return masks
}

// add encodes the range of a field at an offset as word&Mask <= Max, and reports whether it can.
// A float's range may be symmetric, and then the mask drops the sign.
func (s RangeMask) add(f Field, offset int) (ok bool) {
	r := f.Range
	float := f.Kind == reflect.Float32 || f.Kind == reflect.Float64
	mask := uint32(math.MaxUint32)
	if r.Min == -r.Max && r.Max > 0 {
		if !float {
			return r.Max == math.MaxFloat64
		}
		mask = math.MaxInt32
	} else if r.Min != 0 {
		return false
	}
	if f.Kind == reflect.Float64 {
		offset += 4 // the high word decides
	}
	entry, word := &s[offset/32], offset/4%8
	switch f.Kind {
	case reflect.Bool, reflect.Uint8:
		entry.ByteMax[word] &^= (0xff &^ uint32(min(r.Max, 0xff))) << (offset % 4 * 8)
	case reflect.Float32:
		entry.Mask[word], entry.Max[word] = mask, math.Float32bits(float32(r.Max))
	case reflect.Float64: // The low word is not tested, so the high word must be below the limit's.
		entry.Mask[word], entry.Max[word] = mask, uint32(math.Float64bits(r.Max)>>32)-1
	case reflect.Int32, reflect.Uint32:
		entry.Mask[word], entry.Max[word] = mask, uint32(r.Max)
	default:
		return false
	}
	return true
}
