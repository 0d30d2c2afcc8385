package checks

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	markdownLink = regexp.MustCompile(`\]\(([^)#:\s]*)#?([^):\s]*)\)`)
	codeBlock    = regexp.MustCompile("(?ms)^[ \t]*```.*?^[ \t]*```")
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// manualPages returns the pages in the groups of the manual.
func manualPages() []string {
	pages, _ := fs.Glob(os.DirFS("."), "docs/*/*.md") // the pattern is well formed
	return pages
}

// allPages returns the manual's pages and those that lead to them.
func allPages() []string { return append(manualPages(), "README.md", "examples/README.md") }

// proseOf returns a page without its blocks of code.
func proseOf(t *testing.T, page string) string {
	return codeBlock.ReplaceAllString(readFile(t, page), "")
}

// anchorsOf returns the names by which a link can go to a page's headings.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(proseOf(t, page), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	for _, page := range allPages() {
		for _, link := range markdownLink.FindAllStringSubmatch(proseOf(t, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
				t.Errorf("%s links to %s, which has no heading #%s", page, target, anchor)
			}
		}
	}
}

func TestTheReadmeListsEveryPageOfTheManual(t *testing.T) {
	readme, pages := readFile(t, "README.md"), manualPages()
	for _, page := range pages {
		if !strings.Contains(readme, "]("+page+")") {
			t.Errorf("README.md does not list %s", page)
		}
	}
	if len(pages) == 0 {
		t.Error("no pages were found")
	}
}
