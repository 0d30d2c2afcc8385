package app

// Welcome shows what Retrace is for above the world, unless the user has closed that before.
func (a *App) Welcome() { a.showWelcome = true }
