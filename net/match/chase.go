package match

import (
	"math"
	"time"

	"driftless/game"
)

// Chase and lock. Every sdat is a measurement of the host's clock against ours:
// an offset, in frames, to add to our time. Offsets do not depend on where we
// have steered since, so there is no feedback loop to oscillate.

const (
	windowSamples = 180 // three seconds: long enough to remember a stall that comes every two
	recentSamples = 60
	// stepDown is a fall, in frames, so large that the old samples describe another network.
	stepDown = 10
	// settledAfter is how many samples it takes before the clock stops jumping to each new target.
	settledAfter = 30

	fastSlew  = 0.05
	slowSlew  = 0.02 // still faster than two clocks drift apart
	slowBelow = 1    // frames of error
	jumpAbove = 6
	// rewindAbove is how far the clock may have to go back before it does so,
	// rather than standing still until the time has caught up.
	rewindAbove = 30
)

// window remembers how bad a measure has been lately.
type window struct {
	samples []float64
	taken   int
	// worst is the second highest, so that one freak does not count.
	worst float64
}

func (w *window) add(sample float64) {
	if len(w.samples) == windowSamples {
		w.samples = append(w.samples[:0], w.samples[1:]...)
	}
	w.samples = append(w.samples, sample)
	w.taken++
	w.worst = secondHighest(w.samples)
	if old := len(w.samples) - recentSamples; old > 0 {
		if recent := secondHighest(w.samples[old:]); w.worst-recent > stepDown {
			w.samples, w.worst = append(w.samples[:0], w.samples[old:]...), recent
		}
	}
}

func secondHighest(samples []float64) float64 {
	first, second := math.Inf(-1), math.Inf(-1)
	for _, sample := range samples {
		if sample > first {
			first, second = sample, first
		} else if sample > second {
			second = sample
		}
	}
	if len(samples) == 1 {
		return first
	}
	return second
}

// safeSide is the way in which a clock can be wrong without harm.
type safeSide float64

const (
	ahead  safeSide = 1  // a clock for moves, which must not be late
	behind safeSide = -1 // a clock for playing out frames, which must have arrived
)

// frameClock is a position in the match, in frames, that follows a target smoothly.
type frameClock struct {
	position float64
	offset   float64
	at       time.Duration
}

// chase moves the clock to now. It makes for the safe side fast and leaves it
// slowly. Stalls are the ticks that the host's frame has stood still for.
func (c *frameClock) chase(now time.Duration, target float64, side safeSide, stalls game.Frame, settled bool) {
	distance, elapsed := math.Abs(target-c.offset), inFrames(now-c.at)
	step := elapsed * fastSlew
	switch {
	case distance > jumpAbove || !settled && distance > 1:
		step = distance
	case (target-c.offset)*float64(side) < 0 && distance < slowBelow:
		step = elapsed * slowSlew
	}
	if step >= distance {
		c.offset = target
	} else {
		c.offset += math.Copysign(step, target-c.offset)
	}
	c.at = now
	if position := inFrames(now) + c.offset - float64(stalls); position > c.position || c.position-position > rewindAbove {
		c.position = position
	}
}

func (c *frameClock) frame() game.Frame { return game.Frame(math.Floor(c.position)) }

// untilNext is how long it is to the start of the next frame.
func (c *frameClock) untilNext() time.Duration {
	return time.Duration((math.Floor(c.position) + 1 - c.position) * float64(FrameTime))
}
