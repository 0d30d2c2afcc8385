package retrace

import (
	"go/constant"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func readPage(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestThePageOnLimitsGivesEachConstantWithAnEverydayValue(t *testing.T) {
	rows := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(M(?:in|ax)\\w+)` \\| (\\S+) \\| [^|]*\\d").FindAllStringSubmatch(readPage(t, "docs/limits.md"), -1) {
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
	page := readPage(t, "docs/determinism.md")
	for _, g := range targets {
		if !regexp.MustCompile(`\| ` + g.name + ` \|.*` + g.emulator).MatchString(page) {
			t.Errorf("the page lacks %s", g.name)
		}
	}
	var tests strings.Builder
	for _, pattern := range []string{"*_test.go", "physics/*_test.go", "physics/internal/*/*_test.go", "physics/internal/*/*/*_test.go"} {
		files, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, file := range files {
			tests.WriteString(readPage(t, file))
		}
	}
	for _, name := range regexp.MustCompile(`Test[A-Z]\w+`).FindAllString(page, -1) {
		if !strings.Contains(tests.String(), "func "+name+"(") {
			t.Errorf("there is no %s", name)
		}
	}
}
