// Command dist builds the archives of both programs, and their checksums. Run it from the
// root of the module, as make dist does.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
)

var platforms = []string{"linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64"}

// tags gives the testbed its floating panel.
const tags = "-tags=debugui"

var programs = []string{"./cmd/retrace", "./cmd/testbed"}

func main() {
	dir := flag.String("o", "dist", "write to this `folder`")
	only := flag.String("only", "", "build one `platform`, such as linux/amd64")
	flag.Parse()
	chosen := platforms
	if *only != "" {
		chosen = []string{*only}
	}
	if flag.NArg() > 0 || !slices.Contains(platforms, chosen[0]) {
		fmt.Fprintf(os.Stderr, "dist: it takes only flags, and the platforms are %s\n", strings.Join(platforms, ", "))
		os.Exit(2)
	}
	if err := release(*dir, chosen); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := pack(platform)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s, %.1f MB\n", filepath.Join(dir, name), float64(len(archive))/1e6)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

// goFor runs the go command for a platform. Without cgo, any machine can build any archive.
func goFor(platform string, args ...string) (string, error) {
	system, arch, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "GOAMD64=v1", "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	return string(output), err
}

func pack(platform string) (name string, archive []byte, err error) {
	bin, err := os.MkdirTemp("", "retrace-dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(bin) }() // it is only a temporary folder
	if _, err := goFor(platform, append([]string{"build", tags, "-trimpath", "-ldflags=-s -w", "-o", bin}, programs...)...); err != nil {
		return "", nil, err
	}
	name = "retrace-" + physics.Version + "-" + strings.NewReplacer("darwin", "macos", "/", "-").Replace(platform)
	c := contents{folder: name}
	c.add(os.DirFS(bin), ".", 0o755)
	c.addManual(os.DirFS("."), platform)
	c.addNotices(platform)
	if c.err != nil {
		return "", nil, c.err
	}
	if strings.HasPrefix(platform, "windows") {
		archive, err = c.zip()
		return name + ".zip", archive, err
	}
	archive, err = c.tarGz()
	return name + ".tar.gz", archive, err
}
