package app

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/settings"
)

func TestACrashSavesTheHistoryAndSaysWhere(t *testing.T) {
	for name, harm := range map[string]func(*user){
		"a frame": func(u *user) { u.ui.Later(func() { panic("broken") }) },
		"a job":   func(u *user) { u.jobs.start("", func(context.Context) (finish, error) { panic("broken") }) },
	} {
		u := userOf(t, Config{Settings: kept(t)})
		u.press("P")
		err := func() (err error) {
			defer u.Recover(&err)
			harm(u)
			u.idle(1)
			return nil
		}()
		if err == nil {
			t.Fatalf("%s: no error", name)
		}
		where := regexp.MustCompile(`(?s)crashed: broken.*rescue_test.go.*saved in (.*\.rtr)`).FindStringSubmatch(err.Error())
		if where == nil {
			t.Fatalf("%s: %v", name, err)
		}
		next, err := settings.Load(u.Settings.Dir())
		check(t, err)
		if got, _ := u.read(where[1]).HashParts(30); got != u.Session().World().HashParts() || next.Recent[0] != where[1] {
			t.Errorf("%s: the file lacks the last step, or is not among %v", name, next.Recent)
		}
	}
}

func TestQuittingKeepsTheOverlaysAndWhatWasPlayed(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	u.click("Overlays", "Trails", "Labels")
	u.press("Escape", "B", "]")
	var log strings.Builder
	check(t, u.Quit(&log))
	next, err := settings.Load(u.Settings.Dir())
	check(t, err)
	if !next.Shows("trails") || next.Shows("labels") || len(next.Recent) != 1 || !strings.Contains(log.String(), next.Recent[0]) {
		t.Fatalf("the next run has %+v, after %q", next, &log)
	}
	if run := u.read(next.Recent[0]); run.Info().Facts["scene"] != "pyramid" || run.Last() != 38 {
		t.Errorf("it kept %d steps of %v", run.Last(), run.Info().Facts)
	}
}

func TestQuittingKeepsAPlayedRunWhenItsFolderCannotBeMade(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	spare := t.TempDir()
	t.Setenv("TMPDIR", spare)
	t.Setenv("TMP", spare)
	check(t, os.WriteFile(u.rescuer.UnsavedDir(), nil, 0o666))
	u.press("B")
	var log strings.Builder
	check(t, u.Quit(&log))
	if path := u.Settings.Recent[0]; !strings.Contains(log.String(), path) || u.read(path).Last() != 31 {
		t.Errorf("it says %q", &log)
	}
}
