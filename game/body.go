package game

import "math/bits"

const (
	// maxSpeed is the most that anything moves in a frame along one axis.
	maxSpeed = 24 * One

	gravity   = One / 2
	fallSpeed = 1365 // 5.3 px a frame
	beltSpeed = One * 5 / 4
)

// footing says what, besides solid things, holds up a falling body.
type footing uint8

const (
	onLedges footing = 1 << iota // one-way tiles and lifts, and the tops of ladders
	onCrates

	onSolids   footing = 0
	onAnything         = onLedges | onCrates
)

// obstacles yields the boxes near b that are not tiles but may stop it, and
// whether each is solid or only holds up what comes from above.
func (w world) obstacles(b Box, on footing) func(yield func(Box, bool) bool) {
	return func(yield func(Box, bool) bool) {
		for near := w.lv.liftsNear(b); near != 0; near &= near - 1 {
			i := bits.TrailingZeros64(near)
			if oneWay := w.lv.Lifts[i].OneWay; (!oneWay || on&onLedges != 0) && !yield(w.LiftBox(w.lv, i), !oneWay) {
				return
			}
		}
		for block := range w.blocks {
			if !yield(block, true) {
				return
			}
		}
		if on&onCrates == 0 {
			return
		}
		for _, i := range w.lv.crates {
			if it := &w.Items[i]; it.Grounded.Set() && !yield(crateSize.at(it.feet()), false) {
				return
			}
		}
	}
}

// reachX is how much of dx a box can move. It looks at all that lies on the
// way, so nothing tunnels, and not at what the box is already in, so nothing
// is trapped.
func (w world) reachX(b Box, dx Pixel) Pixel {
	dx = w.tileReachX(b, dx)
	for o, isSolid := range w.obstacles(b, onSolids) {
		if !isSolid || !b.sharesRows(o) {
			continue
		}
		if gap := o.X - b.right(); gap >= 0 {
			dx = min(dx, gap)
		} else if gap := o.right() - b.X; gap <= 0 {
			dx = max(dx, gap)
		}
	}
	return dx
}

func (w world) tileReachX(b Box, dx Pixel) Pixel {
	top, bottom := int(b.Y>>tileShift), int((b.bottom()-1)>>tileShift)
	if dx > 0 {
		dx = min(dx, max(0, w.lv.width-b.right()))
		for x := (b.right() + TileSize - 1) &^ (TileSize - 1); x < b.right()+dx; x += TileSize {
			if column := int(x >> tileShift); w.traitsOf(column, column, top, bottom)&solid != 0 {
				return x - b.right()
			}
		}
		return dx
	}
	dx = max(dx, min(0, -b.X))
	for x := b.X &^ (TileSize - 1); x > b.X+dx; x -= TileSize {
		if column := int(x>>tileShift) - 1; w.traitsOf(column, column, top, bottom)&solid != 0 {
			return x - b.X
		}
	}
	return dx
}

// reachY is how much of dy a box can move.
func (w world) reachY(b Box, dy Pixel, on footing) Pixel {
	dy = w.tileReachY(b, dy, on)
	for o, isSolid := range w.obstacles(b, on) {
		if !b.sharesColumns(o) {
			continue
		}
		if gap := o.Y - b.bottom(); gap >= 0 {
			dy = min(dy, gap)
		} else if gap := o.bottom() - b.Y; gap <= 0 && isSolid {
			dy = max(dy, gap)
		}
	}
	return dy
}

func (on footing) stoppedBy() traits {
	if on&onLedges != 0 {
		return solid | ledge
	}
	return solid
}

func (w world) tileReachY(b Box, dy Pixel, on footing) Pixel {
	left, right := int(b.X>>tileShift), int((b.right()-1)>>tileShift)
	if dy > 0 {
		dy = min(dy, max(0, w.lv.height+pitDepth-b.bottom()))
		for y := (b.bottom() + TileSize - 1) &^ (TileSize - 1); y < b.bottom()+dy; y += TileSize {
			if row := int(y >> tileShift); w.traitsOf(left, right, row, row)&on.stoppedBy() != 0 {
				return y - b.bottom()
			}
		}
		return dy
	}
	dy = max(dy, min(0, -b.Y))
	for y := b.Y &^ (TileSize - 1); y > b.Y+dy; y -= TileSize {
		if row := int(y>>tileShift) - 1; w.traitsOf(left, right, row, row)&solid != 0 {
			return y - b.Y
		}
	}
	return dy
}

// floor is what a box stands on, or zero if it is in the air.
func (w world) floor(b Box, on footing) traits {
	var under traits
	if b.bottom()&(TileSize-1) == 0 {
		if t := w.traitsIn(Box{b.X, b.bottom(), b.W, 1}); t&on.stoppedBy() != 0 {
			under = t
		}
	}
	for o, isSolid := range w.obstacles(b, on) {
		if b.restsOn(o) {
			if under |= ledge | grippy; isSolid {
				under |= solid
			}
		}
	}
	return under
}

// belt is the speed at which a floor moves what stands on it.
func (t traits) belt() Fixed {
	switch t & (beltLeft | beltRight) {
	case beltLeft:
		return -beltSpeed
	case beltRight:
		return beltSpeed
	}
	return 0
}

// walled is the traits of whatever solid a box overlaps, or zero if it is free.
func (w world) walled(b Box) traits {
	for o, isSolid := range w.obstacles(b, onSolids) {
		if isSolid && b.Overlaps(o) {
			return solid | grippy
		}
	}
	if t := w.traitsIn(b); t&solid != 0 {
		return t
	}
	return 0
}

// owed adds a frame at speed to a remainder and takes out the whole pixels.
func owed(remainder *Fixed, speed Fixed) Pixel {
	total := Pixel(*remainder%One) + Pixel(clamp(speed, -maxSpeed, maxSpeed))
	*remainder = Fixed(total % Pixel(One))
	return total / Pixel(One)
}

// moveX moves a body sideways for a frame and reports whether it was stopped.
func (w world) moveX(b *Body, z size, speed Fixed) (stopped bool) {
	dx := owed(&b.RemX, speed)
	if dx == 0 {
		return false
	}
	reach := w.reachX(z.at(b.feet()), dx)
	if b.X += reach; reach != dx {
		b.RemX = 0
	}
	return reach != dx
}

// moveY moves a body up or down for a frame and reports whether it was stopped.
func (w world) moveY(b *Body, z size, speed Fixed, on footing) (stopped bool) {
	dy := owed(&b.RemY, speed)
	if dy == 0 {
		return false
	}
	reach := w.reachY(z.at(b.feet()), dy, on)
	if b.Y += reach; reach != dy {
		b.RemY = 0
	}
	return reach != dy
}

// put stands a body still at a point.
func (w world) put(b *Body, at Point) {
	at = w.lv.confine(at)
	*b = Body{X: at.X, Y: at.Y}
}

// roomNear is the nearest place to a point where a body is in nothing solid. A
// lift or a gate may be over the place where something is due to appear.
func (w world) roomNear(at Point, z size) Point {
	const stride, furthest = TileSize / 2, 6 * TileSize
	inward := Pixel(facing(w.lv.width/2-at.X, Rightward).way())
	for far := Pixel(0); far <= furthest; far += stride {
		for _, way := range [...]Point{{0, -1}, {inward, 0}, {-inward, 0}, {inward, -1}, {-inward, -1}, {0, 1}} {
			if try := (Point{at.X + way.X*far, at.Y + way.Y*far}); try.Y <= w.lv.height && w.walled(z.at(try)) == 0 {
				return try
			}
		}
	}
	return at
}
