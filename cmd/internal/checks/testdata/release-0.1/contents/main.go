// Contents prints all that some recordings hold, most of it as digests. It was written against
// Retrace 0.1.0, and must never be changed.
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"image/color"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/retrace/retrace/physics/geom"

	"github.com/retrace/retrace/physics/recording"
)

// digests has a running digest for each subject.
type digests map[string]hash.Hash

func (d digests) of(subject string) hash.Hash {
	if d[subject] == nil {
		d[subject] = sha256.New()
	}
	return d[subject]
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	all := digests{}
	for _, path := range os.Args[1:] {
		name := filepath.Base(path)
		run := must(recording.OpenFile(context.Background(), path, recording.ReadOptions{}))
		describe(name, run)
		digestSteps(all, name, run)
		digestKeyframes(all, name, run)
	}
	for _, subject := range slices.Sorted(maps.Keys(all)) {
		fmt.Printf("%s: %.8x\n", subject, all[subject].Sum(nil))
	}
}

func describe(name string, run *recording.Run) {
	info := run.Info()
	confirmed, confirms := run.Confirmed()
	fmt.Printf("%s: Retrace %s, format %d, revision %d, cut %v, damage %v\n", name, info.Engine, info.Format, info.Revision, info.Truncated, info.Damage)
	fmt.Printf("%s: steps %d to %d, confirmed %d %v, keyframes %v\n", name, run.First(), run.Last(), confirmed, confirms, slices.Collect(run.Keyframes()))
	fmt.Printf("%s: facts %v, notes %v\n", name, info.Facts, maps.Collect(run.Notes()))
	fmt.Printf("%s: %d rollbacks, %d restarts\n", name, len(slices.Collect(run.Rollbacks())), info.Restarts)
}

// releasedFigure has the fields that a figure had in the release, and so prints as one did then.
type releasedFigure struct {
	Shape  recording.FigureShape
	A, B   geom.Pos
	Radius float32
	Text   string
	Color  color.NRGBA
}

func releasedFields(figures []recording.Figure) (released []releasedFigure) {
	for _, f := range figures {
		released = append(released, releasedFigure{Shape: f.Shape, A: f.A, B: f.B, Radius: f.Radius, Text: f.Text, Color: f.Color})
	}
	return released
}

func digestSteps(all digests, name string, run *recording.Run) {
	for step := run.First(); step <= run.Last(); step++ {
		parts, hashed := run.HashParts(step)
		frame, framed := run.Frame(step)
		fmt.Fprintln(all.of(name+" hashes"), step, parts, hashed)
		fmt.Fprintln(all.of(name+" clock"), step, run.Seconds(step), run.Dt(step), frame, framed)
		fmt.Fprintln(all.of(name+" values and figures"), step, must(run.Values(step)), releasedFields(must(run.Figures(step))))
		for _, input := range must(run.Inputs(step)) {
			fmt.Fprintln(all.of(name+" inputs"), step, input.Player, input.Data)
		}
		digestCalls(all.of(name+" calls"), must(run.Calls(step+1)))
	}
	for rollback := range run.Rollbacks() {
		fmt.Fprintln(all.of(name+" rollbacks"), rollback.From, rollback.To)
		digestCalls(all.of(name+" guesses"), must(must(run.Guess(rollback)).Calls(rollback.From)))
	}
}

func digestCalls(digest hash.Hash, calls []recording.Call) {
	for _, call := range calls {
		fmt.Fprintln(digest, call.Step, call.Name, call.Refused, call.Sites)
		for _, arg := range call.Args() {
			fmt.Fprintln(digest, arg.Name, arg.Bits)
		}
	}
}

// digestKeyframes keeps each field apart, so that a release which adds a field only adds a line.
func digestKeyframes(all digests, name string, run *recording.Run) {
	cursor := must(run.Cursor())
	defer cursor.Close()
	for step := range run.Keyframes() {
		if err := cursor.Seek(step); err != nil || !cursor.Exact() {
			log.Fatalf("%s: the keyframe of step %d is not exact: %v", name, step, err)
		}
		view := recording.Inspect(cursor.World())
		for _, kind := range recording.ObjectKinds() {
			for object := range view.Objects(kind) {
				label := run.Label(cursor.World(), object)
				for _, field := range view.Fields(object) {
					fmt.Fprintln(all.of("keyframes "+kind+" "+field.Name), name, step, object.Index, label, field.Bits)
				}
			}
		}
	}
}
