package inspect

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func world(t *testing.T, name string) *physics.World {
	t.Helper()
	if name == "pond" {
		w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Particles: 8, Volumes: 1}})
		check(t, err)
		_, err = w.CreateParticle(physics.ParticleDef{})
		check(t, err)
		_, err = w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{}.Grow(5)})
		check(t, err)
		return w
	}
	scene, err := scenes.Find(name)
	check(t, err)
	play, err := scene.New(1)
	check(t, err)
	check(t, play.Run(0, 5))
	return play.World
}

// Some object of each kind must take each edit, so that no setter has a stale name or the wrong call.
func TestEveryEditableFieldTakesWhatIsTyped(t *testing.T) {
	for kind, fields := range setters {
		scene := map[string]string{"character": "platformer", "volume": "pond", "particle": "pond"}[kind]
		if scene == "" {
			scene = "joints"
		}
		w := world(t, scene)
		start := make([]byte, w.SnapshotSize())
		_, err := w.Snapshot(start)
		check(t, err)
		view := recording.Inspect(w)
		for name := range fields {
			takes := func(o Object) bool {
				check(t, w.Restore(start))
				f, _ := fieldOf(w, o, name)
				for _, text := range []string{"0.375", "-0.375", "3", "true", "false", "kinematic"} {
					if change, err := Edit(o, f, text); err == nil && text != Text(kind, f) {
						change(w)
						if after, _ := fieldOf(w, o, name); Text(kind, after) == text {
							return true
						}
					}
				}
				return false
			}
			if !slices.ContainsFunc(slices.Collect(view.Objects(kind)), takes) {
				t.Errorf("no %s takes an edit of %s", kind, name)
			}
		}
	}
}

func TestBadTextSaysWhatIsWanted(t *testing.T) {
	for _, c := range []struct {
		field      recording.Field
		text, want string
	}{
		{recording.Field{Name: "spin", Type: reflect.Float32}, "NaN", "a number"},
		{recording.Field{Name: "spin", Type: reflect.Float32}, "1e99", "a number"},
		{recording.Field{Name: "dominance", Type: reflect.Uint8}, "256", "0 to 255"},
		{recording.Field{Name: "type", Type: reflect.Uint8}, "wobbly", "static, kinematic, dynamic"},
	} {
		if _, err := Edit(Object{Kind: "body"}, c.field, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %s gives %v", c.field.Name, c.text, err)
		}
	}
}

func TestEveryObjectWithAPlaceCanBePickedThere(t *testing.T) {
	for scene, kinds := range map[string][]string{"car": {"body", "shape", "chain", "joint"}, "platformer": {"character"}, "pond": {"particle", "volume"}} {
		w := world(t, scene)
		for _, kind := range kinds {
			picked := func(o Object) bool {
				place := Locate(w, o)
				for _, id := range place.Shapes {
					place.Points = append(place.Points, w.Body(w.Shape(id).Body()).Pose().ToWorld(w.Shape(id).Geometry().Points[0]))
				}
				if place.Box != nil {
					place.Points = append(place.Points, place.Box.Grow(-0.1).Min)
				}
				return slices.ContainsFunc(place.Points, func(p geom.Pos) bool { return slices.Contains(Pick(w, p, 0.05), o) })
			}
			if !slices.ContainsFunc(slices.Collect(recording.Inspect(w).Objects(kind)), picked) {
				t.Errorf("no %s of %s can be picked", kind, scene)
			}
		}
	}
}

// bounce is a labelled ball that is pushed before steps 5 and 700, and lands in between.
// Another body is pushed at every step.
func bounce(t *testing.T) (*recording.Run, *physics.World, Object) {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	check(t, err)
	rec := recording.Record(w, recording.Options{})
	var ids []physics.BodyID
	for _, def := range []physics.BodyDef{{}, {Type: physics.Dynamic, Position: geom.Pos{Y: 6}}, {Type: physics.Dynamic, Position: geom.Pos{X: 50}}} {
		id, err := w.CreateBody(def)
		check(t, err)
		_, err = w.CreateShape(id, geom.Box(0.5, 0.5), physics.ShapeDef{})
		check(t, err)
		ids = append(ids, id)
	}
	rec.Label(ids[1], "Player 2")
	for step := 1; step <= 710; step++ {
		w.Body(ids[2]).SetVelocity(geom.Vec{})
		if step == 5 || step == 700 {
			w.Body(ids[1]).ApplyImpulse(geom.Vec{Y: -0.001})
		}
		check(t, w.Step(1.0/60, 4))
	}
	check(t, rec.Close())
	return rec.Run(), w, recording.ObjectOf(ids[1])
}

func TestSearchFindsAnObjectsCallsAndEventsEitherWay(t *testing.T) {
	run, w, ball := bounce(t)
	search := Search{Run: run, Objects: Family(w, ball), Progress: func(int64, int64) {}}
	walk := func(at Moment, backwards bool) (all []Moment) {
		for {
			found, ok, err := search.Find(t.Context(), at, backwards)
			check(t, err)
			if !ok {
				return all
			}
			all, at = append(all, found), found
		}
	}
	got := walk(Moment{1, End}, false)
	// It falls 5 m, which takes a second.
	if len(got) < 3 || got[0] != (Moment{5, 1}) || got[1].Call != End || got[1].Step < 59 || got[1].Step > 62 || got[len(got)-1] != (Moment{700, 1}) {
		t.Fatalf("forwards: %v", got)
	}
	back := walk(Moment{710, End}, true)
	slices.Reverse(back)
	if !slices.Equal(back[len(back)-len(got):], got) || back[0] != (Moment{1, 2}) {
		t.Errorf("backwards: %v", back)
	}
}

func TestTheOutlineIsSearchedByKindNumberAndLabel(t *testing.T) {
	run, w, _ := bounce(t)
	for query, want := range map[string]string{
		"play": "body 1", "PLAYER 2": "body 1", "body 2": "body 1,body 2", "shapes 0": "shape 0", "wor": "world", "nothing": "",
	} {
		var o Outline
		var got []string
		o.Fill(run, w, query)
		for _, row := range o.Rows {
			if row.Count == 0 {
				got = append(got, row.String())
			}
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%q finds %v, want %s", query, got, want)
		}
	}
}

func TestParticleKindsAreNamedByTheirBits(t *testing.T) {
	w := world(t, "pond")
	for kind, words := range map[physics.ParticleKind]string{
		physics.WaterParticle: "water", physics.ViscousParticle: "viscous", physics.TensileParticle: "tensile", physics.PowderParticle: "powder",
		physics.SpringParticle: "spring", physics.ElasticParticle: "elastic", physics.ViscousParticle | physics.TensileParticle: "viscous|tensile",
	} {
		id, err := w.CreateParticle(physics.ParticleDef{Kind: kind})
		check(t, err)
		if got := Summary(w, recording.ObjectOf(id)); got != words {
			t.Errorf("kind %d is called %q, want %q", kind, got, words)
		}
	}
}
