package checks

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// target is a way to build the engine, and the program that runs the result elsewhere.
type target struct {
	name         string
	system, arch string // GOOS and GOARCH
	level        string // GOAMD64
	tags         string
	emulator     string
	also, also3D string // more tests to run, as alternatives to append to a pattern
}

var targets = []target{
	{
		name:     "amd64 v1 without the kernel",
		arch:     "amd64",
		level:    "v1",
		tags:     "purego",
		emulator: "qemu-x86_64",
		also:     "|Overflows|AThreadThatFlushes",
		also3D:   "|NoStepOverflows|AThreadThatFlushes",
	},
	{name: "amd64 v3 without the kernel", arch: "amd64", level: "v3", tags: "purego", emulator: "qemu-x86_64"},
	{name: "386", arch: "386", emulator: "qemu-i386", also: "|TooLargeForTheMachine|TheContract/ChangedByte", also3D: "|BrokenStructure"},
	{name: "arm64", arch: "arm64", emulator: "qemu-aarch64", also: "|AThreadThatFlushes", also3D: "|AThreadThatFlushes"},
	{name: "arm64 without the kernel", arch: "arm64", tags: "purego", emulator: "qemu-aarch64"},
	{name: "riscv64", arch: "riscv64", emulator: "qemu-riscv64"},
	{name: "s390x", arch: "s390x", emulator: "qemu-s390x", also: "|BrokenStructure", also3D: "|BrokenStructure"},
	{name: "wasm", system: "js", arch: "wasm", emulator: "node", also: "|TooLargeForTheMachine"},
}

func (g target) runsHere() bool {
	if g.arch == "386" && runtime.GOARCH == "amd64" {
		return runtime.GOOS == "linux"
	}
	return g.arch == runtime.GOARCH && (g.level != "v3" || cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI2)
}

// engineTests compiles the tests of an engine's package, and returns the command that runs them.
func (g target) engineTests(t *testing.T, folder string) []string {
	t.Helper()
	return g.build(t, folder, "test", "-c", "-vet=off")
}

// build compiles a package with a command of the go tool, and returns the command that runs the result.
func (g target) build(t *testing.T, folder string, goCommand ...string) []string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	command := []string{program}
	if !g.runsHere() {
		if _, err := exec.LookPath(g.emulator); err != nil {
			t.Skipf("%s is not installed (Debian: qemu-user and nodejs)", g.emulator)
		}
		command = []string{g.emulator, program}
	}
	if g.system == "js" {
		goroot := strings.TrimSpace(run(t, ".", nil, "go", "env", "GOROOT"))
		command = slices.Insert(command, 1, filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js"))
	}
	env := []string{"GOOS=" + g.system, "GOARCH=" + g.arch, "GOAMD64=" + g.level, "CGO_ENABLED=0"}
	env = append(env, "GOGC=off", "GOMEMLIMIT=1GiB") // most of the time goes to the compiler, which is then faster
	flags := []string{"-tags=" + g.tags, "-o", program, "./" + folder}
	run(t, ".", env, slices.Concat([]string{"go"}, goCommand, flags)...)
	return command
}

func TestEveryTargetGivesTheSameBits(t *testing.T) {
	checkEveryTarget(t, "physics", func(g target) string { return g.also })
}

func TestEveryTargetGivesTheSameBitsIn3D(t *testing.T) {
	checkEveryTarget(t, "physics/physics3d", func(g target) string { return g.also3D })
}

// checkEveryTarget has each target repeat this machine's runs of one engine, and run some more tests.
func checkEveryTarget(t *testing.T, folder string, also func(target) string) {
	skipIfShort(t)
	const repeat = "TestTheRunsOfAnotherMachineRepeatHere"
	runs := t.TempDir()
	run(t, ".", nil, "go", "test", "-vet=off", "-count=1", "./"+folder, "-run", repeat, "-write-runs", runs)
	for _, g := range targets {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			output := run(t, folder, nil, append(g.engineTests(t, folder), "-test.v", "-test.run", repeat+also(g), "-read-runs", runs)...)
			passed := strings.Count(output, "\n--- PASS")
			asked := 1 + strings.Count(also(g), "|")
			if !strings.Contains(output, "--- PASS: "+repeat+"/walk") || passed < asked {
				t.Errorf("a test did not run:\n%s", output)
			}
		})
	}
}

// The tests of the kernels compare the instruction set that they are built for with plain Go.
func TestTheNEONKernelsGiveTheBitsOfPlainGo(t *testing.T) {
	skipIfShort(t)
	command := []string{"go", "test", "-v", "-vet=off"}
	if runtime.GOARCH != "arm64" {
		const emulator = "qemu-aarch64"
		if _, err := exec.LookPath(emulator); err != nil {
			t.Skipf("%s is not installed (Debian: qemu-user)", emulator)
		}
		command = append(command, "-exec", emulator)
	}
	command = append(command, "./physics/internal/simd/...", "./physics/internal/dim2/kernel", "./physics/internal/dim2/joint")
	command = append(command, "./physics/internal/dim3/boxkernel", "./physics/internal/dim3/hullkernel", "./physics/internal/dim3/meshkernel")
	command = append(command, "./physics/internal/dim3/kernel", "./physics/internal/dim3/joint", "./physics/internal/dim3/softkernel")
	output := run(t, ".", []string{"GOARCH=arm64", "CGO_ENABLED=0"}, command...)
	if !strings.Contains(output, "--- PASS: TestEachOperationGivesTheBitsThatItIsDefinedTo/neon") {
		t.Errorf("NEON was not tested:\n%s", output)
	}
}
