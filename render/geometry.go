package render

import "driftless/game"

// The size of the screen that a Canvas describes.
const (
	Width  = 640
	Height = 360
)

// Vec is a place or a distance, in pixels.
type Vec struct{ X, Y float32 }

// Add is v moved by o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub is the way from o to v.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Mul is v made k times as long.
func (v Vec) Mul(k float32) Vec { return Vec{v.X * k, v.Y * k} }

// Rect is an upright area, from its top left corner.
type Rect struct{ X, Y, W, H float32 }

// Contains reports whether p is inside r.
func (r Rect) Contains(p Vec) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Inset is r with each edge moved inward; a negative distance grows it.
func (r Rect) Inset(by float32) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Centre is the middle of r.
func (r Rect) Centre() Vec { return Vec{r.X + r.W/2, r.Y + r.H/2} }

func (r Rect) overlaps(o Rect) bool {
	return r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H
}

func boxRect(b game.Box) Rect { return Rect{float32(b.X), float32(b.Y), float32(b.W), float32(b.H)} }
