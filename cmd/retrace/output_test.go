package main

import (
	"os"
	"strings"
	"testing"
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
