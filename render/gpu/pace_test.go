package gpu

import (
	"image"
	"testing"
	"time"
)

func TestOnlyAMachineThatStaysSlowDrawsFewerPixels(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		frames       []time.Duration
		window, want image.Point
		stretch      bool
	}{
		"a 30 Hz display":  {frames: []time.Duration{33 * ms}, window: image.Pt(1280, 720), want: image.Pt(1280, 720)},
		"hitches":          {frames: []time.Duration{200 * ms, 16 * ms}, window: image.Pt(1280, 720), want: image.Pt(1280, 720)},
		"a hidden window":  {frames: []time.Duration{time.Second}, window: image.Pt(1280, 720), want: image.Pt(1280, 720)},
		"slow":             {frames: []time.Duration{60 * ms}, window: image.Pt(1366, 768), want: image.Pt(683, 384)},
		"slow, stretched":  {frames: []time.Duration{60 * ms}, window: image.Pt(1600, 900), want: image.Pt(640, 360), stretch: true},
		"slow, very small": {frames: []time.Duration{60 * ms}, window: image.Pt(320, 180), want: image.Pt(320, 180)},
	} {
		var p pace
		p.layout(test.window, test.stretch)
		for i := range 10 * patience {
			p.record(test.frames[i%len(test.frames)])
		}
		if got := p.layout(test.window, test.stretch); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
		if resized := image.Pt(1920, 1080); p.layout(resized, test.stretch) != resized {
			t.Errorf("%s: a resized window was not given a fresh start", name)
		}
	}
}
