package app

import (
	"image"

	"rsc.io/qr"

	"driftless/internal/ui"
	"driftless/render"
)

// qrCode draws a URL for a phone's camera. It keeps the last code that it made.
type qrCode struct {
	url    string
	sprite *render.Sprite
}

// qrSide is the most room that a code takes.
const qrSide = 70

// draw puts the code's top left corner at x, y, at the largest whole scale that fits.
func (q *qrCode) draw(a *app, url string, x, y float32) {
	if url != q.url {
		q.url, q.sprite = url, nil
		if code, err := qr.Encode(url, qr.L); err == nil {
			q.sprite = render.NewSprite(qrImage(code))
		}
	}
	if q.sprite == nil {
		return
	}
	size := int(q.sprite.Size().X)
	side := float32(size * max(qrSide/size, 1))
	a.DrawPart(q.sprite, 0, image.Rect(0, 0, size, size), ui.Box(x, y, side, side), render.Style{})
}

func qrImage(code *qr.Code) image.Image {
	const quiet = 3 // the white border that a reader needs
	img := image.NewGray(image.Rect(0, 0, code.Size+2*quiet, code.Size+2*quiet))
	for i := range img.Pix {
		if !code.Black(i%img.Stride-quiet, i/img.Stride-quiet) {
			img.Pix[i] = 255
		}
	}
	return img
}
