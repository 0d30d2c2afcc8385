package physics_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAStaleIdReadsAsZeroAndCannotReachItsSlotsNewTenant(t *testing.T) {
	s := newStage(t)
	s.run(1)
	s.destroyAll()
	for _, tenants := range []bool{false, true} {
		if tenants {
			s.populate()
		}
		for _, c := range s.calls {
			switch {
			case strings.HasPrefix(c.name, "World."):
			case c.changes:
				_ = s.refuses(c.name, physics.ErrInvalid, 1, func() error { return s.do(c, c.args()) })
			default:
				_ = s.refuses(c.name, nil, 0, func() error {
					for _, result := range answer(c, c.args()) {
						if !result.IsZero() {
							t.Errorf("%s on a stale id gives %+v", c.name, result)
						}
					}
					return nil
				})
			}
		}
	}
	s.eachHandle(func(name string, handles []reflect.Value) {
		if reflect.Zero(handles[0].Type()).MethodByName("Valid").Call(nil)[0].Bool() {
			t.Errorf("the zero %s is valid", name)
		}
	})
}

func TestIdsSurviveARestoreAndNeverNameANewTenant(t *testing.T) {
	l := onEarth(t)
	first, second := l.crate(0, 0), l.crate(5, 0)
	l.Body(second).Destroy()
	l.Body(first).Destroy()
	saved := l.snapshot()
	reused := l.crate(9, 0)
	if reused.Index() != second.Index() || l.Body(second).Valid() || l.Body(second).Position() != (geom.Pos{}) {
		t.Errorf("slot %d was reused first; the stale id is valid: %v", reused.Index(), l.Body(second).Valid())
	}
	l.check(l.Restore(saved))
	if again := l.crate(9, 0); again != reused || l.Counters().Misuses != 0 {
		t.Errorf("after a restore the id is %v, not %v", again, reused)
	}
}
