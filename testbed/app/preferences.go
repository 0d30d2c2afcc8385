package app

import (
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/settings"
)

// preferences changes the settings, saves them at once, and says so if that fails.
type preferences struct {
	*settings.Settings
	toast *panel.Toast
}

func (p *preferences) save() {
	if err := p.Save(); err != nil {
		p.toast.Fail(err)
	}
}

// flip turns one of the settings' switches on or off.
func (p *preferences) flip(setting *bool) {
	*setting = !*setting
	p.save()
}

func (p *preferences) toggleOverlay(name string) {
	p.Toggle(name)
	p.save()
}

func (p *preferences) rememberFile(path string) {
	p.Remember(path)
	p.save()
}
