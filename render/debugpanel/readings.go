package debugpanel

import (
	"fmt"
	"reflect"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
)

// reading is a row that the user cannot change.
type reading struct{ name, value string }

// Each engine has structs of its own for its counters, capacity and timings. They are read by reflection, so that
// a 2D game links nothing of 3D, and a new field shows by itself. The methods' names are constants in each call,
// or the linker would keep every method of the program.

func countersOf(w physics.AnyWorld) reflect.Value {
	return reflect.ValueOf(w).MethodByName("Counters").Call(nil)[0]
}

func capacityOf(w physics.AnyWorld) reflect.Value {
	return reflect.ValueOf(w).MethodByName("Capacity").Call(nil)[0]
}

func timingsOf(w physics.AnyWorld) reflect.Value {
	return reflect.ValueOf(w).MethodByName("Timings").Call(nil)[0]
}

// counters gives the use of each capacity, and leaves out the kinds that the world has none of.
func counters(w physics.AnyWorld) []reading {
	used := countersOf(w)
	capacity := capacityOf(w)
	share := func(name string) string {
		return fmt.Sprintf("%d of %d", used.FieldByName(name).Int(), capacity.FieldByName(name).Int())
	}
	readings := []reading{
		{"Step", fmt.Sprint(w.StepCount())},
		{"Bodies", fmt.Sprintf("%s, %d awake", share("Bodies"), used.FieldByName("AwakeBodies").Int())},
		{"Contacts", fmt.Sprintf("%s, %d touching", share("Contacts"), used.FieldByName("Touching").Int())},
	}
	for field, count := range used.Fields() {
		isShown := field.Name == "Bodies" || field.Name == "Contacts"
		if !isShown && count.Int() > 0 && capacity.FieldByName(field.Name).IsValid() {
			readings = append(readings, reading{field.Name, share(field.Name)})
		}
	}
	return readings
}

// timings gives the time of each stage, and their sum.
func timings(stages reflect.Value) (readings []reading) {
	milliseconds := func(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }
	var total time.Duration
	for field, value := range stages.Fields() {
		took := time.Duration(value.Int())
		total += took
		readings = append(readings, reading{field.Name, milliseconds(took)})
	}
	return append(readings, reading{"All stages", milliseconds(total)})
}

// sessionReadings gives the longest round trip, the rollbacks, and the players that are waited for.
func sessionReadings(s Session, tick time.Duration) []reading {
	var longest float32
	var awaited []reading
	for number := range rollback.MaxPlayers {
		player := s.Player(number)
		longest = max(longest, player.RoundTrip)
		name := fmt.Sprint("Player ", number)
		switch {
		case player.Problem != nil:
			awaited = append(awaited, reading{name, player.Problem.Error()})
		case player.Status != rollback.Playing && player.Status != rollback.Dropped:
			awaited = append(awaited, reading{name, player.Status.String()})
		}
	}
	stats := s.Stats()
	return append([]reading{
		{"Round trip", fmt.Sprintf("%.0f ms", float64(longest)*tick.Seconds()*1000)},
		{"Rollbacks", fmt.Sprintf("%d, at most %d deep", stats.Rollbacks, stats.MaxDepth)},
		{"Waits", fmt.Sprint(stats.Waits)},
	}, awaited...)
}

func lastMisuse(w physics.AnyWorld) string {
	if err := w.LastMisuse(); err != nil {
		return fmt.Sprintf("Refused calls: %d. The last: %v", countersOf(w).FieldByName("Misuses").Int(), err)
	}
	return "No call has been refused."
}
