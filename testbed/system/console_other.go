//go:build !windows

package system

import "os"

// Console returns where errors go: to the standard error.
func Console() ErrorOutput { return ErrorOutput{stderr: os.Stderr} }
