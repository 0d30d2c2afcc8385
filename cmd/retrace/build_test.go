package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// otherArch returns the one of amd64 and arm64 that this machine is not.
func otherArch() string {
	if runtime.GOARCH == "arm64" {
		return "amd64"
	}
	return "arm64"
}

// skipIfShort skips a test that compiles the engine again, for another target.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("other targets are built only by make test FULL=1")
	}
}

// buildFor returns the command that runs retrace on an architecture.
func buildFor(t *testing.T, arch string) []string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "retrace.exe")
	command := []string{program}
	build := exec.Command("go", "build", "-o", program, ".")
	if arch != runtime.GOARCH {
		skipIfShort(t)
		emulator := map[string]string{"arm64": "qemu-aarch64", "amd64": "qemu-x86_64"}[arch]
		if _, err := exec.LookPath(emulator); err != nil {
			t.Skipf("%s is not installed (Debian: qemu-user)", emulator)
		}
		command = []string{emulator, program}
		build.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0")
	}
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return command
}
