package main

import (
	"strings"
	"testing"
)

func TestFindListsStretchesAndCalls(t *testing.T) {
	path := recorded(t, "pyramid")
	expect(t, exitFine, []string{"find", path, "-when", "call CreateBody"}, "step 80 ", "1.33 s", "CreateBody(body 211", "scenes/kit2d/")
	expect(t, exitFine, []string{"find", path, "-when", "body 211 exists"}, "steps 80 to 150", "body 211 exists")
	expect(t, exitFine, []string{"find", path, "-when", "body 211 exists", "-from", "100", "-to", "110"}, "steps 100 to 110")
	expect(t, exitFailed, []string{"find", path, "-when", "body 211 exists", "-to", "79"}, "it holds at no step from 0 to 79")
	if out := expect(t, exitFine, []string{"find", path, "-when", "call Step", "-first"}, "step 1 "); strings.Count(out, "\n") != 1 {
		t.Errorf("-first prints %q", out)
	}
	found := decoded[[]findResult](t, "find", path, "-json", "-when", "call CreateBody on body 211")
	if len(found) != 1 || found[0].Step != 80 || found[0].Last != 80 || found[0].Object.Index != 211 || found[0].Call.Name != "CreateBody" {
		t.Errorf("it finds %+v", found)
	}
	expect(t, exitFailed, []string{"find", path, "-json", "-when", "note"}, "[]")
}

func TestFindReadsA3DRun(t *testing.T) {
	path := recorded(t, "pyramid3d")
	touches := decoded[[]findResult](t, "find", path, "-json", "-when", "body 1 touches body 0")
	thrown := decoded[[]findResult](t, "find", path, "-json", "-when", "call CreateBody")
	fast := decoded[[]findResult](t, "find", path, "-json", "-when", "speed > 10 m/s")
	if touches[0].Text != "body 1 touches body 0" || fast[0].Step != thrown[0].Step || fast[0].Object.Index != thrown[0].Object.Index {
		t.Errorf("it finds %+v, %+v and %+v", touches[0], thrown[0], fast[0])
	}
}

func TestFindExplainsAConditionThatItCannotUse(t *testing.T) {
	path := recorded(t, "pyramid")
	expect(t, exitUsage, []string{"find", path}, "say what to find with -when")
	expect(t, exitUsage, []string{"find", path, "-when", "body", "3", "speed"}, "-when 'body 3 speed > 20'")
	expect(t, exitUsage, []string{"find", path, "-when", "sped > 3"}, "there are speed")
	expect(t, exitUsage, []string{"find", path, "-when", "ball speed > 3"}, "the run has no labels")
	expect(t, exitUsage, []string{"find", path, "-when", "note", "-from", "999"}, "only steps 0 to 150")
}
