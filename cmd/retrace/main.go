// Command retrace runs, records and measures the engine, and compares recordings, without a window.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/retrace/retrace/cmd/internal/bench"
	"github.com/retrace/retrace/cmd/internal/cli"
	"github.com/retrace/retrace/physics/vet"
)

// The exit codes.
const (
	exitFine   = 0
	exitFailed = 1 // the runs differ, or a check failed
	exitUsage  = 2 // bad usage, or a file that cannot be used
)

// command is one subcommand. Its setup declares its flags, and returns what to do
// once they are read.
type command struct {
	name          string
	files         string // a placeholder for each file that it takes
	does, example string
	setup         func(*flag.FlagSet) func(console) error
}

// anyPackages stands for the files of a command that takes any number of Go packages in their place.
const anyPackages = "PACKAGES"

var commands = []command{
	{"scenes", "", "lists the scenes", "retrace scenes -json", setupScenes},
	{
		"run", "", "steps a scene on its scripted input, and prints its hash",
		"retrace run -scene pyramid -steps 300 -png pyramid.png", setupRun,
	},
	{
		"record", "", "runs a scene, and writes a recording of it",
		"retrace record -scene pyramid -fault bodies@100 -o b.rtr", setupRecord,
	},
	{"info", "FILE", "says what a recording, tape or snapshot is and holds", "retrace info match.rtr", setupInfo},
	{"verify", "FILE", "replays a file against its stored hashes", "retrace verify match.rtr", setupVerify},
	{"dump", "FILE", "shows the state at a step, or extracts it", "retrace dump match.rtr -step 412 -kind body", setupDump},
	{
		"wrap", "FILE", "keeps a tape or snapshot as a recording, which every later release opens",
		"retrace wrap replay.tape -o replay.rtr", setupWrap,
	},
	{"calls", "FILE", "lists the calls that a game made", "retrace calls match.rtr -from 410 -to 412", setupCalls},
	{"find", "FILE", "lists the steps at which a condition holds", "retrace find match.rtr -when 'body 3 speed > 20'", setupFind},
	{
		"diff", "A B", "finds the step, object and call at which two runs parted",
		"retrace diff a.rtr b.rtr -png parted.png", setupDiff,
	},
	{
		"lockstep", "",
		"plays a peer that guesses and rolls back against one that waits, and compares their hashes",
		"retrace lockstep -fault bodies@100", setupLockstep,
	},
	{"vet", anyPackages, "finds what may give other bits elsewhere, in the source that feeds a world", "retrace vet ./...", setupVet},
	{"bench", "", "times the benchmarks, and checks how they end", "retrace bench -scene tumbler -workers 2", setupBench},
	{"version", "", "prints the version of Retrace", "retrace version", setupVersion},
}

// errFailed marks an error as a failed check, not as bad usage.
var errFailed = errors.New("the run failed")

// errReported is a failed check that the result has already explained.
var errReported = errors.New("see the result")

func main() {
	if isRunByGoVet(os.Args[1:]) {
		unitchecker.Main(vet.Analyzer) // it does not return
	}
	os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs the command line, and returns the exit code.
func execute(args []string, stdout, stderr io.Writer) int {
	out := &checkedWriter{to: stdout}
	code := dispatch(args, out, stderr)
	// A command that has ended with exitUsage has given its reason, which may be this one.
	if out.err != nil && code != exitUsage {
		fmt.Fprintf(stderr, "retrace: the result could not be printed: %v\n", out.err)
		return exitUsage
	}
	return code
}

func dispatch(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		usage(stderr)
		return exitUsage
	}
	if len(args) == 2 && args[0] == "help" {
		args = []string{args[1], "-h"}
	}
	switch args[0] {
	case "-h", "-help", "--help", "help":
		usage(stdout)
		return exitFine
	case "-version", "--version":
		args = append([]string{"version"}, args[1:]...)
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.execute(args[1:], console{out: stdout, progress: stderr})
		}
	}
	fmt.Fprintf(stderr, "retrace: there is no command %q\n\n", args[0])
	usage(stderr)
	return exitUsage
}

func usage(to io.Writer) {
	fmt.Fprint(to, "Usage: retrace COMMAND [files] [flags]\n\n")
	for _, c := range commands {
		fmt.Fprintf(to, "  %-14s%s\n", c.name+" "+c.files, c.does)
	}
	fmt.Fprint(to, "\nretrace COMMAND -h gives a command's flags.\n")
}

func (c command) execute(args []string, con console) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&con.json, "json", false, "print the result as JSON")
	do := c.setup(flags)
	files, err := cli.Parse(flags, args)
	wanted := len(strings.Fields(c.files))
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(con.out, "retrace %s %s.\n\nExample:\n  %s\n\nFlags:\n",
			strings.TrimSpace(c.name+" "+c.files), c.does, c.example)
		flags.SetOutput(con.out)
		flags.PrintDefaults()
		return exitFine
	case err != nil:
		err = fmt.Errorf("%w\nRun retrace %s -h for help", err, c.name)
	case wanted == 0 && len(files) > 0:
		err = fmt.Errorf("%q is not a flag. For example: %s", files[0], c.example)
	case len(files) != wanted && c.files != anyPackages:
		inWords := []string{1: "one file", 2: "two files"}
		err = fmt.Errorf("it takes %s, and got %d. For example: %s", inWords[wanted], len(files), c.example)
	default:
		con.files = files
		err = checkOutputs(flags, files)
		if err == nil {
			err = do(con)
		}
	}
	return c.report(err, con.progress)
}

// report prints the error that a command has ended with, if any, and returns its exit code.
func (c command) report(err error, stderr io.Writer) int {
	if err == nil {
		return exitFine
	}
	if errors.Is(err, errReported) {
		return exitFailed
	}
	fmt.Fprintf(stderr, "retrace %s: %v\n", c.name, err)
	if errors.Is(err, errFailed) || errors.Is(err, bench.ErrWrongEnd) {
		return exitFailed
	}
	return exitUsage
}

// verdict returns the error that a check ends with, once it has tried to print its result.
func verdict(passed bool, printErr error) error {
	if printErr == nil && !passed {
		return errReported
	}
	return printErr
}
