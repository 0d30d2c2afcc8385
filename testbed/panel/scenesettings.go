package panel

import (
	"image"
	"math"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// SceneSettings is the controls for the settings of a live scene. They hold for one frame.
type SceneSettings struct {
	Sliders  []Slider
	Switches []Choice
}

// Slider is a number that the user can set.
type Slider struct {
	Label                 string
	Text                  string // the value as it should read, with its unit
	Value, Min, Max, Step float64
	Set                   func(value float64)
}

// Choice is a switch, or one of several alternatives.
type Choice struct {
	Label string
	On    bool
	Press func()
}

// SettingsOf returns the controls of a session's scene. There are none unless it is live.
func SettingsOf(s *session.Session) (controls SceneSettings) {
	if s.Scene() == nil {
		return controls
	}
	for i, setting := range s.Scene().Settings {
		now := s.Setting(i)
		if setting.Switch() {
			controls.Switches = append(controls.Switches, Choice{Label: setting.Name, On: now != 0, Press: func() { s.Adjust(i, 1-now) }})
			continue
		}
		controls.Sliders = append(controls.Sliders, Slider{
			Label: setting.Name, Text: setting.Format(now),
			Value: float64(now), Min: float64(setting.Min), Max: float64(setting.Max), Step: float64(setting.Step),
			Set: func(value float64) { s.Adjust(i, nearestNotch(setting, value)) },
		})
	}
	return controls
}

// Empty reports whether there are no controls.
func (s SceneSettings) Empty() bool { return len(s.Sliders)+len(s.Switches) == 0 }

// nearestNotch returns the value that a setting takes when it is asked for another.
func nearestNotch(setting kit.Setting, value float64) float32 {
	notch := float32(value)
	if setting.Step > 0 {
		notch = float32(math.Round(value/float64(setting.Step))) * setting.Step
	}
	return min(max(notch, setting.Min), setting.Max)
}

// drawSettings draws the controls at the bottom of an area, and takes their room.
func drawSettings(c *ui.Canvas, area *image.Rectangle, controls SceneSettings) {
	const heading, leftAbove = 24, 44 // points
	if controls.Empty() {
		return
	}
	height := c.Px(heading) + len(controls.Sliders)*c.Px(ui.SliderHeight) + len(controls.Switches)*c.Px(ui.CheckHeight)
	column := ui.CutBottom(area, min(height, area.Dy()-c.Px(leftAbove)))
	column = ui.Inset(column, c.Px(6), 0)
	c.Heading(&column, "Settings")
	for _, s := range controls.Sliders {
		if c.Slider(&column, s.Label, s.Text, &s.Value, s.Min, s.Max) {
			s.Set(s.Value)
		}
	}
	for _, s := range controls.Switches {
		if c.Check(&column, s.Label, s.On) {
			s.Press()
		}
	}
}
