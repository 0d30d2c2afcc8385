package checks

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var linuxArm64 = []string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"}

// The compiler fuses on arm64, which rounds once where amd64 rounds twice.
func TestNoProductIsFusedWithASum(t *testing.T) {
	skipIfShort(t)
	listing := exec.Command("go", "build", "-gcflags=-S -dwarf=false", "./physics/...", "./scenes/...",
		"./examples/volley/rules", "./examples/arena/rules", "./examples/sumo/rules")
	listing.Env = append(os.Environ(), linuxArm64...)
	assembly, err := listing.StderrPipe() // it is hundreds of megabytes
	must(t, err)
	must(t, listing.Start())
	places, products := fusedInListing(t, assembly)
	if err := listing.Wait(); err != nil || products == 0 {
		t.Fatalf("%d products were listed, and the build for arm64 ends with %v: see GOARCH=arm64 go build ./...", products, err)
	}
	for _, place := range places {
		t.Errorf("%s: a product is fused: wrap it in float32(…) or float64(…)", place)
	}
}

// listedAsFused matches a line of the compiler's listing with a fused instruction, and the place in its source.
var listedAsFused = regexp.MustCompile(`\((\S+:\d+)\)\s+FN?M(ADD|SUB)[SD]`)

// fusedInListing returns the places for which the compiler has written a fused instruction, and counts the plain products.
func fusedInListing(t *testing.T, listing io.Reader) (places []string, products int) {
	t.Helper()
	lines := bufio.NewScanner(listing)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		line := lines.Bytes()
		if bytes.Contains(line, []byte("FMULS")) {
			products++
		}
		// There are millions of lines, and the pattern is slow.
		if !bytes.Contains(line, []byte("MADD")) && !bytes.Contains(line, []byte("MSUB")) {
			continue
		}
		if match := listedAsFused.FindSubmatch(line); match != nil {
			places = append(places, string(match[1]))
		}
	}
	must(t, lines.Err())
	slices.Sort(places)
	return slices.Compact(places), products
}

func TestTheCheckOfAListingFindsEachFusedInstruction(t *testing.T) {
	var listing []byte
	for i, name := range []string{"FMULS", "FMADDS", "FMSUBD", "FNMADDD", "FNMSUBS", "MADD"} {
		listing = fmt.Appendf(listing, "\t0x0000 00000 (/game/a.go:%d)\t%s\tF1, F2, F0, F0\n", i, name)
	}
	want := []string{"/game/a.go:1", "/game/a.go:2", "/game/a.go:3", "/game/a.go:4"}
	if got, products := fusedInListing(t, bytes.NewReader(listing)); !slices.Equal(got, want) || products != 1 {
		t.Errorf("it finds %v and %d plain products, want %v and one", got, products, want)
	}
}

var (
	// disassembled matches a line of go tool objdump: the place, the address, the encoding and the name.
	disassembled = regexp.MustCompile(`(?m)^ +(\S+:\d+)\s+0x\w+\s+(\w{8})\s+(\S+)`)
	// mayBeFused matches the name of a fused instruction, or of one that the disassembler does not know.
	mayBeFused = regexp.MustCompile(`^V?(FN?M(ADD|SUB|LA|LS)|FRECPS|FRSQRTS)|^\?`)
)

// fusedInAssembly returns the places in an arm64 assembly file whose instructions may be fused. It
// reads the machine code, and so sees those that are written as numbers too.
func fusedInAssembly(t *testing.T, file string) (places []string) {
	t.Helper()
	object := filepath.Join(t.TempDir(), "object.o")
	headers := filepath.Join(strings.TrimSpace(run(t, ".", nil, "go", "env", "GOROOT")), "pkg", "include")
	run(t, ".", linuxArm64, "go", "tool", "asm", "-p", "checked", "-I", headers, "-o", object, file)
	instructions := disassembled.FindAllStringSubmatch(run(t, ".", nil, "go", "tool", "objdump", object), -1)
	if len(instructions) == 0 {
		t.Fatalf("no instruction of %s was listed", file)
	}
	for _, instruction := range instructions {
		place, encoding, name := instruction[1], instruction[2], instruction[3]
		isPadding := encoding == "00000000"
		if mayBeFused.MatchString(name) && !isPadding {
			places = append(places, place)
		}
	}
	return places
}

func TestNoAssemblyHasAFusedInstruction(t *testing.T) {
	const format = `{{range .SFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	files := run(t, ".", linuxArm64, "go", "list", "-f", format, "./physics/...")
	if !strings.Contains(files, "kernel/neon_arm64.s") {
		t.Fatalf("the kernels are not among\n%s", files)
	}
	for line := range strings.Lines(files) {
		file := strings.TrimSpace(line)
		for _, place := range fusedInAssembly(t, file) {
			t.Errorf("%s/%s: the instruction is fused, or is unknown", filepath.Dir(file), place)
		}
	}
	// On amd64 the kernels are written by name, and the names of the fused instructions begin alike.
	files = run(t, ".", []string{"GOOS=linux", "GOARCH=amd64"}, "go", "list", "-f", format, "./physics/...")
	for line := range strings.Lines(files) {
		file := strings.TrimSpace(line)
		if name := regexp.MustCompile(`\bVFN?M(ADD|SUB)\w+`).FindString(readFile(t, file)); name != "" {
			t.Errorf("%s has the fused instruction %s", file, name)
		}
	}
}

func TestTheCheckOfAssemblyFindsFusedInstructionsThatAreWrittenAsNumbers(t *testing.T) {
	var want []string
	for line := 4; line <= 11; line++ {
		want = append(want, fmt.Sprint("fused_arm64.s:", line))
	}
	if got := fusedInAssembly(t, testdata+"fused_arm64.s"); !slices.Equal(got, want) {
		t.Errorf("it finds %v, want %v", got, want)
	}
}
