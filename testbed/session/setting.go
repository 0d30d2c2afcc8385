package session

import (
	"slices"

	"github.com/retrace/retrace/physics"
)

// change is a new value for one of the scene's settings.
type change struct {
	setting int
	value   float32
}

// Adjust changes one of the scene's settings. During play that is an input of the next
// step. While paused it is an edit, which the next Advance makes. In the past, both branch.
func (s *Session) Adjust(setting int, value float32) {
	p := &s.input
	p.changes = slices.DeleteFunc(p.changes, func(c change) bool { return c.setting == setting })
	if s.Scene().Settings[setting].Value(s.world(0)) == value {
		return
	}
	p.changes = append(p.changes, change{setting, value})
	if !slices.Contains(s.adjusted, setting) {
		s.adjusted = append(s.adjusted, setting)
	}
}

// Setting returns the value of one of the scene's settings, as the next step will have it.
func (s *Session) Setting(setting int) float32 {
	for _, c := range s.input.changes {
		if c.setting == setting {
			return c.value
		}
	}
	return s.Scene().Settings[setting].Value(s.world(0))
}

// editSettings makes the changes that still wait for a step, at the step that is shown.
func (s *Session) editSettings() {
	changes := s.input.changes
	if len(changes) == 0 || s.Scene() == nil || s.Seeking() {
		return
	}
	s.input.changes = nil
	s.fail(s.applyEdit(func(w physics.AnyWorld) {
		for _, c := range changes {
			s.Scene().Adjust(w, c.setting, c.value)
		}
	}))
}

// Restarted returns a new session on the live scene, which is paused if this one is. The
// settings that the user has changed start with the values that they have now. A world that was
// taken from a recorded run starts from that again.
func (s *Session) Restarted(workers int) (*Session, error) {
	if s.fork != nil {
		return s.forkedAgain()
	}
	play, err := s.Scene().New(workers)
	if err != nil {
		return nil, err
	}
	for _, setting := range s.adjusted {
		play.Scene.Adjust(play.World, setting, s.Setting(setting))
	}
	fresh, err := Record(play, workers)
	if err != nil {
		return nil, err
	}
	fresh.adjusted = s.adjusted
	fresh.paused = s.paused
	return fresh, nil
}
