package link

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"
)

type badWire struct {
	now  time.Duration
	near *Degraded
	far  Link
}

func newBadWire(seed uint64, out, in Conditions) *badWire {
	n := NewNetwork()
	w := &badWire{far: n.Attach(memory(2))}
	w.near = Degrade(n.Attach(memory(1)), func() time.Duration { return w.now }, seed)
	w.near.Set(out, in)
	return w
}

type arrival struct {
	number int
	delay  time.Duration
}

// stream sends a numbered packet outward each millisecond.
func (w *badWire) stream(count int) (arrivals []arrival) {
	for i := range count + 1000 {
		w.now = time.Duration(i) * time.Millisecond
		if i < count {
			send(w.near, memory(2), strconv.Itoa(i))
		}
		poll(w.near)
		for _, text := range texts(poll(w.far)) {
			number, _ := strconv.Atoi(text)
			arrivals = append(arrivals, arrival{number, w.now - time.Duration(number)*time.Millisecond})
		}
	}
	return arrivals
}

func TestEachDirectionHasItsOwnDelay(t *testing.T) {
	w := newBadWire(1, Conditions{Delay: 30 * time.Millisecond}, Conditions{Delay: 70 * time.Millisecond})
	send(w.near, memory(2), "out 1", "out 2")
	send(w.far, memory(1), "in")
	at := func(ms time.Duration) (near, far []Packet) {
		w.now = ms * time.Millisecond
		return poll(w.near), poll(w.far)
	}
	for _, ms := range []time.Duration{0, 29} {
		near, far := at(ms)
		wantTexts(t, append(near, far...))
	}
	near, far := at(30)
	wantTexts(t, near)
	wantTexts(t, far, "out 1", "out 2")
	near, _ = at(75)
	wantTexts(t, near, "in")
	if near[0].Age != 5*time.Millisecond {
		t.Errorf("a packet read 5 ms after it fell due has age %v", near[0].Age)
	}
}

func TestLossDuplicatesAndJitterComeAtTheirStatedRates(t *testing.T) {
	const sent = 10_000
	c := Conditions{Delay: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.25, Duplicate: 0.1}
	arrivals := newBadWire(1, c, Conditions{}).stream(sent)
	seen := map[int]bool{}
	least, most := time.Hour, time.Duration(0)
	for _, a := range arrivals {
		seen[a.number] = true
		least, most = min(least, a.delay), max(most, a.delay)
	}
	loss, duplicates := 1-float64(len(seen))/sent, float64(len(arrivals))/float64(len(seen))-1
	if math.Abs(loss-c.Loss) > 0.02 || math.Abs(duplicates-c.Duplicate) > 0.02 {
		t.Errorf("lost %.3f and repeated %.3f under %+v", loss, duplicates, c)
	}
	if least != 71*time.Millisecond || most != 130*time.Millisecond {
		t.Errorf("delays ran from %v to %v", least, most)
	}
}

func TestTheSeedDecidesEveryPacketsFate(t *testing.T) {
	run := func(seed uint64) []arrival {
		return newBadWire(seed, Conditions{Jitter: 50 * time.Millisecond, Loss: 0.2, Duplicate: 0.2}, Conditions{}).stream(200)
	}
	first, again, other := run(1), run(1), run(2)
	if !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Error("runs must match exactly when their seeds do")
	}
}

func TestALongDelayHoldsABoundedNumberOfPackets(t *testing.T) {
	w := newBadWire(1, Conditions{Delay: time.Hour}, Conditions{})
	send(w.near, memory(2), make([]string, 2*maxDelayed)...)
	if got := len(w.near.out.held); got != maxDelayed {
		t.Errorf("holds %d packets, want %d", got, maxDelayed)
	}
}

func TestWaitEndsWhenAHeldPacketFallsDue(t *testing.T) {
	n := NewNetwork()
	far, near := n.Attach(memory(2)), Degrade(n.Attach(memory(1)), SystemClock(), 1)
	near.Set(Conditions{}, Conditions{Delay: 20 * time.Millisecond})
	send(far, memory(1), "late")
	var got []Packet
	for got == nil {
		near.Wait(t.Context())
		got = poll(near)
	}
	wantTexts(t, got, "late")
}
