package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACutOrDamagedFileSaysSo(t *testing.T) {
	path := recorded(t, "platformer", "-steps", "400")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	at := 2 * len(data) / 3
	if err := os.WriteFile(path, data[:at], 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, exitFine, []string{"info", path, "-json"}, `"truncated": true`)
	for _, command := range []string{"info", "verify", "dump", "calls"} {
		expect(t, exitFine, []string{command, path}, "is cut after step")
	}
	data[at]++
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, exitFine, []string{"info", path}, "damaged after step")
	expect(t, exitFailed, []string{"verify", path, "-json"}, `"ok": false`, "damaged after step")
}

func TestBadUseOfAFileExitsTwoAndSaysWhy(t *testing.T) {
	path := recorded(t, "pyramid")
	for args, reason := range map[string]string{
		"record -scene pyramid":         "with -o",
		"info":                          "it takes one file, and got 0",
		"diff F":                        "it takes two files, and got 1",
		"info main.go":                  "main.go: it is not a Retrace recording",
		"verify .":                      "it is a folder",
		"info F -max-memory 1MB":        "raise it with -max-memory",
		"info F -max-memory much":       "a size is",
		"dump F -step 151":              "has steps 0 to 150",
		"dump F -step -1":               "0 or more",
		"dump F -kind cat":              "no kind of object",
		"dump F -o F":                   "write to another file",
		"wrap F":                        "with -o",
		"wrap F -o no/folder/b.rtr":     "saving no/folder/b.rtr",
		"wrap F -o F.2 -from 9 -to 3":   "comes after",
		"calls F -from 9 -to 3":         "comes after",
		"calls F -from 500":             "only steps 0 to 150",
		"diff F F -png no/folder/a.png": "no/folder",
	} {
		expect(t, exitUsage, strings.Fields(strings.ReplaceAll(args, " F", " "+path)), reason)
	}
}

func TestASnapshotOrTapeOfAnOlderReleaseSaysHowToKeepIt(t *testing.T) {
	run := recorded(t, "pyramid", "-steps", "5")
	for _, name := range []string{"a.snap", "a.tape"} {
		path := filepath.Join(t.TempDir(), name)
		expect(t, exitFine, []string{"dump", run, "-o", path})
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		const minorVersionAt = 10
		binary.LittleEndian.PutUint16(data[minorVersionAt:], 1)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		expect(t, exitUsage, []string{"info", path}, "is of version 0.1", "retrace wrap of the release that wrote it")
	}
}
