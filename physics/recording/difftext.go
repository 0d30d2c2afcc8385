package recording

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// roundingUlps is the widest gap between two floats that is put down to rounding.
const roundingUlps = 1000

// isRounding reports whether two floats differ only in their last digits.
func (d FieldDiff) isRounding() bool { return d.A.isFloat() && d.Ulps() <= roundingUlps }

// GapText says how far apart the two values are: in ulps if they are floats that differ only in
// their last digits, such as "1 ulp", and otherwise in their unit, such as "0.5 m/s". It is
// "" for bools and named values, which have no distance.
func (d FieldDiff) GapText() string {
	switch {
	case d.A.Type == reflect.Bool || d.A.Symbol != "" || d.B.Symbol != "":
		return ""
	case d.isRounding():
		return counted(d.Ulps(), "ulp")
	case d.A.isFloat():
		return strings.TrimSpace(fmt.Sprintf("%.3g %s", math.Abs(d.A.Float()-d.B.Float()), d.A.Unit))
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s", d.Ulps(), d.A.Unit))
}

// String gives both values and their gap, such as "7 against 6, 1 m/s apart".
func (d FieldDiff) String() string {
	values := d.A.Text() + " against " + d.B.Text()
	if gap := d.GapText(); gap != "" {
		return values + ", " + gap + " apart"
	}
	return values
}

// Summary says in one line how the object differs, such as "only in B" or
// "velocity.x: 7 against 6, 1 m/s apart".
func (d ObjectDiff) Summary() string {
	if presence := d.presence(); presence != "" {
		return presence
	}
	if len(d.Fields) == 0 {
		return ""
	}
	text := d.Fields[0].A.Name + ": " + d.Fields[0].String()
	if more := len(d.Fields) - 1; more > 0 {
		text += ", and " + counted(uint64(more), "more field")
	}
	return text
}

// presence describes a slot that does not hold the same object in both states, whose
// fields are then not worth comparing. For any other, it returns "".
func (d ObjectDiff) presence() string {
	if d.Only != "" {
		return "only in " + d.Only
	}
	i := slices.IndexFunc(d.Fields, func(f FieldDiff) bool { return f.A.Name == "generation" })
	switch {
	case i < 0 || schema.IsSingular(d.Kind):
		return ""
	case d.Fields[i].A.Bits&1 == 1: // the generation of a slot in use is odd
		return "another " + d.Kind + " in each run"
	}
	return "gone in both runs, but made more often in one"
}
