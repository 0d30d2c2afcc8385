// Package system gets the reason for a failure to the user. It says which of the libraries
// that a window needs are missing, and shows an error where there is no console to print it.
package system

import (
	"fmt"
	"slices"
	"strings"
)

// library is something that the window loads as it opens.
type library struct {
	files                []string // any one will do
	debian, fedora, arch string
}

var libraries = []library{
	{[]string{"libX11.so.6"}, "libx11-6", "libX11", "libx11"},
	{[]string{"libGL.so.1"}, "libgl1", "libglvnd-glx", "libglvnd"},
	{[]string{"libGLX_mesa.so.0", "libGLX_nvidia.so.0"}, "libglx-mesa0", "mesa-libGL", "mesa"},
}

// Advice returns lines to add to the error of a window that did not open, or "" if no
// library is missing.
func Advice() string {
	var files, debian, fedora, arch []string
	for _, l := range libraries {
		if !slices.ContainsFunc(l.files, loads) {
			files = append(files, l.files[0])
			debian = append(debian, l.debian)
			fedora = append(fedora, l.fedora)
			arch = append(arch, l.arch)
		}
	}
	if files == nil {
		return ""
	}
	return fmt.Sprintf(`
The window needs %s, which cannot be loaded. To install:
  Debian, Ubuntu:  sudo apt install %s
  Fedora:          sudo dnf install %s
  Arch:            sudo pacman -S %s`,
		strings.Join(files, " and "), strings.Join(debian, " "), strings.Join(fedora, " "), strings.Join(arch, " "))
}
