package checks

import (
	"go/constant"
	"go/types"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestThePageOnLimitsGivesEachConstantWithAnEverydayValue(t *testing.T) {
	rows := map[string]string{}
	// A row has a constant's name, its value, and an everyday value with a digit in it.
	rowPattern := regexp.MustCompile("(?m)^\\| `(M(?:in|ax)\\w+)` \\| (\\S+) \\| [^|]*\\d")
	for _, row := range rowPattern.FindAllStringSubmatch(readFile(t, "docs/reference/limits.md"), -1) {
		rows[row[1]] = row[2]
	}
	scope := publicPackages(t, "./physics")[0].Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && regexp.MustCompile(`^M(in|ax)[A-Z]`).MatchString(name) {
			want, _ := constant.Float64Val(c.Val())
			if got, err := strconv.ParseFloat(rows[name], 64); err != nil || got != want {
				t.Errorf("%s is %v, and the page has %q", name, want, rows[name])
			}
			delete(rows, name)
		}
	}
	for name := range rows {
		t.Errorf("the page has %s, which is not a constant", name)
	}
}

func TestThePageOnDeterminismNamesTargetsAndTestsThatExist(t *testing.T) {
	page := readFile(t, "docs/start/determinism.md")
	for _, g := range targets {
		if !regexp.MustCompile(`\| ` + g.name + ` \|.*` + g.emulator).MatchString(page) {
			t.Errorf("the page lacks %s", g.name)
		}
	}
	var tests strings.Builder
	for _, pattern := range []string{
		"cmd/internal/checks/*_test.go", "physics/*_test.go", "physics/internal/*/*_test.go",
		"physics/internal/*/*/*_test.go",
	} {
		files, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, file := range files {
			tests.WriteString(readFile(t, file))
		}
	}
	for _, name := range regexp.MustCompile(`Test[A-Z]\w+`).FindAllString(page, -1) {
		if !strings.Contains(tests.String(), "func "+name+"(") {
			t.Errorf("there is no %s", name)
		}
	}
}

func TestThePageForBox2DUsersGivesNamesThatExist(t *testing.T) {
	api := readFile(t, apiFile)
	names := 0
	// A row has a name of Box2D's in its first cell, and ours in the rest.
	rowPattern := regexp.MustCompile("(?m)^\\| [^|]*`b2[^|]*\\|(.*)")
	for _, row := range rowPattern.FindAllStringSubmatch(readFile(t, "docs/start/box2d.md"), -1) {
		for _, quoted := range regexp.MustCompile("`[^`]*`").FindAllString(row[1], -1) {
			for _, name := range regexp.MustCompile(`\b[A-Z]\w+`).FindAllString(quoted, -1) {
				names++
				if !regexp.MustCompile(`[ .]` + name + `[ (\[]`).MatchString(api) {
					t.Errorf("%s is not in %s", name, apiFile)
				}
			}
		}
	}
	if names == 0 {
		t.Error("no names were found")
	}
}
