// Command gen writes the kernels from their equations. It touches no other files.
//
// A kernel is stated once, as arithmetic on one lane, and every back end does those operations in
// that order. So they all give the same bits.
//
//	lang             the language of the equations
//	dim2, rangemask  the equations
//	boxes3           those of the 3D tree
//	hulls3           those of hulls
//	mesh3            those of meshes and height fields
//	soft3            those of soft bodies
//	sample           equations that test the language and the back ends
//	plain            the back end for Go
//	avx2, neon       the back ends for amd64 and arm64
//	lower            what the vector back ends share
//	regalloc         their register allocator
//	gofile           the names and declarations of the generated functions
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/retrace/retrace/physics/internal/simd/gen/avx2"
	"github.com/retrace/retrace/physics/internal/simd/gen/boxes3"
	"github.com/retrace/retrace/physics/internal/simd/gen/dim2"
	"github.com/retrace/retrace/physics/internal/simd/gen/dim3"
	"github.com/retrace/retrace/physics/internal/simd/gen/gofile"
	"github.com/retrace/retrace/physics/internal/simd/gen/hulls3"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/gen/mesh3"
	"github.com/retrace/retrace/physics/internal/simd/gen/neon"
	"github.com/retrace/retrace/physics/internal/simd/gen/plain"
	"github.com/retrace/retrace/physics/internal/simd/gen/rangemask"
	"github.com/retrace/retrace/physics/internal/simd/gen/sample"
	"github.com/retrace/retrace/physics/internal/simd/gen/soft3"
)

var sets = []lang.Set{dim2.Set, dim3.Set, boxes3.Set, hulls3.Set, mesh3.Set, soft3.Set, rangemask.Set, sample.Set}

func main() {
	dir := flag.String("dir", "../..", "the folder physics/internal, or one to write in its place")
	counts := flag.Bool("counts", false, "write nothing, and print how many instructions each kernel takes for eight lanes")
	flag.Parse()
	var err error
	if *counts {
		err = printCounts(os.Stdout, sets)
	} else {
		err = generate(*dir)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// output is a file to generate.
type output struct {
	path    string // under physics/internal
	content func() ([]byte, error)
}

func outputsOf(set lang.Set) []output {
	programs := set.Compile()
	return []output{
		{set.Dir + "/plain_gen.go", func() ([]byte, error) { return plain.File(set, programs) }},
		{set.Dir + "/vector_gen.go", func() ([]byte, error) { return gofile.Declarations(set, programs) }},
		{set.Dir + "/novector_gen.go", func() ([]byte, error) { return gofile.Placeholders(set, programs) }},
		{set.Dir + "/avx2_amd64.s", func() ([]byte, error) { return avx2.File(programs) }},
		{set.Dir + "/neon_arm64.s", func() ([]byte, error) { return neon.File(programs), nil }},
	}
}

// generate writes every generated file under dir. It writes none unless it can make them all.
func generate(dir string) error {
	if err := checkCoverage(sets); err != nil {
		return err
	}
	outputs := []output{{"simd/copy_amd64.s", avx2.CopyFile}}
	for _, set := range sets {
		outputs = append(outputs, outputsOf(set)...)
	}
	files := map[string][]byte{}
	for _, o := range outputs {
		content, err := o.content()
		if err != nil {
			return fmt.Errorf("%s: %w", o.path, err)
		}
		files[filepath.Join(dir, o.path)] = content
	}
	for path, content := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
