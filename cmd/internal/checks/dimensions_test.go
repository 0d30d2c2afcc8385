package checks

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

// threeD is all that only a 3D game needs.
const threeD = dim3 + " physics/physics3d physics/geom3d render/render3d/..."

// threeDIn returns the packages of threeD that some packages depend on.
func threeDIn(t *testing.T, packages ...string) (found []string) {
	command := append([]string{"go", "list", "-tags=debugui", "-deps"}, packages...)
	for path := range strings.FieldsSeq(run(t, ".", nil, command...)) {
		if pkg := strings.TrimPrefix(path, module); threeD.has(pkg) {
			found = append(found, pkg)
		}
	}
	return found
}

func TestA2DGameImportsNothingOf3D(t *testing.T) {
	linked := threeDIn(t,
		"./physics", "./physics/recording", "./physics/rollback", "./physics/tilemap", "./physics/random", "./physics/clock",
		"./render", "./render/ebitenrender", "./render/debugpanel", "./examples/volley", "./examples/arena", "./"+firstRelease+"game")
	if len(linked) > 0 {
		t.Errorf("a 2D game links %v", linked)
	}
	if len(threeDIn(t, "./examples/hello3d")) == 0 {
		t.Error("the check finds nothing of 3D in a 3D game")
	}
}

// record3D returns the recording of a step of a 3D world with a hull.
func record3D(t *testing.T) []byte {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 4}})
	must(t, err)
	defer w.Close()
	var file bytes.Buffer
	recorder, streamErr := recording.StreamAny(&file, w, recording.Options{})
	body, bodyErr := w.CreateBody(physics3d.BodyDef{})
	prism, hullErr := geom3d.NewCylinder(1, 1, 6)
	_, shapeErr := w.CreateShape(body, prism, physics3d.ShapeDef{})
	must(t, streamErr, bodyErr, hullErr, shapeErr, w.Step(1.0/60, 4), recorder.Close())
	return file.Bytes()
}

// refusalOfFirstRelease returns the message with which 0.1.0 refuses a recording for its container, or "" if
// it reads on. That release's source is not in this tree, so these are its first steps, with its own constants.
// They must never follow a change of the format.
func refusalOfFirstRelease(t *testing.T, file []byte) string {
	const magic, headSize, lastContainer = "\x89RTR\r\n\x1a\n", 32, 1
	chunk, isRecording := bytes.CutPrefix(file, []byte(magic))
	if !isRecording || !bytes.HasPrefix(chunk, []byte("DESC")) {
		t.Fatalf("0.1.0 takes a file that starts with %q for a damaged one", file[:12])
	}
	decoder, err := zstd.NewReader(nil)
	must(t, err)
	defer decoder.Close()
	text, err := decoder.DecodeAll(chunk[headSize:][:binary.LittleEndian.Uint32(chunk[4:])], nil)
	var description struct {
		Container int    `json:"container"`
		Engine    string `json:"engine"`
	}
	must(t, err, json.Unmarshal(text, &description))
	if description.Container <= lastContainer {
		return ""
	}
	return fmt.Sprintf("it was written by Retrace %s in container %d, and this release reads up to %d: get a later release",
		description.Engine, description.Container, lastContainer)
}

func TestTheFirstReleaseRefusesA3DRecordingAndSaysWhy(t *testing.T) {
	if got := refusalOfFirstRelease(t, record3D(t)); !strings.Contains(got, "Retrace "+physics.Version+" in container 2") {
		t.Errorf("it says %q", got)
	}
	if got := refusalOfFirstRelease(t, []byte(readFile(t, firstRelease+"car.rtr"))); got != "" {
		t.Errorf("of its own recording it says %q", got)
	}
}

// A program that was written for 0.1.0 passes no engines, and would use the nil that Cursor.World gives for 3D.
func TestA3DRecordingOpensOnlyInAProgramThatAsksForIt(t *testing.T) {
	file := record3D(t)
	_, err := recording.Open(t.Context(), bytes.NewReader(file), int64(len(file)), recording.ReadOptions{})
	if !errors.Is(err, physics.ErrVersion) || !strings.Contains(err.Error(), "3D") || !strings.Contains(err.Error(), "ReadOptions.Engines") {
		t.Errorf("without the engine, it gives %v", err)
	}
	options := recording.ReadOptions{Engines: []physics.Engine{physics3d.Engine()}}
	opened, err := recording.Open(t.Context(), bytes.NewReader(file), int64(len(file)), options)
	must(t, err)
	must(t, opened.Close())
}
