package state

import (
	"testing"
)

func TestAfterASwapEachStatesStoresReadItsOwnTables(t *testing.T) {
	a, b := New(Capacity{Bodies: 2}), New(Capacity{Bodies: 2})
	a.Bodies.Add(Body{})
	a.Swap(b)
	if len(a.Bodies) != 0 || len(b.Bodies) != 1 {
		t.Fatalf("the states have %d and %d bodies", len(a.Bodies), len(b.Bodies))
	}
	bodies := Model.TableOf("body").Index
	if inA, inB := a.Stores().At(bodies).Len(), b.Stores().At(bodies).Len(); inA != 0 || inB != 1 {
		t.Errorf("their stores have %d and %d bodies", inA, inB)
	}
}
