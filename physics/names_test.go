package physics_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics"
)

func TestKindsPrintAsTheirNamesOrElseTheirNumbers(t *testing.T) {
	got := fmt.Sprintln(physics.Static, physics.Dynamic, physics.BodyType(3), physics.JointKind(0),
		physics.WaterParticle, physics.ViscousParticle|physics.ElasticParticle|128)
	if want := "static dynamic 3 0 water viscous|elastic|128\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
