package bench

import (
	"errors"
	"testing"
)

func TestTheCarsKeepDrivingAndTheirCheckCanFail(t *testing.T) {
	if _, err := timeCars(2, 1, 120, carSteps); err != nil {
		t.Error(err)
	}
	if _, err := timeCars(2, 1, 1, 1); !errors.Is(err, ErrWrongEnd) {
		t.Errorf("cars that have not started give %v", err)
	}
}
