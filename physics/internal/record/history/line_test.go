package history

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestALineIsThePathToItsEndHoweverTheLogGrew(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		log := New()
		line := log.Line(log.AddState(0, 0))
		for range rapid.IntRange(1, 1200).Draw(t, "points") {
			n := rapid.IntRange(0, 999).Draw(t, "move")
			switch n % 20 {
			case 1, 2:
				if to := log.First() + ID(n)%(log.Tip()+1-log.First()); line.Reaches(to) {
					log.AddRewind(to)
				}
			case 3:
				log.AddState(line.LastStep()+1-min(uint64(n%7), line.LastStep()), 0)
			case 4:
				if base := line.Step(line.FirstStep() + 1); base != None {
					line.Forget(base)
				}
			case 5, 6, 7, 8:
				log.Add(Pause, 0, 0)
			default:
				log.Add(Step, 0, uint64(math.Float32bits(1)))
			}
			moved := line.MoveTo(log.Tip())
			if !moved {
				t.Fatal("the tip has no line")
			}
		}
		var path []ID
		for id := log.Tip(); id != None; id = log.Parent(id) {
			path = append(path, id)
		}
		for id := log.First(); id <= log.Tip(); id++ {
			if line.Contains(id) != slices.Contains(path, id) {
				t.Fatalf("point %d, of the path %v", id, path)
			}
		}
		walked := []ID{line.Step(line.FirstStep())}
		for step := line.FirstStep(); step <= line.LastStep(); step++ {
			if log.Point(line.Step(step)).Step != step {
				t.Fatalf("step %d is at a point of step %d", step, log.Point(line.Step(step)).Step)
			}
			walked = line.AppendPointsAfter(walked, step)
		}
		slices.Reverse(walked)
		if !slices.Equal(walked, path) {
			t.Fatalf("its steps give %v, want %v", walked, path)
		}
	})
}
