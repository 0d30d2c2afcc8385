package main

import (
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// peerVariable makes this test program act as the peer of a benchmark.
const peerVariable = "RETRACE_TEST_PEER"

// programVariable makes it act as retrace itself.
const programVariable = "RETRACE_TEST_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(programVariable) != "" {
		main()
	}
	if says := os.Getenv(peerVariable); says != "" {
		if strings.Join(os.Args[1:], " ") == "-t=2 -w=2 -r=1 --benchmark=large_pyramid" {
			fmt.Println(says)
		}
		return
	}
	m.Run()
}

// retrace runs a command line in this process.
func retrace(args ...string) (code int, stdout, stderr string) {
	var out, problems strings.Builder
	code = execute(args, &out, &problems)
	return code, out.String(), problems.String()
}

// decoded runs a command that must succeed, and returns the JSON that it prints.
func decoded[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	code, stdout, stderr := retrace(args...)
	if err := json.Unmarshal([]byte(stdout), &result); code != exitFine || err != nil {
		t.Fatalf("exit %d, %v\n%s%s", code, err, stdout, stderr)
	}
	return result
}

// recorded returns a new recording of a scene.
func recorded(t *testing.T, scene string, more ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), scene+".rtr")
	code, _, stderr := retrace(append([]string{"record", "-scene", scene, "-steps", "150", "-o", path}, more...)...)
	if code != exitFine {
		t.Fatalf("exit %d: %s", code, stderr)
	}
	return path
}

// expect runs a command, and returns its output if it exits with a code and says some things.
func expect(t *testing.T, want int, args []string, says ...string) string {
	t.Helper()
	code, stdout, stderr := retrace(args...)
	if code != want || slices.ContainsFunc(says, func(s string) bool { return !strings.Contains(stdout+stderr, s) }) {
		t.Errorf("retrace %s: exit %d, want %d and %q\n%.2000s%s", strings.Join(args, " "), code, want, says, stdout, stderr)
	}
	return stdout
}

func isPicture(path string) bool {
	data, _ := os.ReadFile(path)
	_, err := png.Decode(strings.NewReader(string(data)))
	return err == nil
}
