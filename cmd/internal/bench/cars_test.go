package bench

import (
	"errors"
	"testing"
)

func TestTheCarsKeepDrivingAndTheirCheckCanFail(t *testing.T) {
	o := Options{Workers: 1, Runs: 1}
	if _, err := timeSteps(o, carField(2), 120, carSteps, checkCars); err != nil {
		t.Error(err)
	}
	if _, err := timeSteps(o, carField(2), 1, 1, checkCars); !errors.Is(err, ErrWrongEnd) {
		t.Errorf("cars that have not started give %v", err)
	}
}
