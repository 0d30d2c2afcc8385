package scenes

import (
	"strings"
	"testing"
)

func TestFindKnowsEverySceneAndListsThemOnAMiss(t *testing.T) {
	_, miss := Find("pyramids")
	for _, s := range All() {
		if found, err := Find(s.Name); found != s {
			t.Errorf("Find(%q) gives another scene, or %v", s.Name, err)
		}
		if miss == nil || !strings.Contains(miss.Error(), s.Name) {
			t.Errorf("the error %q does not offer %s", miss, s.Name)
		}
	}
}
