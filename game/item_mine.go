package game

const (
	// MineRadius is how far the blast of a mine reaches.
	MineRadius = 32
	// The click before the blast is too short to run from: a mine is jumped or shot.
	mineFuse   = 6
	mineFrames = 6 * FramesPerSecond
)

func tickMine(w world, t thing) { w.burn(t, MineRadius, mineFrames) }

func tripMine(w world, t thing, by Slot) { w.light(t, by, mineFuse) }

func strikeMine(w world, t thing, by Slot) bool { return w.light(t, by, mineFuse) }
