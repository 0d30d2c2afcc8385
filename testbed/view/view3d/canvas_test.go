package view3d

import (
	"image"
	"testing"
	"time"

	"github.com/retrace/retrace/render/render3d"
)

func TestASlowMachineGetsDraftsOnlyWhileThePictureMoves(t *testing.T) {
	const frame = time.Second / 60
	var c canvas
	now := contents{camera: render3d.Camera{Distance: 5, View: image.Rect(10, 10, 90, 50)}, scale: 1}
	expect := func(when string, elapsed time.Duration, width int) {
		t.Helper()
		c.fullCost = 0
		c.eighths = max(c.eighths, 1)
		c.noteCost(4 * paintBudget * time.Duration(c.eighths*c.eighths) / (allEighths * allEighths))
		c.update(now, elapsed)
		if img, _ := c.Pixels(); img.Rect.Dx() != width {
			t.Errorf("%s the picture is %d wide, want %d", when, img.Rect.Dx(), width)
		}
	}
	expect("in motion", frame, 40)
	expect("between two steps", 2*frame, 40)
	expect("at rest", restBeforeDetail, 80)
	now.camera.Yaw = 1
	expect("in motion again", frame, 40)
	expect("for an export", 0, 80)
}
