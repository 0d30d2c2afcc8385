// Package settings is what the testbed remembers between runs, in a JSON file.
//
// Every later release must open this file: a key keeps its name and its meaning,
// and new keys are optional. Keys that a release does not know are written back.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/retrace/retrace/testbed/disk"
)

const (
	version    = 1
	fileName   = "testbed.json"
	mostRecent = 8
)

// Settings is the file's contents.
type Settings struct {
	Version      int      `json:"version"`
	Width        int      `json:"width"` // of the window in points; 0 for the default
	Height       int      `json:"height"`
	Overlays     []string `json:"overlays"`
	Recent       []string `json:"recent"` // absolute paths, newest first
	SideBySide   bool     `json:"sideBySide"`
	InAppBrowser bool     `json:"inAppBrowser"` // even where there is a native dialog

	HideWelcome   bool `json:"hideWelcome"`
	HideRateChart bool `json:"hideRateChart"`
	Dividers

	dir string                     // "" if they are not kept
	all map[string]json.RawMessage // the file's keys, known or not
}

// Dividers is where the user has dragged the edges of the panels. Zero is the usual place.
type Dividers struct {
	SidebarWidth   int     `json:"sidebarWidth"`   // points
	InspectorWidth int     `json:"inspectorWidth"` // points
	PlotHeight     int     `json:"plotHeight"`     // points, of each plot
	SourceHeight   int     `json:"sourceHeight"`   // points
	FieldsShare    float64 `json:"fieldsShare"`    // of the inspector's column; the calls have the rest
}

// Dir returns the user's folder for the settings, or "" if there is none.
func Dir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "retrace")
}

// Defaults returns the settings of a first run, which Save does not keep.
func Defaults() *Settings { return defaults("") }

func defaults(dir string) *Settings {
	return &Settings{Version: version, Overlays: []string{"labels", "drawing"}, Recent: []string{}, dir: dir}
}

// Load reads the settings in a folder, which may be "". It always returns some that
// can be used; the error is for the user to see. A damaged file is renamed.
func Load(dir string) (*Settings, error) {
	s := defaults(dir)
	path := filepath.Join(dir, fileName)
	if dir == "" {
		return s, nil
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err != nil {
		return Defaults(), fmt.Errorf("the settings are not used or kept: %w", err)
	}
	err = errors.Join(json.Unmarshal(data, &s.all), json.Unmarshal(data, s))
	if err == nil {
		s.Version = max(s.Version, version)
		s.Recent = s.Recent[:min(len(s.Recent), mostRecent)]
		return s, nil
	}
	aside := disk.Unused(dir, "testbed-damaged", ".json")
	if err := os.Rename(path, aside); err != nil {
		return Defaults(), fmt.Errorf("the settings are damaged, and are not used or kept: %w", err)
	}
	return defaults(dir), fmt.Errorf("the settings were damaged, so the defaults apply; the old file is now %s", aside)
}

// Dir returns the folder that the settings are kept in, or "".
func (s *Settings) Dir() string { return s.dir }

// Save writes the settings back to their folder, if they have one.
func (s *Settings) Save() error {
	if s.dir == "" {
		return nil
	}
	data, err := json.Marshal(s)
	if err == nil {
		err = json.Unmarshal(data, &s.all)
	}
	if err == nil {
		data, err = json.MarshalIndent(s.all, "", "\t")
	}
	if err == nil {
		err = os.MkdirAll(s.dir, 0o777)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the settings: %w", err)
	}
	return disk.Replace(filepath.Join(s.dir, fileName), disk.Bytes(append(data, '\n')))
}

// Remember puts a file first among the recent ones.
func (s *Settings) Remember(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		s.Forget(whole)
		s.Recent = slices.Insert(s.Recent[:min(len(s.Recent), mostRecent-1)], 0, whole)
	}
}

// Forget takes a file from the recent ones.
func (s *Settings) Forget(path string) {
	s.Recent = slices.DeleteFunc(s.Recent, func(p string) bool { return p == path })
}

// Shows reports whether an overlay is on.
func (s *Settings) Shows(overlay string) bool { return slices.Contains(s.Overlays, overlay) }

// Toggle turns an overlay on or off.
func (s *Settings) Toggle(overlay string) {
	if s.Shows(overlay) {
		s.Overlays = slices.DeleteFunc(s.Overlays, func(name string) bool { return name == overlay })
	} else {
		s.Overlays = append(s.Overlays, overlay)
	}
}
