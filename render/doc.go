// Package render draws a game.State and never changes one.
//
// A Scene follows a match from frame to frame and describes each picture on a
// Canvas, which is only a list of quads. Package gpu draws that list in a
// window, and Canvas.Rasterize draws the same list into an image with no
// display.
package render
