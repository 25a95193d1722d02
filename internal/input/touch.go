package input

import "math"

// TouchButton is a round control on the canvas.
type TouchButton struct {
	Point
	Radius float32
	Action Action
}

// The controls that a finger plays with.
var (
	TouchStick   = TouchButton{Point: Point{72, 284}, Radius: 48}
	TouchPause   = TouchButton{Point: Point{446, 20}, Radius: 14}
	TouchButtons = []TouchButton{
		{Point{590, 296}, 32, Jump},
		{Point{516, 316}, 27, Fire},
		{Point{408, 20}, 14, Emote},
		{Point{370, 20}, 14, Rewind},
	}
)

var touchLabels = [ActionCount]string{Left: "←", Right: "→", Up: "↑", Down: "↓", Jump: "Jump", Fire: "Fire"}

// Covers is generous, because a thumb cannot feel the edge of a picture.
func (b TouchButton) Covers(p Point) bool {
	return math.Hypot(float64(p.X-b.X), float64(p.Y-b.Y)) <= float64(b.Radius)*1.3
}

func touchActions(touches []Touch) (set Actions) {
	// A thumb that slides off the stick, or off the canvas, goes on steering.
	const stickRight, stickTop, deadZone = 240, 140, 0.2
	for _, touch := range touches {
		if s := TouchStick; touch.X < stickRight && touch.Y > stickTop {
			set |= directions(float64((touch.X-s.X)/s.Radius), float64((touch.Y-s.Y)/s.Radius), deadZone)
		}
		for _, button := range TouchButtons {
			if button.Covers(touch.Point) {
				set |= 1 << button.Action
			}
		}
	}
	return set
}
