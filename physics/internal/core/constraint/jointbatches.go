package constraint

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/simd"
)

// JointBatches handles the batches of one form of joint in an Env of the type E, without naming their type.
type JointBatches[E any] struct {
	Size int // of one batch, in bytes
	// Place makes so many batches from the start of some memory, and returns what is left of it. So all
	// forms share one block, whose size need not allow for each being the only one.
	Place func(e *E, memory []byte, batches int) (rest []byte)
	// Load fills the batches from lo up to hi with the joints that are planned for them, and with their settings.
	Load func(e *E, planned []simd.Indices, lo, hi int)
}

// JointBatch is a pointer to a batch of joints.
type JointBatch[B any] interface {
	*B
	SetJoints(simd.Indices)
}

// NewJointBatches describes batches of the type B, which must hold no pointers. Joints and batches find
// their slices in an Env. LoadLane fills in the settings of one lane, and is nil if a batch has none.
func NewJointBatches[E, J, B any, P JointBatch[B]](joints func(*E) []J, batches func(*E) *[]B, loadLane func(*E, *J, *B, int)) JointBatches[E] {
	size := int(unsafe.Sizeof(*new(B)))
	place := func(e *E, memory []byte, count int) []byte {
		own := memory[:count*size]
		*batches(e) = unsafe.Slice((*B)(unsafe.Pointer(unsafe.SliceData(own))), count)
		return memory[len(own):]
	}
	load := func(e *E, planned []simd.Indices, lo, hi int) {
		rows, placed := joints(e), *batches(e)
		for i := lo; i < hi; i++ {
			P(&placed[i]).SetJoints(planned[i])
			if loadLane == nil {
				continue
			}
			// A spare lane gets the settings of the joint that it repeats, which are safe to compute with.
			for lane, index := range planned[i] {
				loadLane(e, &rows[index&^simd.ReadOnly], &placed[i], lane)
			}
		}
	}
	return JointBatches[E]{Size: size, Place: place, Load: load}
}
