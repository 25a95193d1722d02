package scenery

import "image"

const (
	screenWidth, screenHeight = 640, 360
	layerWidth                = 1280
)

// Layer is one plane of the background. It repeats sideways.
type Layer struct {
	Image *image.RGBA
	// Rate is how far it moves for each pixel that the camera does, and Drift how far in a second by itself.
	Rate, Drift float64
	// Slack is how far it can move up or down from the middle before its edge would show.
	Slack int
	// Pieces cover all that is painted, so that clear parts cost nothing to draw.
	Pieces []image.Rectangle
	// Floor is the row from which it is opaque to the bottom, and hides the layers behind.
	Floor int
	// Pulse is a light in it that throbs, if it has a radius.
	Pulse Lamp
}

// paintLayer gives paint a board on which the top of the screen is at row lift, give or take slack.
func paintLayer(width int, rate float64, slack, lift int, paint func(b board)) Layer {
	b := newBoard(width, lift-slack, lift+screenHeight+slack)
	paint(b)
	b.Rect = b.Rect.Add(image.Pt(0, slack-lift))
	l := Layer{Image: b.RGBA, Rate: rate, Slack: slack, Floor: b.Rect.Max.Y}
	for l.Floor > 0 && b.SubImage(image.Rect(0, l.Floor-1, width, l.Floor)).(*image.RGBA).Opaque() {
		l.Floor--
	}
	const side = 32
	for x := 0; x < width; x += side {
		var piece image.Rectangle
		for y := 0; y < b.Rect.Max.Y+side; y += side {
			painted := Painted(b.RGBA, image.Rect(x, y, x+side, y+side))
			if painted.Empty() && !piece.Empty() {
				l.Pieces, piece = append(l.Pieces, piece), image.Rectangle{}
			}
			piece = piece.Union(painted)
		}
	}
	return l
}

// Painted is the smallest rectangle around all that is not clear in an area of img.
func Painted(img *image.RGBA, area image.Rectangle) image.Rectangle {
	var painted image.Rectangle
	area = area.Intersect(img.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := img.Pix[img.PixOffset(area.Min.X, y):][:area.Dx()*4]
		first, last := 0, len(row)
		for first < last && row[first] == 0 {
			first++
		}
		for first < last && row[last-1] == 0 {
			last--
		}
		if first < last {
			painted = painted.Union(image.Rect(area.Min.X+first/4, y, area.Min.X+(last+3)/4, y+1))
		}
	}
	return painted
}

// ridge is a rough line across a layer, from -1 to 1, that joins up at the ends. Its longest bumps are about size wide.
func ridge(x, size, seed int) float64 {
	sum, weight := 0.0, 1.0
	for bumps := layerWidth / size; bumps < layerWidth/3; bumps *= 2 {
		sum += (loopedWave(float64(x*bumps)/layerWidth, bumps, seed+bumps) - 0.5) * weight
		weight /= 2
	}
	return sum
}
