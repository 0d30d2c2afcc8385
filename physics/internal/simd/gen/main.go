// Command gen writes package kernel.
//
// Each kernel is stated once, as arithmetic on one lane (bodies.go, contacts.go,
// bounce.go, rolling.go and pins.go, in the language of expr.go). From that come both the AVX2
// assembly, which does eight lanes at a time, and the plain Go twin, so the two
// do the same operations in the same order.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

const vectorBuild = "amd64 && !purego"

// spec is one kernel.
type spec struct {
	name    string
	batches string // the field of lanes.Env that it loops over
	lead    string // the field of the batch that says which lanes are in use
	// abreast is how many batches the assembly works on at once. Two hide the
	// latency of a long chain of operations, but share the sixteen registers.
	abreast int
	body    func(*program)
}

var specs = []spec{
	{"PrepareBodies", "BodyBatches", "Body", 1, prepareBodies},
	{"IntegrateVelocities", "BodyBatches", "Body", 1, accelerate},
	{"IntegratePositions", "BodyBatches", "Body", 2, advance},
	{"LockAxes", "BodyBatches", "Body", 1, lock},
	{"FindStaleManifolds", "ManifoldBatches", "Contact", 1, findStale},
	{"PrepareContacts", "ContactBatches", "Contact", 1, prepareContacts},
	{"WarmStartContacts", "ContactBatches", "Contact", 1, warmContacts},
	{"SolveContacts", "ContactBatches", "Contact", 2, solveContacts},
	{"RelaxContacts", "ContactBatches", "Contact", 2, relaxContacts},
	{"ApplyRestitution", "ContactBatches", "Contact", 1, bounceContacts},
	{"StoreContacts", "ContactBatches", "Contact", 1, storeContacts},
	{"PrepareRolling", "ContactBatches", "Contact", 1, prepareRolling},
	{"WarmStartRolling", "ContactBatches", "Contact", 1, warmRolling},
	{"SolveRolling", "ContactBatches", "Contact", 1, solveRolling},
	{"StoreRolling", "ContactBatches", "Contact", 1, storeRolling},
	{"PreparePointConstraints", "PointConstraintBatches", "Joint", 1, preparePins},
	{"WarmStartPointConstraints", "PointConstraintBatches", "Joint", 1, warmPins},
	{"SolvePointConstraints", "PointConstraintBatches", "Joint", 1, solvePins},
	{"RelaxPointConstraints", "PointConstraintBatches", "Joint", 1, relaxPins},
	{"StorePointConstraints", "PointConstraintBatches", "Joint", 1, storePins},
	{"CompareSamples", "Samples", "Index", 1, compareSamples},
}

func main() {
	dir := flag.String("dir", "../..", "the folder physics/internal, or one to write in its place")
	flag.Parse()
	if err := generate(*dir); err != nil {
		log.Fatal(err)
	}
}

// asm collects the assembly of the file that is being written.
var asm = build.NewContext()

// generate writes every generated file under dir.
func generate(dir string) (err error) {
	files := map[string][]byte{}
	for name, emit := range map[string]func(){"dim2/kernel/avx2_amd64.s": emitKernels, "simd/avx2_amd64.s": emitByteKernels} {
		files[name], err = assemble(emit)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for name, source := range map[string]string{"dim2/kernel/plain_gen.go": twinFile(), "dim2/kernel/avx2_gen_amd64.go": stubFile()} {
		files[name], err = format.Source([]byte(source))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func emitKernels() {
	for _, s := range specs {
		emitAVX2(s)
	}
	emitBoxes()
	emitSpray()
}

func emitByteKernels() {
	emitScreen()
	emitCopy()
}

// assemble returns the assembly file of the functions that emit writes.
func assemble(emit func()) ([]byte, error) {
	*asm = *build.NewContext() // in place, because the tables of instructions hold its methods
	emit()
	file, err := asm.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "gen"}).Print(file)
	return bytes.Replace(text, []byte("\n\n"), []byte("\n\n//go:build "+vectorBuild+"\n\n"), 1), err
}
