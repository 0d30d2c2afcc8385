// Contents prints all that some recordings hold, most of it as digests. It was written against
// Retrace 0.2.0, and must never be changed.
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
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
	options := recording.ReadOptions{Engines: []physics.Engine{physics3d.Engine()}}
	for _, path := range os.Args[1:] {
		name := filepath.Base(path)
		run := must(recording.OpenFile(context.Background(), path, options))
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
	fmt.Printf("%s: %v, Retrace %s, format %d, revision %d, cut %v, damage %v\n", name, run.Engine(), info.Engine, info.Format, info.Revision, info.Truncated, info.Damage)
	fmt.Printf("%s: steps %d to %d, confirmed %d %v, keyframes %v\n", name, run.First(), run.Last(), confirmed, confirms, slices.Collect(run.Keyframes()))
	fmt.Printf("%s: facts %v, notes %v\n", name, info.Facts, maps.Collect(run.Notes()))
	fmt.Printf("%s: %d rollbacks, %d restarts\n", name, len(slices.Collect(run.Rollbacks())), info.Restarts)
}

func digestSteps(all digests, name string, run *recording.Run) {
	for step := run.First(); step <= run.Last(); step++ {
		parts, hashed := run.HashParts(step)
		frame, framed := run.Frame(step)
		fmt.Fprintln(all.of(name+" hashes"), step, parts, hashed)
		fmt.Fprintln(all.of(name+" clock"), step, run.Seconds(step), run.Dt(step), frame, framed)
		for _, value := range must(run.Values(step)) {
			fmt.Fprintln(all.of(name+" values"), step, value.Name, value.Value)
		}
		for _, f := range must(run.Figures(step)) {
			fmt.Fprintln(all.of(name+" figures"), step, uint8(f.Shape), f.A.X, f.A.Y, f.B.X, f.B.Y, f.A3D, f.B3D, f.Radius, f.Text, f.Color)
		}
		for _, input := range must(run.Inputs(step)) {
			fmt.Fprintln(all.of(name+" inputs"), step, input.Player, input.Data)
			for _, field := range input.Fields() {
				fmt.Fprintln(all.of(name+" inputs by name"), field.Name, field.Bits, field.Symbol)
			}
		}
		digestCalls(all.of(name+" calls"), must(run.Calls(step+1)))
	}
	for frame := range run.Frames() {
		fmt.Fprintln(all.of(name+" frames"), frame.Number, frame.Step, frame.HashParts)
	}
	for rollback := range run.Rollbacks() {
		fmt.Fprintln(all.of(name+" rollbacks"), rollback.From, rollback.To, rollback.Branch)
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

var index = regexp.MustCompile(`\[\d+\]`)

// digestKeyframes keeps each field apart, so that a release which adds a field only adds a line.
func digestKeyframes(all digests, name string, run *recording.Run) {
	cursor := must(run.Cursor())
	defer cursor.Close()
	for step := range run.Keyframes() {
		if err := cursor.Seek(step); err != nil || !cursor.Exact() {
			log.Fatalf("%s: the keyframe of step %d is not exact: %v", name, step, err)
		}
		view := cursor.View()
		for _, kind := range view.Kinds() {
			for object := range view.Objects(kind) {
				label := run.LabelIn(view, object)
				for _, field := range view.Fields(object) {
					// The items of an array share a line.
					subject := fmt.Sprintf("%v keyframes %s %s", run.Engine(), kind, index.ReplaceAllString(field.Name, "[]"))
					fmt.Fprintln(all.of(subject), name, step, object.Index, label, field.Name, field.Bits)
				}
			}
		}
	}
}
