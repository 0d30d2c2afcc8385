package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
)

// checkVehicles relies on the checks of bodies and shapes.
func (a *Auditor) checkVehicles(first *consistency.FirstError) {
	s := a.state
	first.Table("Vehicles", pool.Check(s.Vehicles.Rows, &s.FreeVehicles.Row))
	first.Table("Wheels", pool.Check(s.Wheels.Rows, &s.FreeWheels.Row))
	a.chassis.Clear()
	first.Rows("Vehicles", s.Vehicles.Len(), a.checkVehicle)
	first.Rows("Wheels", s.Wheels.Len(), a.checkWheel)
}

func (a *Auditor) checkVehicle(i int32) error {
	v := a.state.Vehicles.At(i)
	switch {
	case !v.Live():
		return nil
	case !pool.LiveAt(a.state.Bodies.Rows, v.Body):
		return fmt.Errorf("its body, %d, is not live", v.Body)
	case a.state.Bodies.At(v.Body).Character:
		return fmt.Errorf("its body, %d, is a character's", v.Body)
	case a.chassis.Has(v.Body):
		return fmt.Errorf("its body, %d, carries another vehicle", v.Body)
	case !consistency.IsUnit(v.Frame.Dot(v.Frame)):
		return fmt.Errorf("its frame, %v, is not of unit length", v.Frame)
	case v.WheelCount == 0:
		return errors.New("it has no wheels")
	}
	a.chassis.Add(v.Body)
	for number, wheelPlus1 := range v.Wheels {
		wheel := wheelPlus1 - 1
		switch {
		case number >= int(v.WheelCount):
			if wheelPlus1 != 0 {
				return fmt.Errorf("it has %d wheels, and lists another", v.WheelCount)
			}
		case !pool.LiveAt(a.state.Wheels.Rows, wheel) || a.state.Wheels.At(wheel).Vehicle != i:
			return fmt.Errorf("it lists wheel %d, which is not its own", wheel)
		case slices.Contains(v.Wheels[:number], wheelPlus1):
			return fmt.Errorf("it lists wheel %d twice", wheel)
		}
	}
	if err := vehicle.Check(&v.VehicleSettings); err != nil {
		return err
	}
	return vehicle.CheckGear(&v.VehicleSettings, v.Gear)
}

func (a *Auditor) checkWheel(i int32) error {
	s := a.state
	w := s.Wheels.At(i)
	switch {
	case !w.Live():
		return nil
	case !pool.LiveAt(s.Vehicles.Rows, w.Vehicle) || !slices.Contains(s.Vehicles.At(w.Vehicle).Wheels[:], i+1):
		return fmt.Errorf("vehicle %d does not list it", w.Vehicle)
	}
	return cmp.Or(vehicle.CheckWheel(&w.WheelSettings), checkWheelGround(s, w))
}

func checkWheelGround(s *state.State, w *state.VehicleWheel) error {
	switch {
	case w.Ground == 0 && w.WheelGround != (state.WheelGround{}):
		return errors.New("it has no ground, and touches or has impulses")
	case w.Ground == 0:
		return nil
	case !pool.LiveAt(s.Shapes.Rows, w.Ground-1) || s.Shapes.At(w.Ground-1).Body != w.GroundBody-1:
		return fmt.Errorf("its ground, shape %d, is not a live shape of body %d", w.Ground-1, w.GroundBody-1)
	case w.GroundBody-1 == s.Vehicles.At(w.Vehicle).Body:
		return errors.New("it stands on its own vehicle")
	case !consistency.IsUnit(w.Normal.Dot(w.Normal)):
		return fmt.Errorf("its normal, %v, is not of unit length", w.Normal)
	}
	return nil
}
