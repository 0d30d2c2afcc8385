package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/enginetest"
)

func FuzzSnapshot(f *testing.F) { enginetest.FuzzSnapshot(f, subject(), walkedSamples(f)) }
func FuzzTape(f *testing.F)     { enginetest.FuzzTape(f, subject()) }
