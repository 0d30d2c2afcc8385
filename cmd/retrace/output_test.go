package main

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/retrace/retrace/physics"
)

func TestAMistakenOutputIsRefusedAndNothingIsWritten(t *testing.T) {
	path := recorded(t, "pyramid", "-steps", "5")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	const record = "record -scene pyramid -steps 5 "
	for args, reason := range map[string]string{
		record + "-o old -png ./old":         "-o and -png both name",
		record + "-o new -png ./new":         "-o and -png both name",
		record + "-o old -png no/a.png":      "there is no folder no",
		record + "-o new -png old/a.png":     "old is not a folder",
		"lockstep -o old":                    "old is not a folder",
		"lockstep -o old/deeper":             "old is not a folder",
		record + "-o old -png .":             "it is a folder",
		record + "-o new.png":                "the name ends in .png",
		record + "-o -json":                  "-o needs a value",
		record + "-o -":                      "write ./-",
		"dump F -o new -png new":             "-o and -png both name",
		"dump F -o new.PNG":                  "-png a picture",
		"dump F -png new.rtr":                "this flag writes a picture",
		"wrap F -o -jsno":                    "starts with a dash",
		"diff F F -png -json":                "-png needs a value",
		"lockstep -o -json":                  "-o needs a value",
		"bench -cpuprofile old -scene cats":  "they are large_pyramid",
		"bench -cpuprofile -stages -runs 1 ": "-cpuprofile needs a value",
		"info F -max-memory 512":             "the unit is missing",
	} {
		expect(t, exitUsage, strings.Fields(strings.ReplaceAll(args, " F", " "+path)), reason)
		old, _ := os.ReadFile("old")
		if files, _ := os.ReadDir("."); len(files) != 1 || string(old) != "old" {
			t.Fatalf("after %s, the folder holds %v, and the old file %.20q", args, files, old)
		}
	}
	expect(t, exitFine, []string{"info", path, "-max-memory", "1.5GiB"})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAResultThatCannotBePrintedExitsTwo(t *testing.T) {
	a, b := recorded(t, "pyramid", "-steps", "5"), recorded(t, "car", "-steps", "5")
	for _, args := range [][]string{
		{"scenes"}, {"version"}, {"help"}, {"run", "-h"}, {"run", "-scene", "pyramid", "-steps", "1"}, {"info", a}, {"info", a, "-json"},
		{"verify", a}, {"dump", a}, {"calls", a}, {"wrap", a, "-o", a + "2"}, {"diff", a, b}, {"lockstep", "-frames", "5"},
	} {
		var stderr strings.Builder
		if code := execute(args, fullDisk{}, &stderr); code != exitUsage || strings.Count(stderr.String(), syscall.ENOSPC.Error()) != 1 {
			t.Errorf("retrace %s: exit %d, %q", args, code, stderr.String())
		}
	}
}

func TestTheVersionIsACommandAndAFlag(t *testing.T) {
	for _, word := range []string{"version", "-version", "--version"} {
		expect(t, exitFine, []string{word}, "retrace "+physics.Version+"\n")
	}
	if got := decoded[map[string]string](t, "version", "-json"); got["version"] != physics.Version {
		t.Errorf("got %v", got)
	}
}
