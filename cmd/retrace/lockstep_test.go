package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/duel3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/versus"
)

// lockstepOutput is the JSON that programs rely on.
type lockstepOutput struct {
	OK, Dropped                         bool
	Frames, Rollbacks, MaxDepth, Checks int
	Hash                                string
	Spectator, Rejoined                 struct {
		At, StateBytes, LiveAt int
		Hash                   string
	}
	Recordings []string
	Diff       struct {
		Step    int
		Cause   string
		Objects []struct {
			Kind  string
			Index int
		}
	}
}

func lockstepOf(t *testing.T, wantCode int, args ...string) (result lockstepOutput) {
	t.Helper()
	var out, problems bytes.Buffer
	code := execute(append([]string{"lockstep", "-json", "-o", t.TempDir()}, args...), &out, &problems)
	if err := json.Unmarshal(out.Bytes(), &result); err != nil || code != wantCode {
		t.Fatalf("%v exits %d, want %d (%v):\n%s%s", args, code, wantCode, err, &out, &problems)
	}
	return result
}

func TestLockstepEndsWithASpectatorAndAPeerThatRejoinedOnOneHash(t *testing.T) {
	for _, scene := range scenesForTwo() {
		r := lockstepOf(t, 0, "-scene", scene, "-frames", "240", "-spectate", "60", "-rejoin", "30")
		if r.Spectator.Hash != r.Hash || r.Rejoined.Hash != r.Hash || r.Rejoined.StateBytes == 0 || r.Rejoined.LiveAt >= 240 {
			t.Errorf("%s: %+v", scene, r)
		}
	}
}

// plainHash is the hash of the lockstep game played with no session.
func plainHash(t *testing.T, scene *kit.Scene, seed uint64, frames int) string {
	play, err := scene.New(1)
	if err != nil {
		t.Fatal(err)
	}
	defer play.World.Close()
	rules, err := versus.Attach(scene, play.World)
	for frame := 1; frame <= frames && err == nil; frame++ {
		err = rules.Step(&rollback.Frame[kit.Buttons]{Inputs: lockstepInputs(scene, seed, frame)})
	}
	if err != nil {
		t.Fatal(err)
	}
	return hexHash(play.World.Hash())
}

func TestLockstepPassesFiveChecksAndRollsBackAtMostFourFrames(t *testing.T) {
	passesLockstep(t, &duel.Scene, 20)
	passesLockstep(t, &duel3d.Scene, 5)
}

func passesLockstep(t *testing.T, scene *kit.Scene, seeds uint64) {
	t.Helper()
	for seed := range seeds {
		r := lockstepOf(t, exitFine, "-scene", scene.Name, "-seed", fmt.Sprint(seed))
		passed := r.OK && r.Frames == 300 && r.Checks == 5 && r.Hash == plainHash(t, scene, seed, 300)
		rolledBack := r.Rollbacks >= 10 && r.MaxDepth >= 2 && r.MaxDepth <= 4
		if !passed || !rolledBack {
			t.Errorf("%s, seed %d: %+v", scene.Name, seed, r)
		}
	}
}

func TestLockstepNamesThePlantedStepAndObject(t *testing.T) {
	namesPlantedFaults(t, &duel.Scene)
	namesPlantedFaults(t, &duel3d.Scene)
	args := []string{"lockstep", "-scene", "netplay3d", "-fault", "bodies@100", "-o", t.TempDir()}
	expect(t, exitFailed, args, "step 100", "SetVelocity(body ", "scenes/fault/nudges3d.go:")
}

func namesPlantedFaults(t *testing.T, scene *kit.Scene) {
	t.Helper()
	objects := map[string]string{
		"world": "world", "bodies": "body", "joints": "joint", "particles": "particle",
		"volumes": "volume", "game": "game", "input": "body", "vehicles": "vehicle",
	}
	for _, kind := range fault.KindsOf(scene) {
		object, inScene := objects[kind]
		if !inScene {
			continue // No scene for two has voxels.
		}
		for _, step := range []int{1, 60, 100, 300} {
			r := lockstepOf(t, exitFailed, "-scene", scene.Name, "-fault", fmt.Sprint(kind, "@", step))
			failedAtNextCheck := !r.OK && r.Checks == (step-1)/60 && len(r.Recordings) == 2
			located := r.Diff.Step == step && len(r.Diff.Objects) > 0 && r.Diff.Objects[0].Kind == object
			blamesInputs := r.Diff.Cause == "inputs"
			if !failedAtNextCheck || !located || blamesInputs != (kind == "input") {
				t.Errorf("%s, %s@%d: %+v", scene.Name, kind, step, r)
			}
		}
	}
}

