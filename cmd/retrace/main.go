// Command retrace runs and measures the engine without a window.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/retrace/retrace/cmd/internal/bench"
	"github.com/retrace/retrace/cmd/internal/cli"
	"github.com/retrace/retrace/physics"
)

// The exit codes.
const (
	exitFine   = 0
	exitFailed = 1 // a check failed
	exitUsage  = 2 // bad usage, or a file that cannot be used
)

// command is one subcommand. Its setup declares its flags, and returns what to do
// once they are read.
type command struct {
	name, does, example string
	setup               func(*flag.FlagSet) func(console) error
}

var commands = []command{
	{"scenes", "lists the scenes", "retrace scenes -json", setupScenes},
	{"run", "steps a scene on its scripted input, and prints its hash", "retrace run -scene pyramid -steps 300 -png pyramid.png", setupRun},
	{"bench", "times the benchmarks, and checks how they end", "retrace bench -scene tumbler -workers 2", setupBench},
}

// console is where results and progress go.
type console struct {
	out, progress io.Writer
	json          bool
}

func printJSON[T any](c console, result T) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// errStep marks a run that could not be stepped to its end.
var errStep = errors.New("the run failed")

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		usage(stderr)
		return exitUsage
	}
	switch args[0] {
	case "-h", "-help", "--help", "help":
		usage(stdout)
		return exitFine
	case "-version", "--version":
		fmt.Fprintln(stdout, "retrace", physics.Version)
		return exitFine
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
	fmt.Fprint(to, "Usage: retrace COMMAND [flags]\n\n")
	for _, c := range commands {
		fmt.Fprintf(to, "  %-8s%s\n", c.name, c.does)
	}
	fmt.Fprint(to, "\nretrace COMMAND -h gives a command's flags, and retrace -version the version.\n")
}

func (c command) execute(args []string, con console) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&con.json, "json", false, "print the result as JSON")
	do := c.setup(flags)
	extra, err := cli.Parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(con.out, "retrace %s %s.\n\nExample:\n  %s\n\nFlags:\n", c.name, c.does, c.example)
		flags.SetOutput(con.out)
		flags.PrintDefaults()
		return exitFine
	case err != nil:
		err = fmt.Errorf("%w\nRun retrace %s -h for help", err, c.name)
	case len(extra) > 0:
		err = fmt.Errorf("%q is not a flag. For example: %s", extra[0], c.example)
	default:
		err = do(con)
	}
	if err == nil {
		return exitFine
	}
	fmt.Fprintf(con.progress, "retrace %s: %v\n", c.name, err)
	if errors.Is(err, errStep) || errors.Is(err, bench.ErrWrongEnd) {
		return exitFailed
	}
	return exitUsage
}

// countFlag declares a whole number that has a lower bound.
func countFlag(flags *flag.FlagSet, name string, value, least int, usage string) *int {
	flags.Func(name, fmt.Sprintf("%s (default %d)", usage, value), func(text string) (err error) {
		if value, err = strconv.Atoi(text); err != nil || value < least {
			return fmt.Errorf("it takes a whole number, %d or more", least)
		}
		return nil
	})
	return &value
}
