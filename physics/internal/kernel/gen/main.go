// Command gen writes package kernel.
//
// Each kernel is stated once, as arithmetic on one lane (bodies.go, contacts.go,
// bounce.go, rolling.go and pins.go, in the language of expr.go). From that come both the AVX2
// assembly, which does eight lanes at a time, and the plain Go twin, so the two
// do the same operations in the same order.
package main

import (
	"bytes"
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
	{"Accelerate", "BodyBatches", "Body", 1, accelerate},
	{"Advance", "BodyBatches", "Body", 2, advance},
	{"Lock", "BodyBatches", "Body", 1, lock},
	{"FindStale", "Probes", "Contact", 1, findStale},
	{"PrepareContacts", "ContactBatches", "Contact", 1, prepareContacts},
	{"WarmContacts", "ContactBatches", "Contact", 1, warmContacts},
	{"SolveContacts", "ContactBatches", "Contact", 2, solveContacts},
	{"RelaxContacts", "ContactBatches", "Contact", 2, relaxContacts},
	{"BounceContacts", "ContactBatches", "Contact", 1, bounceContacts},
	{"StoreContacts", "ContactBatches", "Contact", 1, storeContacts},
	{"PrepareRolling", "ContactBatches", "Contact", 1, prepareRolling},
	{"WarmRolling", "ContactBatches", "Contact", 1, warmRolling},
	{"SolveRolling", "ContactBatches", "Contact", 1, solveRolling},
	{"StoreRolling", "ContactBatches", "Contact", 1, storeRolling},
	{"PreparePins", "PinBatches", "Joint", 1, preparePins},
	{"WarmPins", "PinBatches", "Joint", 1, warmPins},
	{"SolvePins", "PinBatches", "Joint", 1, solvePins},
	{"RelaxPins", "PinBatches", "Joint", 1, relaxPins},
	{"StorePins", "PinBatches", "Joint", 1, storePins},
	{"CompareSamples", "Samples", "Row", 1, compareSamples},
}

func main() {
	dir := flag.String("dir", "..", "the folder of package kernel")
	flag.Parse()
	if err := generate(*dir); err != nil {
		log.Fatal(err)
	}
}

func generate(dir string) error {
	assembly, err := assemble()
	if err != nil {
		return err
	}
	files := map[string][]byte{"avx2_amd64.s": assembly}
	for name, source := range map[string]string{"plain_gen.go": twinFile(), "avx2_gen_amd64.go": stubFile()} {
		if files[name], err = format.Source([]byte(source)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func assemble() ([]byte, error) {
	for _, s := range specs {
		emitAVX2(s)
	}
	emitBoxes()
	emitScreen()
	emitCopy()
	emitSpray()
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

// asm collects the assembly.
var asm = build.NewContext()
