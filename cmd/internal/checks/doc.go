// Package checks holds the tests of the project as a whole: its public API, its docs, the
// direction of its imports, its style, equal bits on every target, its packaging, and the
// files of earlier releases. It has no code but tests, which read the repository and run
// the go command in it.
package checks
