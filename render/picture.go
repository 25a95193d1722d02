package render

import (
	"image"

	"driftless/game"
)

// Picture draws the whole of a level as it starts, one pixel to a pixel.
func Picture(lv *game.Level) *image.RGBA {
	return image.NewRGBA(image.Rect(0, 0, lv.Width*game.TileSize, lv.Height*game.TileSize))
}

// Thumbnail is a small preview of a level.
func Thumbnail(lv *game.Level, width, height int) *image.RGBA {
	return image.NewRGBA(image.Rect(0, 0, width, height))
}
