package physics_test

import (
	"flag"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/enginetest/goldentest"
)

var update = flag.Bool("update", false, "rewrite the golden runs")

func published() *goldentest.Engine {
	return &goldentest.Engine{
		Spec: spec, State: reflect.TypeFor[state.State](), Capacity: reflect.TypeFor[state.Capacity](),
		Scripts: engineScripts(), Update: *update,
	}
}

func TestGolden(t *testing.T) { published().CheckGolden(t) }

func TestBytesAreStampedWithTheEnginesVersion(t *testing.T) {
	stamped := fmt.Sprint(snapshot.Major, ".", snapshot.Minor)
	withoutPatch := physics.Version[:strings.LastIndex(physics.Version, ".")]
	if stamped != withoutPatch {
		t.Errorf("version %s stamps its bytes as %s", physics.Version, stamped)
	}
}
