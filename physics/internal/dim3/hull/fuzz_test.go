package hull

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

func FuzzNew(f *testing.F) {
	r := rand.New(rand.NewPCG(10, 10))
	for _, kind := range awkwardClouds {
		points := kind.make(r)
		f.Add(encode(points[:min(len(points), 24)])[headerSize:])
	}
	f.Fuzz(func(t *testing.T, stored []byte) {
		points := make([]Vec, len(stored)/point.Size)
		for i := range points {
			points[i] = point.At(stored, i)
		}
		h, err := New(points)
		if errors.Is(err, fault.ErrInvalid) || errors.Is(err, fault.ErrLimit) {
			return
		}
		if err := checkHull(h); err != nil {
			t.Fatal(err)
		}
		if read, err := Read(h.Bytes()); err != nil || describe(read) != describe(h) {
			t.Fatalf("its bytes give another hull, or %v", err)
		}
	})
}
