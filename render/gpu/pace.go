package gpu

import (
	"image"
	"math"
	"time"

	"driftless/render"
)

const (
	// Slower than any display, yet not so slow that the window is merely hidden or being dragged.
	slowFrame, stalledFrame = 36 * time.Millisecond, 500 * time.Millisecond
	// How many more slow frames than quick ones it takes to give up detail.
	patience = 24
)

// pace notices a machine that cannot fill its window in time, such as one with no graphics card.
type pace struct {
	window image.Point
	slow   int
}

func (p *pace) record(frame time.Duration) {
	switch {
	case p.slow == patience || frame > stalledFrame:
	case frame > slowFrame:
		p.slow++
	default:
		p.slow = max(p.slow-1, 0)
	}
}

func (p *pace) layout(window image.Point, stretch bool) image.Point {
	if window != p.window {
		*p = pace{window: window}
	}
	scale := float64(render.Fit(window, stretch).Dx()) / render.Width
	if p.slow < patience || scale <= 1 {
		return window
	}
	shrunk := func(side, least int) int { return max(int(math.Round(float64(side)/scale)), least) }
	return image.Pt(shrunk(window.X, render.Width), shrunk(window.Y, render.Height))
}

// Layout is what a game's Layout should return for a window of the given size
// in device pixels. That is the same size, unless frames have been too slow:
// then, until the window changes, it is one at which each pixel of the art is
// drawn once, which looks the same but moves in coarser steps.
func (r *Renderer) Layout(window image.Point) image.Point { return r.pace.layout(window, r.Stretch) }
