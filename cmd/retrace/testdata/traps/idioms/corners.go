package idioms

import (
	"cmp"
	"iter"
	"unsafe"

	"github.com/retrace/retrace/physics/rollback"
)

// The rarer corners of the language must not upset the analysis.

type num interface{ ~int | ~float32 | ~complex64 }
type alias[T any] = []T
type rec []rec
type fn func() fn
type ptr *ptr
type box[T any] struct {
	v T
	_ int
	f func(T)
}

func (b box[_]) get() (_ int, _ float32)     { return }
func (*box[T]) _()                           {}
func _()                                     {}
func init()                                  {}
func two() (a, b float32)                    { return 1, 2 }
func add(x ...float32) float32               { return x[0] + x[1] }
func sq[T num](x T) T                        { return x*3 + x } // want product
func mk[T ~struct{ X float32 }](x float32) T { return T{X: x} }
func least[T cmp.Ordered](a, b T) bool       { return a < b }

var a, b = two()
var _, okk = map[int]int{}[1]
var table = [...]func(){0: func() {}, 3: nil}

const (
	c0, c1 = iota, 2
	c2, c3
)

func seq() iter.Seq2[int, float32] { return func(y func(int, float32) bool) {} }
func (g *Game) Weird(f *rollback.Frame[struct{}], _ rec, _ fn, _ ptr, ch chan float32, i any) error {
	type local struct {
		x float32 `json:"x"`
	}
	_, h := func() {}, 1
	_ = h
	_ = add(two())
	_ = add()
	_ = add([]float32{1}...)
	_ = (*Game).orderly(g)
	_ = box[int].get
	_ = []*local{{x: 1}, {2}}
	_ = map[local]*local{{1}: {2}}
	switch v := i.(type) {
	case float32:
		_ = v
	case nil:
	default:
	}
	switch {
	}
	select {
	case v, ok := <-ch:
		_, _ = v, ok
	}
L:
	for range seq() {
		for range 3 {
			continue L
		}
		goto M
	}
M:
	for g.health["x"] = range 3 {
	}
	for _, _ = range g.health { // want map
		_ = append([]int{}, 1)
	}
	var e error
	_ = e.Error()
	_ = unsafe.Sizeof(e)
	_ = (interface{ m() })(nil).m
	_ = sq(1)
	_ = mk[struct{ X float32 }](1)
	_ = least("a", "b")
	_ = alias[int]{1}
	defer func() { recover() }()
	return nil
}