func TestLockstepRefusesWhatItCannotDo(t *testing.T) {
	for want, args := range map[string][]string{
		"past the last frame":          {"-fault", "bodies@301"},
		"those are netplay, netplay3d": {"-scene", "pyramid3d"},
		"has no voxels":                {"-scene", "netplay", "-fault", "voxels@10"},
		"1 or more":                    {"-frames", "0"},
		"is not an address":            {"-listen", "7000"},
		"is the local address":         {"-listen", ":7000", "-peer", ":7000"},
	} {
		var problems bytes.Buffer
		code := execute(append([]string{"lockstep"}, args...), io.Discard, &problems)
		if code != exitUsage || !strings.Contains(problems.String(), want) {
			t.Errorf("%v exits %d with %q, want %q", args, code, &problems, want)
		}
	}
}

// lockstepProcess is one of two processes.
type lockstepProcess struct {
	t        *testing.T
	cmd      *exec.Cmd
	out      bytes.Buffer
	progress *bufio.Scanner
}

func startLockstep(t *testing.T, program []string, args ...string) *lockstepProcess {
	t.Helper()
	command := slices.Concat(program, []string{"lockstep", "-json"}, args)
	p := &lockstepProcess{t: t, cmd: exec.CommandContext(t.Context(), command[0], command[1:]...)}
	p.cmd.Stdout = &p.out
	progress, err := p.cmd.StderrPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p.progress = bufio.NewScanner(progress)
	return p
}

// await returns the next line of progress that holds a text.
func (p *lockstepProcess) await(text string) string {
	p.t.Helper()
	var said []string
	for p.progress.Scan() {
		said = append(said, p.progress.Text())
		if strings.Contains(p.progress.Text(), text) {
			return p.progress.Text()
		}
	}
	p.t.Fatalf("%v did not say %q, but %q", p.cmd.Args, text, said)
	return ""
}

func (p *lockstepProcess) address() string { return strings.Fields(p.await("listening on"))[2] }

func (p *lockstepProcess) finish(wantCode int) (result lockstepOutput) {
	p.t.Helper()
	var said []string
	for p.progress.Scan() {
		said = append(said, p.progress.Text())
	}
	_ = p.cmd.Wait()
	if p.cmd.ProcessState.ExitCode() != wantCode {
		p.t.Fatalf("%v: %v, want %d:\n%s%q", p.cmd.Args, p.cmd.ProcessState, wantCode, &p.out, said)
	}
	if err := json.Unmarshal(p.out.Bytes(), &result); err != nil && wantCode != exitUsage {
		p.t.Fatal(err)
	}
	return result
}

func TestLockstepAsTwoProcesses(t *testing.T) {
	t.Parallel()
	native := buildFor(t, runtime.GOARCH)

	t.Run("amd64 and arm64 agree", func(t *testing.T) {
		t.Parallel()
		emulated := buildFor(t, otherArch())
		host := startLockstep(t, native, "-listen", ":0")
		guest := startLockstep(t, emulated, "-peer", host.address())
		a, b := host.finish(exitFine), guest.finish(exitFine)
		want := plainHash(t, &duel.Scene, 1, 300)
		passed := func(r lockstepOutput) bool { return r.OK && r.Checks == 5 && r.Hash == want }
		if !passed(a) || !passed(b) || a.Rollbacks == 0 || b.Rollbacks != 0 {
			t.Errorf("%+v\n%+v\nwant the hash %s", a, b, want)
		}
	})
	t.Run("one plays on when the other is killed", func(t *testing.T) {
		t.Parallel()
		host := startLockstep(t, native, "-listen", ":0")
		guest := startLockstep(t, native, "-peer", host.address())
		host.await("has joined")
		if err := guest.cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = guest.cmd.Wait() // it was killed
		host.await("silent since frame")
		if r := host.finish(exitFailed); r.OK || !r.Dropped || r.Frames != 300 {
			t.Errorf("%+v", r)
		}
	})
	t.Run("both report a fault in one", func(t *testing.T) {
		t.Parallel()
		folder := t.TempDir()
		host := startLockstep(t, native, "-listen", ":0", "-o", folder, "-fault", "bodies@50")
		guest := startLockstep(t, native, "-peer", host.address(), "-o", folder)
		for _, r := range []lockstepOutput{host.finish(exitFailed), guest.finish(exitFailed)} {
			if r.OK || r.Diff.Step != 50 || len(r.Recordings) != 2 {
				t.Errorf("%+v", r)
			}
		}
	})
	t.Run("another seed is refused", func(t *testing.T) {
		t.Parallel()
		host := startLockstep(t, native, "-listen", ":0")
		guest := startLockstep(t, native, "-peer", host.address(), "-seed", "2")
		for _, p := range []*lockstepProcess{host, guest} {
			p.await("the same -frames and -seed")
			p.finish(exitUsage)
		}
	})
}
