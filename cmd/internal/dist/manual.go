package main

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
)

// source is where the files of this release can be read.
const source = "https://github.com/retrace/retrace/blob/v" + physics.Version + "/"

// preface goes above the README, which is written for a checkout. It takes the version and the platform.
const preface = "> This archive holds Retrace %s for %s: the programs `testbed` and `retrace`, and the manual.\n" +
	"> They need no installing. Run `testbed` to open the window, or `retrace help` for the commands.\n" +
	"> They are not signed, so Windows and macOS may warn of them or block them until you allow them.\n" +
	"> The `make` commands below are for a checkout of the source.\n\n"

// link matches the end of a Markdown link or image up to its anchor, if its target is a relative path.
var link = regexp.MustCompile(`\]\(([^):#\s]+)[#)]`)

// addManual adds the README, the pages and their pictures. A link to any other file is sent to the repository.
func (c *contents) addManual(checkout fs.FS, platform string) {
	for _, root := range []string{"README.md", "docs", "screenshots"} {
		c.add(checkout, root, 0o644)
	}
	for i := range c.files {
		page := &c.files[i]
		if path.Ext(page.name) == ".md" {
			c.redirectLinks(page, checkout)
		}
		if page.name == "README.md" {
			page.data = append(fmt.Appendf(nil, preface, physics.Version, platform), page.data...)
		}
	}
}

func (c *contents) redirectLinks(page *file, checkout fs.FS) {
	page.data = []byte(link.ReplaceAllStringFunc(string(page.data), func(match string) string {
		written := link.FindStringSubmatch(match)[1]
		target := path.Join(path.Dir(page.name), written)
		inArchive := slices.ContainsFunc(c.files, func(f file) bool { return f.name == target })
		// What names no file is code that only looks like a link, such as a call of a generic function.
		if _, err := fs.Stat(checkout, target); inArchive || err != nil {
			return match
		}
		return strings.Replace(match, written, source+target, 1)
	}))
}
