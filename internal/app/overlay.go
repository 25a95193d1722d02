package app

// drawOverlay draws the sync overlay, if it is switched on, and the link's badge.
func (m *matchStage) drawOverlay(a *app) {}
