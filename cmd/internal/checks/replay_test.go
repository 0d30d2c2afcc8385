package checks

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// program builds a command for a target, and returns the command line that runs it.
func (g target) program(t *testing.T, folder string) []string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	command := []string{program}
	if !g.runsHere() {
		if _, err := exec.LookPath(g.emulator); err != nil {
			t.Skipf("%s is not installed (Debian: qemu-user)", g.emulator)
		}
		command = []string{g.emulator, program}
	}
	run(t, ".", []string{"GOARCH=" + g.arch, "GOAMD64=" + g.level, "CGO_ENABLED=0"}, "go", "build", "-o", program, "./"+folder)
	return command
}

func TestAMatchFromArm64IsReplayedOnAmd64ToTheLineThatFuses(t *testing.T) {
	const game = testdata + "fusing"
	arm64 := target{arch: "arm64", emulator: "qemu-aarch64"}.program(t, game)
	amd64 := target{arch: "amd64", level: "v1", emulator: "qemu-x86_64"}.program(t, game)
	file := filepath.Join(t.TempDir(), "match.rtr")
	for _, job := range []string{"record", "replay"} {
		if said := run(t, ".", nil, append(arm64, job, file)...); said != "<nil>\n" {
			t.Fatalf("on arm64, %s gives %s", job, said)
		}
	}
	before, _, _ := strings.Cut(readFile(t, game+"/main.go"), "// the product")
	line := fmt.Sprintf("fusing/main.go:%d\n", 1+strings.Count(before, "\n"))
	report := run(t, ".", nil, append(amd64, "replay", file)...)
	for _, want := range []string{line, "SetVelocity", "velocity.x", "1 ulp", "Some processors fuse"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
	t.Log(report)
}
