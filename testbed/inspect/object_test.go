package inspect

import (
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestABodysRelativesAreTheShapesAndJointsThatTheEngineGivesIt(t *testing.T) {
	for _, scene := range []string{"joints", "car", "platformer"} {
		w := world(t, scene)
		for id := range w.Bodies() {
			var want []Object
			for shape := range w.Body(id).Shapes() {
				want = append(want, recording.ObjectOf(shape))
			}
			for _, joint := range w.Body(id).Joints(nil) {
				want = append(want, recording.ObjectOf(joint))
			}
			body := recording.ObjectOf(id)
			if got := Relatives(recording.Inspect(w), body); !slices.Equal(got, want) {
				t.Fatalf("%s: %v has the relatives %v, want %v", scene, body, got, want)
			}
		}
	}
}

func TestACharacterIsInTheFamilyOfItsOwnBodyOnly(t *testing.T) {
	w := world(t, "platformer")
	character := slices.Collect(w.Characters())[0]
	for id := range w.Bodies() {
		family := Family(recording.Inspect(w), recording.ObjectOf(id))
		got := slices.Contains(family, recording.ObjectOf(character))
		if want := id == w.Character(character).Body(); got != want {
			t.Errorf("the character is in the family of body %d: %v, want %v", id.Index(), got, want)
		}
	}
}

func TestACharactersSummaryGivesItsShapeAndWhetherItIsDisabled(t *testing.T) {
	w, err := physics.NewWorld(physics.WorldDef{})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	for want, def := range map[string]physics.CharacterDef{"capsule, body": {}, "box, disabled, body": {Box: true, Disabled: true}} {
		id, err := w.CreateCharacter(def)
		if got := Summary(recording.Inspect(w), recording.ObjectOf(id)); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("the summary is %q, want %q; %v", got, want, err)
		}
	}
}
