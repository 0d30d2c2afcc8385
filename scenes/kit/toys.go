package kit

import (
	"fmt"
	"iter"
	"math"

	"github.com/retrace/retrace/physics"
)

// These are the most that the tools keep in a world. A new ball replaces the oldest.
const (
	MaxDropped = 64
	MaxBalls   = 8
	MaxToys    = MaxDropped + MaxBalls + 1 // with the marker of the last blast
)

// These say why a tool did nothing.
var (
	NoticeNoBody    = "Point at a loose body to delete it."
	NoticeProtected = "The scene needs that body."
	NoticePoolFull  = fmt.Sprintf("The pool is full: all %d shapes are out. Delete one, or rewind.", MaxDropped)
)

// Toys says what the tools make in a scene.
type Toys struct {
	Size    float32 // m across a dropped shape; by default, to suit the view
	Density float32 // kg/m² or kg/m³ of a dropped shape, and about that of the scene's own; default 1
}

// ToyKind says which tool made a body. The user data of such a body is a tag, with the
// kind in its high half and the step in its low half.
type ToyKind uint64

// The kinds of toy.
const (
	ToyDropped ToyKind = 0x5ce9e6<<40 + iota<<32
	ToyBall
	ToyBlast // a body with no shape, by which the flash is drawn
)

// Tag returns the user data of a body of the kind that is made in w now.
func (k ToyKind) Tag(w physics.AnyWorld) uint64 { return uint64(k) | w.StepCount()&math.MaxUint32 }

func toyKindOf(tag uint64) ToyKind { return ToyKind(tag &^ math.MaxUint32) }

// ToyAge returns how many steps ago a tag was made.
func ToyAge(w physics.AnyWorld, tag uint64) uint32 { return uint32(w.StepCount()) - uint32(tag) }

// IsToy reports whether a body's user data says that the user dropped or shot it.
func IsToy(userData uint64) bool {
	return toyKindOf(userData) == ToyDropped || toyKindOf(userData) == ToyBall
}

// Tagged counts the bodies of a kind, and finds the oldest. That is the zero id if there is none.
func Tagged[ID any](bodies iter.Seq[ID], userData func(ID) uint64, kind ToyKind) (count int, oldest ID) {
	for id := range bodies {
		if toyKindOf(userData(id)) != kind {
			continue
		}
		count++
		if count == 1 || userData(id) < userData(oldest) {
			oldest = id
		}
	}
	return count, oldest
}
