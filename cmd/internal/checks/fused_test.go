package checks

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The compiler fuses on arm64, which rounds once where amd64 rounds twice.
func TestNoProductIsFusedWithASum(t *testing.T) {
	listing := exec.Command("go", "build", "-gcflags=-S", "./physics/...", "./scenes/...", "./examples/volley/rules")
	listing.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := listing.CombinedOutput()
	if err != nil || !strings.Contains(string(assembly), "FMULS") {
		t.Fatalf("no assembly was listed: %v\n%.2000s", err, assembly)
	}
	var lines []string
	for _, match := range regexp.MustCompile(`\((\S+:\d+)\)\s+FN?M(ADD|SUB)[SD]`).FindAllSubmatch(assembly, -1) {
		lines = append(lines, string(match[1]))
	}
	slices.Sort(lines)
	for _, line := range slices.Compact(lines) {
		t.Errorf("%s: a product is fused: wrap it in float32(…) or float64(…)", line)
	}
}
