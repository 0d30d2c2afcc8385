package main

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/retrace/retrace/physics/geom"
)

func TestAnyDisplayGivesTheSameRunAndTheDrumKeepsItsLoad(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, hertz := range []time.Duration{30, 144} {
		synctest.Test(t, func(t *testing.T) {
			w, err := newWorld()
			g := &game{world: w}
			for range 10*hertz + 2 { // into the 151st step
				if err != nil {
					t.Fatal(err)
				}
				err = g.Update()
				time.Sleep(time.Second / hertz)
			}
			if w.StepCount() != 150 {
				t.Errorf("at %d Hz, ten seconds take %d steps", hertz, w.StepCount())
			}
			for id := range w.Bodies() {
				if at := w.Body(id).Position(); at.Sub(geom.Pos{}).Len() > 4.7 {
					t.Errorf("body %d has left the drum for %v", id.Index(), at)
				}
			}
			hashes[w.Hash()] = true
		})
	}
	if len(hashes) != 1 {
		t.Error("the runs differ")
	}
}
