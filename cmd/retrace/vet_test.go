package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const traps = "./testdata/traps/"

// plantedTraps lists, as "file:line kind", what the "want" comments of the planted packages ask for.
func plantedTraps(t *testing.T) (planted []string) {
	t.Helper()
	files, _ := filepath.Glob(traps + "*/*.go")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			_, kinds, _ := strings.Cut(line, "// want ")
			for kind := range strings.FieldsSeq(kinds) {
				planted = append(planted, fmt.Sprintf("%s:%d %s", file, i+1, kind))
			}
		}
	}
	return planted
}

func TestVetFindsEveryPlantedTrapAndNothingElse(t *testing.T) {
	t.Parallel()
	// The helpers and the rules are not named. They are checked because these import them.
	code, stdout, stderr := retrace("vet", "-json", traps+"game", traps+"window", traps+"products", traps+"idioms")
	var result vetResult
	if err := json.Unmarshal([]byte(stdout), &result); code != exitFailed || err != nil {
		t.Fatalf("exit %d, %v\n%s%s", code, err, stdout, stderr)
	}
	missing := plantedTraps(t)
	for _, f := range result.Findings {
		index := slices.Index(missing, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Kind))
		if index < 0 {
			t.Errorf("nothing is planted at %+v", f)
			continue
		}
		missing = slices.Delete(missing, index, index+1)
	}
	if len(missing) > 0 || len(result.Findings) < 30 {
		t.Errorf("it has %d findings, and lacks:\n%s", len(result.Findings), strings.Join(missing, "\n"))
	}
}

const sineInAHelper = "helpers.go:21:39: math.Sin gives other bits on other processors: use geom.Sin"

func TestVetGivesThePlaceTheRemedyAndTheWayThere(t *testing.T) {
	t.Parallel()
	expect(t, exitFailed, []string{"vet", traps + "rules"},
		filepath.FromSlash("testdata/traps/helpers/")+sineInAHelper+"\n\treached from rules.Game.Step at ", "through helpers.Bob, helpers.wave\n")
	expect(t, exitFine, []string{"vet", traps + "helpers"})
}

func TestVetIsSilentOnTheScenesAndExamples(t *testing.T) {
	t.Parallel()
	result := decoded[vetResult](t, "vet", "-json", "-tags", "debugui", "../../scenes/...", "../../examples/...")
	if len(result.Findings) > 0 || result.Packages < 30 {
		t.Errorf("in %d packages, it finds %+v", result.Packages, result.Findings)
	}
}

func TestVetRefusesPackagesThatItCannotRead(t *testing.T) {
	expect(t, exitUsage, []string{"vet", "./nowhere"}, "nowhere")
	expect(t, exitUsage, []string{"vet", "./testdata/..."}, "matches no package")
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	for name, text := range map[string]string{"go.mod": "module game\n", "game.go": "package game\n\nvar x int = true\n"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, exitUsage, []string{"vet"}, "do not build", "game.go:3:13")
}

func TestGoVetCanRunTheAnalyzer(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("go", "vet", "-vettool="+self, traps+"rules")
	command.Env = append(os.Environ(), programVariable+"=1")
	output, err := command.CombinedOutput()
	atTheCall := regexp.MustCompile(`rules.go:41:\d+: this leads through helpers.Bob, helpers.wave to \S*` + regexp.QuoteMeta(sineInAHelper))
	if err == nil || !atTheCall.Match(output) || !strings.Contains(string(output), "math.Cbrt gives other bits") {
		t.Errorf("go vet ends with %v:\n%s", err, output)
	}
}

// The planted products are right only if the compiler agrees with them.
func TestTheCompilerFusesJustThePlantedProducts(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	command := exec.Command("go", "build", "-gcflags=-S", traps+"products")
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	functions := regexp.MustCompile(`(?m)^\S+/products\.([A-Z]\w*) STEXT.*\n((?:\t.*\n)+)`).FindAllStringSubmatch(string(listing), -1)
	fusedInstruction := regexp.MustCompile(`\tFN?M(ADD|SUB)[SD]\t`)
	for _, function := range functions {
		name := function[1]
		if fuses := fusedInstruction.MatchString(function[2]); fuses != strings.HasPrefix(name, "Fuses") {
			t.Errorf("%s has a fused instruction: %v", name, fuses)
		}
	}
	if len(functions) != 18 {
		t.Errorf("%d functions were listed", len(functions))
	}
}
