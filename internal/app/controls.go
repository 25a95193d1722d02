package app

import (
	"fmt"

	"driftless/internal/input"
	"driftless/internal/store"
	"driftless/internal/ui"
	"driftless/render"
)

var actionTitles = [input.ActionCount]string{
	input.Left: "Left", input.Right: "Right", input.Up: "Up", input.Down: "Down", input.Jump: "Jump", input.Fire: "Fire",
	input.Rewind: "Rewind (alone)", input.Ready: "Ready (lobby)", input.Emote: "Emote", input.Marker: "Come here",
	input.Chat: "Chat", input.Players: "Scoreboard",
}

// controlsTab rebinds the actions of one layout.
type controlsTab struct {
	place int // which of the action's controls has the focus

	// While waiting is above zero, the next press is bound to this action.
	waiting float64 // seconds; it runs out so that a pad, whose every button can be bound, can cancel
	layout  input.Layout
	action  input.Action
}

func (t *controlsTab) capture(a *app) {
	if t.waiting <= 0 {
		return
	}
	t.waiting -= a.dt.Seconds()
	if control, ok := a.in.Capture(t.layout); ok {
		layout, action, place := t.layout, t.action, t.place
		a.change(func(s *store.Settings) { input.Bind(s, layout, action, place, control) })
		t.waiting, a.Sound = 0, ui.Choose
	} else if a.Back() || a.Take(ui.Menu) || a.In.Clicked {
		t.waiting = 0
	}
	a.Ignore()
}

func (t *controlsTab) drawCapture(a *app) {
	if t.waiting <= 0 {
		return
	}
	thing := "key"
	if t.layout == input.Gamepad {
		thing = "button"
	}
	r := a.dialog(actionTitles[t.action], ui.Accent, 240, 34)
	a.LabelCentre(render.Width/2, r.Y, fmt.Sprintf("Press a %s, or wait to cancel.", thing), ui.Bright)
	a.Meter(ui.Box(r.X+inset, r.Y+20, r.W-2*inset, 6), float32(t.waiting/captureSeconds), render.Ink('e'))
}

const captureSeconds = 5

func (t *controlsTab) rows(f bound, layout input.Layout) {
	a := f.a
	help := "One player may use both keyboards' keys. F2 in a game gives each to a player of their own."
	if layout == input.Gamepad {
		help = "Every gamepad has these buttons. The left stick always moves, and Start always pauses."
	}
	for action := range input.ActionCount {
		row := f.Row(ui.RowHeight)
		f.Explain(help)
		a.Label(row.X+inset, row.TextY(), actionTitles[action], row.Ink())
		if row.Focused {
			t.place = ui.Wrap(t.place+a.Step(ui.Left, ui.Right), input.MaxControls)
		}
		for place := range input.MaxControls {
			cell := ui.Box(row.X+row.W-float32(input.MaxControls-place)*92, row.Y+2, 86, row.H-3)
			if row.Focused && (a.In.Moved || a.In.Pointing()) && a.Over(cell) {
				t.place = place
			}
			label := ""
			if controls := a.in.Bindings[layout][action]; place < len(controls) {
				label = a.in.ControlLabel(layout, controls[place])
			}
			if lit := row.Focused && place == t.place; lit || label != "" {
				a.Key(cell, ui.Fit(label, cell.W-4), lit)
			} else {
				a.Slab(cell, ui.Dark.Alpha(0.6))
			}
		}
		if place := t.place; row.Focused && a.Take(ui.Erase|ui.Delete) {
			a.change(func(s *store.Settings) { input.Unbind(s, layout, action, place) })
		}
		if row.Chosen {
			t.waiting, t.layout, t.action = captureSeconds, layout, action
		}
	}
	f.Space(6)
	if layout == input.Gamepad {
		f.slider("Dead zone", "How far a stick must move to count. Raise it if your player drifts.", store.MinDeadZone, store.MaxDeadZone,
			func(s *store.Settings) *int { return &s.DeadZone })
	}
	if f.Button("Restore the defaults") {
		a.change(func(s *store.Settings) { input.ResetBindings(s, layout) })
	}
	f.Explain("Undoes every change to this device's controls.")
}

// test lights the six buttons as they are held, to try the bindings on the spot.
func (t *controlsTab) test(a *app, area render.Rect, layout input.Layout) {
	held, _ := a.in.Any()
	a.Caption(area.X+4, area.Y+4, "Try it", render.Ink('e'))
	for action, key := range []struct {
		box   render.Rect
		label string
	}{
		input.Left: {ui.Box(6, 62, 22, 22), "←"}, input.Right: {ui.Box(56, 62, 22, 22), "→"},
		input.Up: {ui.Box(31, 37, 22, 22), "↑"}, input.Down: {ui.Box(31, 62, 22, 22), "↓"},
		input.Jump: {ui.Box(104, 62, 58, 22), "Jump"}, input.Fire: {ui.Box(104, 37, 58, 22), "Fire"},
	} {
		key.box.X, key.box.Y = key.box.X+area.X, key.box.Y+area.Y
		a.Key(key.box, key.label, held.Has(input.Action(action)))
	}
	if layout == input.Gamepad {
		a.LabelCentre(area.X+area.W/2, area.Y+112, counted("No gamepad", "gamepad")(a.in.PadCount())+" plugged in", ui.Dim)
	}
}
