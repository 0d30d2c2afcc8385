package panel

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestAStepIsTypedAsANumberOrATime(t *testing.T) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}})
	check(t, err)
	recorder := recording.Record(w, recording.Options{})
	for range 120 {
		check(t, w.Step(1.0/60, 1))
	}
	check(t, recorder.Close())
	run := recorder.Run()

	for text, want := range map[string]uint64{"0": 0, "120": 120, "0.5s": 30, "0.51 s": 31, "2s": 120} {
		if got, err := parseStep(run, text); err != nil || got != want {
			t.Errorf("%q gives step %d and %v, want step %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "121", "-1", "2.1s", "s", "soon"} {
		if _, err := parseStep(run, text); err == nil || !strings.Contains(err.Error(), "from 0 to 120, or a time up to 2.00s") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
