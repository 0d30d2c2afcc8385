// Command gen writes the kernels of packages kernel and simd. It touches no other files.
//
// Each batch kernel is stated once, as arithmetic on one lane, in the language of expr.go and
// vec.go. The equations are in bodies.go, pair.go, manifolds.go, contacts.go, restitution.go,
// rolling.go and points.go. From them come both the AVX2 assembly (avx2.go, gather.go and
// registers.go), which does eight lanes at a time, and the scalar version in plain Go (scalar.go).
// So the two do the same operations in the same order.
//
// The kernels for boxes, particles, range masks and copying are written here as instructions.
// Their scalar versions are written by hand, in the packages that they belong to.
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
	indices string // the field of the batch whose read-only lanes are the spare ones
	// interleave is how many batches the assembly works on at once. Two hide the
	// latency of a long chain of operations, but share the sixteen registers.
	interleave int
	body       func(*program)
}

var specs = []spec{
	{"PrepareBodies", "BodyBatches", "Body", 1, prepareBodies},
	{"IntegrateVelocities", "BodyBatches", "Body", 1, integrateVelocities},
	{"IntegratePositions", "BodyBatches", "Body", 2, integratePositions},
	{"LockAxes", "BodyBatches", "Body", 1, lockAxes},
	{"FindStaleManifolds", "ManifoldBatches", "Contact", 1, findStaleManifolds},
	{"PrepareContacts", "ContactBatches", "Contact", 1, prepareContacts},
	{"WarmStartContacts", "ContactBatches", "Contact", 1, warmStartContacts},
	{"SolveContacts", "ContactBatches", "Contact", 2, solveContacts},
	{"RelaxContacts", "ContactBatches", "Contact", 2, relaxContacts},
	{"ApplyRestitution", "ContactBatches", "Contact", 1, applyRestitution},
	{"StoreContacts", "ContactBatches", "Contact", 1, storeContacts},
	{"PrepareRolling", "ContactBatches", "Contact", 1, prepareRolling},
	{"WarmStartRolling", "ContactBatches", "Contact", 1, warmStartRolling},
	{"SolveRolling", "ContactBatches", "Contact", 1, solveRolling},
	{"StoreRolling", "ContactBatches", "Contact", 1, storeRolling},
	{"PreparePointConstraints", "PointConstraintBatches", "Joint", 1, preparePointConstraints},
	{"WarmStartPointConstraints", "PointConstraintBatches", "Joint", 1, warmStartPointConstraints},
	{"SolvePointConstraints", "PointConstraintBatches", "Joint", 1, solvePointConstraints},
	{"RelaxPointConstraints", "PointConstraintBatches", "Joint", 1, relaxPointConstraints},
	{"StorePointConstraints", "PointConstraintBatches", "Joint", 1, storePointConstraints},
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
	emitters := map[string]func(){"dim2/kernel/avx2_amd64.s": emitKernels, "simd/avx2_amd64.s": emitByteKernels}
	for name, emit := range emitters {
		files[name], err = assemble(emit)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	sources := map[string]string{"dim2/kernel/plain_gen.go": scalarFile(), "dim2/kernel/avx2_gen_amd64.go": stubFile()}
	for name, source := range sources {
		files[name], err = format.Source([]byte(source))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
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
	emitParticles()
}

func emitByteKernels() {
	emitRangeMask()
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
	// The build constraint goes after the comment that opens the file.
	return bytes.Replace(text, []byte("\n\n"), []byte("\n\n//go:build "+vectorBuild+"\n\n"), 1), err
}
