package checks

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMatchFromArm64IsReplayedOnAmd64ToTheLineThatFuses(t *testing.T) {
	skipIfShort(t)
	const game = testdata + "fusing"
	arm64 := target{arch: "arm64", emulator: "qemu-aarch64"}.build(t, game, "build")
	amd64 := target{arch: "amd64", level: "v1", emulator: "qemu-x86_64"}.build(t, game, "build")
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
