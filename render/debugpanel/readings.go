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

// counters gives the use of each capacity, and leaves out the kinds that the world has none of.
func counters(w *physics.World) []reading {
	used := w.Counters()
	capacity := w.Capacity()
	readings := []reading{
		{"Step", fmt.Sprint(w.StepCount())},
		{"Bodies", fmt.Sprintf("%d of %d, %d awake", used.Bodies, capacity.Bodies, used.AwakeBodies)},
		{"Contacts", fmt.Sprintf("%d of %d, %d touching", used.Contacts, capacity.Contacts, used.Touching)},
	}
	for _, pool := range []struct {
		name           string
		used, capacity int
	}{
		{"Shapes", used.Shapes, capacity.Shapes},
		{"Chains", used.Chains, capacity.Chains},
		{"Joints", used.Joints, capacity.Joints},
		{"Characters", used.Characters, capacity.Characters},
		{"Particles", used.Particles, capacity.Particles},
		{"Volumes", used.Volumes, capacity.Volumes},
	} {
		if pool.used > 0 {
			readings = append(readings, reading{pool.name, fmt.Sprintf("%d of %d", pool.used, pool.capacity)})
		}
	}
	return readings
}

// timings reads the stages by reflection, so that a new one shows by itself.
func timings(stages physics.Timings) (readings []reading) {
	milliseconds := func(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }
	var total time.Duration
	for field, value := range reflect.ValueOf(stages).Fields() {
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

func lastMisuse(w *physics.World) string {
	if err := w.LastMisuse(); err != nil {
		return fmt.Sprintf("Refused calls: %d. The last: %v", w.Counters().Misuses, err)
	}
	return "No call has been refused."
}
