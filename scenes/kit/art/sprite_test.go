package art

import (
	"strings"
	"testing"
)

func TestBadArtNamesTheLine(t *testing.T) {
	for _, piece := range []string{"red 1 0 0", "ff0000 1 0", "ff0000 1 0 0 1", "ff00 1 0 0", "ff0000 1 0 0 big"} {
		if _, err := readSprites("ball\n" + piece); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q gives %v", piece, err)
		}
	}
}
