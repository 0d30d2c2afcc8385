package inspect

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

func TestTheOutlineIsSearchedByKindNumberAndLabel(t *testing.T) {
	run, w, _ := bounce(t)
	for query, want := range map[string]string{
		"play": "body 1", "PLAYER 2": "body 1", "body 2": "body 1,body 2", "shapes 0": "shape 0", "wor": "world", "nothing": "",
	} {
		var o Outline
		var got []string
		o.Fill(session.StateOf(run, w), query)
		for _, row := range o.Rows {
			if row.Count == 0 {
				got = append(got, row.String())
			}
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%q finds %v, want %s", query, got, want)
		}
	}
}

func TestParticleKindsAreNamedByTheirBits(t *testing.T) {
	w := world(t, "pond")
	for kind, words := range map[physics.ParticleKind]string{
		physics.WaterParticle: "water", physics.ViscousParticle: "viscous", physics.TensileParticle: "tensile", physics.PowderParticle: "powder",
		physics.SpringParticle: "spring", physics.ElasticParticle: "elastic", physics.ViscousParticle | physics.TensileParticle: "viscous|tensile",
	} {
		id, err := w.CreateParticle(physics.ParticleDef{Kind: kind})
		check(t, err)
		if got := Summary(recording.Inspect(w), recording.ObjectOf(id)); got != words {
			t.Errorf("kind %d is called %q, want %q", kind, got, words)
		}
	}
}

func TestKindsHaveEnglishPlurals(t *testing.T) {
	for kind, want := range map[string]string{"body": "bodies", "softBody": "softBodies", "wheel": "wheels"} {
		if got := Plural(kind); got != want {
			t.Errorf("many of %s are called %s", kind, got)
		}
	}
}
