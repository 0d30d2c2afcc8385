// Package bench times the engine: scenes that Box2D or Box3D also has, and what saving,
// checking and rolling back cost beside a step.
package bench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/retrace/retrace/cmd/internal/bench/quality"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
)

// ErrWrongEnd is a benchmark that did not end as it must. Its time does not count.
var ErrWrongEnd = errors.New("it ended wrong")

// Options says how to measure.
type Options struct {
	Workers, Runs int
	Box2D, Box3D  string // the paths of their benchmark programs, or ""
	Quality       bool   // measure the overlaps and joint gaps of 3D scenes
	Progress      io.Writer
}

// Result is one line of the report.
type Result struct {
	Scene string  `json:"scene"`
	Steps int     `json:"steps"`
	Ms    float64 `json:"ms"`
	// Ratio is a scene's time over Box2D's or Box3D's, or nil without that program. For any
	// other measure, Note says what it is over.
	Ratio      *float64 `json:"ratio"`
	Box2DMs    float64  `json:"box2dMs,omitempty"`
	Box3DMs    float64  `json:"box3dMs,omitempty"`
	Hash       string   `json:"hash"`
	Note       string   `json:"note"`
	Stages     *Stages  `json:"stages,omitempty"`     // of the scenes that a peer has too
	Dimensions int      `json:"dimensions,omitempty"` // of those scenes
	// These are of the 3D scenes. Box3D's figures are recorded ones.
	Quality      *quality.Figures `json:"quality,omitempty"`
	Box3DQuality *quality.Figures `json:"box3dQuality,omitempty"`
}

// Stages is the milliseconds that a run spent in each stage of the step.
type Stages struct {
	Pairs   float64 `json:"pairs"`
	Collide float64 `json:"collide"`
	Solve   float64 `json:"solve"`
	Move    float64 `json:"move"`
	Sleep   float64 `json:"sleep"`
}

// add adds the times of a world's last step.
func (s *Stages) add(w physics.AnyWorld) {
	var step physics3d.Timings // the stages that both engines have
	switch w := w.(type) {
	case *physics.World:
		t := w.Timings()
		step = physics3d.Timings{Pairs: t.Pairs, Collide: t.Collide, Solve: t.Solve, Move: t.Move, Sleep: t.Sleep}
	case *physics3d.World:
		step = w.Timings()
	}
	s.Pairs += ms(step.Pairs)
	s.Collide += ms(step.Collide)
	s.Solve += ms(step.Solve)
	s.Move += ms(step.Move)
	s.Sleep += ms(step.Sleep)
}

type benchmark struct {
	name string
	run  func(Options) ([]Result, error)
}

func allBenchmarks() []benchmark {
	var all []benchmark
	for _, r := range sceneBenchmarks {
		all = append(all, benchmark{r.scene, r.run})
	}
	for _, r := range sceneBenchmarks3D {
		all = append(all, benchmark{r.scene, r.run})
	}
	return append(all,
		benchmark{"state", measureState},
		benchmark{"joints", measureJoints},
		benchmark{"session", measureSession},
		benchmark{"asleep", measureAsleep},
		benchmark{"rollback", measureRollback},
		benchmark{"tiles", measureTiles},
		benchmark{"scale", measureScale},
		benchmark{"water", measureWater},
		benchmark{"recording", measureRecording},
		benchmark{"archive", measureArchive},
		benchmark{"state3d", measureState3D},
		benchmark{"mesh3d", measureMesh},
		benchmark{"cars3d", measureCars},
		benchmark{"voxels3d", measureVoxels},
		benchmark{"cloth3d", measureCloth},
		benchmark{"scale3d", measureScale3D},
	)
}

// Names returns the benchmarks' names.
func Names() (names []string) {
	for _, b := range allBenchmarks() {
		names = append(names, b.name)
	}
	return names
}

// Session is some benchmarks, ready to run.
type Session struct {
	options    Options
	benchmarks []benchmark
}

// Plan picks the benchmarks in a list with commas, or all of them for "".
func Plan(names string, o Options) (Session, error) {
	s := Session{o, allBenchmarks()}
	if names != "" {
		wanted := strings.Split(strings.ReplaceAll(names, " ", ""), ",")
		for _, name := range wanted {
			if !slices.Contains(Names(), name) {
				return s, fmt.Errorf("there is no benchmark %q: they are %s", name, strings.Join(Names(), ", "))
			}
		}
		s.benchmarks = slices.DeleteFunc(s.benchmarks, func(b benchmark) bool { return !slices.Contains(wanted, b.name) })
	}
	var err error
	s.options.Box2D, err = o.peer(2).find()
	if err != nil {
		return s, err
	}
	s.options.Box3D, err = o.peer(3).find()
	return s, err
}

// Run returns the results, up to the first benchmark that fails.
func (s Session) Run() ([]Result, error) {
	results := []Result{}
	for i, b := range s.benchmarks {
		fmt.Fprintf(s.options.Progress, "%s (%d of %d)\n", b.name, i+1, len(s.benchmarks))
		some, err := b.run(s.options)
		if err != nil {
			return results, fmt.Errorf("%s: %w", b.name, err)
		}
		results = append(results, some...)
	}
	return results, nil
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

func hex(hash uint64) string { return fmt.Sprintf("%016x", hash) }
