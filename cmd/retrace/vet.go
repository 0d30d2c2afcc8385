package main

import (
	"errors"
	"flag"
	"fmt"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/retrace/retrace/physics/vet"
)

type vetResult struct {
	Packages int             `json:"packages"`
	Findings []findingResult `json:"findings"`
}

type findingResult struct {
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Column  int      `json:"column"`
	Kind    vet.Kind `json:"kind"`
	Problem string   `json:"problem"`
	Remedy  string   `json:"remedy"`
	Entry   string   `json:"entry"`
	Path    []string `json:"path"`
}

func setupVet(flags *flag.FlagSet) func(console) error {
	tags := flags.String("tags", "", "build with these `tags`, with commas between")
	return func(c console) error {
		stop := c.meter("reading the packages").tick()
		r, err := vetPackages(c.files, *tags)
		stop()
		if err != nil {
			return err
		}
		passed := len(r.Findings) == 0
		if c.json {
			return verdict(passed, printJSON(c, r))
		}
		printFindings(c.out, r.Findings)
		return verdict(passed, nil)
	}
}

func vetPackages(patterns []string, tags string) (vetResult, error) {
	loaded, err := loadPackages(patterns, tags)
	if err != nil {
		return vetResult{}, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{vet.Analyzer}, loaded, nil)
	if err != nil {
		return vetResult{}, err
	}
	var findings []vet.Finding
	for _, action := range graph.Roots {
		if action.Err != nil {
			return vetResult{}, fmt.Errorf("%s: %w", action.Package.PkgPath, action.Err)
		}
		findings = append(findings, action.Result.([]vet.Finding)...)
	}
	r := vetResult{Packages: len(loaded), Findings: []findingResult{}}
	for _, f := range vet.Sorted(findings) {
		at := fromHere(f.Position)
		r.Findings = append(r.Findings, findingResult{
			File: at.Filename, Line: at.Line, Column: at.Column,
			Kind: f.Kind, Problem: f.Problem, Remedy: f.Remedy,
			Entry: fromHere(f.Entry).String(), Path: f.Path,
		})
	}
	return r, nil
}

// loadPackages returns the packages that some patterns match, and those of the game's own that they import.
func loadPackages(patterns []string, tags string) ([]*packages.Package, error) {
	config := &packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}
	if tags != "" {
		config.BuildFlags = []string{"-tags=" + tags}
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("%s matches no package", strings.Join(patterns, " "))
	}
	var problems []error
	for p := range packages.Postorder(loaded) {
		for _, problem := range p.Errors {
			problems = append(problems, errors.New(strings.TrimPrefix(problem.Error(), "-: ")))
		}
		isOwn := p.Module != nil && p.Module.Version == ""
		if isOwn && !slices.Contains(loaded, p) {
			loaded = append(loaded, p)
		}
	}
	if len(problems) > 0 {
		const mostShown = 10
		return nil, fmt.Errorf("the packages do not build:\n%w", errors.Join(problems[:min(len(problems), mostShown)]...))
	}
	return loaded, nil
}

// fromHere names a file below the working folder by its path from there.
func fromHere(p token.Position) token.Position {
	here, _ := os.Getwd() // without it, no path is relative
	if relative, err := filepath.Rel(here, p.Filename); err == nil && filepath.IsLocal(relative) {
		p.Filename = relative
	}
	return p
}

func printFindings(out io.Writer, findings []findingResult) {
	for _, f := range findings {
		fmt.Fprintf(out, "%s:%d:%d: %s: %s\n", f.File, f.Line, f.Column, f.Problem, f.Remedy)
		if len(f.Path) > 1 {
			fmt.Fprintf(out, "\treached from %s at %s, through %s\n", f.Path[0], f.Entry, strings.Join(f.Path[1:], ", "))
		}
	}
}

// isRunByGoVet reports whether the arguments are those that "go vet -vettool" gives its tool.
func isRunByGoVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	return args[0] == "-V=full" || args[0] == "-flags" || filepath.Base(args[len(args)-1]) == "vet.cfg"
}
