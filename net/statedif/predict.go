package statedif

// A step is one byte: where*sources + how.
//
//	where  0      the gap is the one that came next the last time round
//	       1      there is no gap
//	       2      the gap is in its stream
//
//	how    0      add what the peer added
//	       1-15   add a difference whose digits are in their streams; the bits
//	              say which of its four digits are not zero
//	       16     add what the twin added
//	       17     take the peer's new value
//	       18     become zero
//	       19     change sign
//	       20     add a recent difference, whose slot is in the rests
//
// A word's peer is the same field of an earlier record. Nobody tells us where
// records begin, but like records change in like places, so the gaps between
// changes repeat: the peer is the change that last followed the same gaps. Its
// twin is the last word that held the same old value.

type place byte

const (
	gapExpected place = iota
	gapNone
	gapSpelt
)

type source byte

const (
	peersDelta source = 0
	twinsDelta source = 15 + iota
	peersValue
	zero
	negated
	recentDelta
	sources
)

func makeStep(where place, how source) byte { return byte(where)*byte(sources) + byte(how) }
func splitStep(step byte) (place, source)   { return place(step / byte(sources)), source(step) % sources }

// A change is what happened to one word.
type change struct {
	gap   uint32 // unchanged words before it
	delta uint32
	value uint32
}

const tableBits = 10

// A table maps the hash of some context to the last change seen in it. A
// collision, or an index that does not fit, only makes for a worse guess.
type table [1 << tableBits]uint16

func hash(x uint32) uint32 { return x * 0x9e3779b1 }

// swap returns the entry for a context and replaces it.
func (t *table) swap(context uint32, index int) int {
	entry := &t[hash(context)>>(32-tableBits)]
	old := *entry
	*entry = uint16(index)
	return int(old)
}

// A predictor guesses each change from those before it. The encoder and the
// decoder feed theirs the same changes, so they make the same guesses.
type predictor struct {
	changes        []change // the first is blank, and stands for "none"
	peerAt, twinAt int
	lastGaps       uint32 // the latest three, each 11 bits above the next

	byGaps, byGap, byOld table
	recent               [256]uint32
}

func (p *predictor) reset() {
	*p = predictor{changes: append(p.changes[:0], change{})}
}

func (p *predictor) peer() *change { return &p.changes[p.peerAt] }
func (p *predictor) twin() *change { return &p.changes[p.twinAt] }

// expectedGap is the one that followed the last word's peer.
func (p *predictor) expectedGap() uint32 {
	return p.changes[min(p.peerAt+1, len(p.changes)-1)].gap
}

// arrive finds the peer and the twin of the next word to change.
func (p *predictor) arrive(gap, old uint32) {
	index := len(p.changes)
	p.lastGaps = p.lastGaps<<11 ^ (gap+1)*31
	afterGaps, afterGap := p.byGaps.swap(p.lastGaps, index), p.byGap.swap(gap, index)
	switch {
	case gap == p.expectedGap():
		p.peerAt = min(p.peerAt+1, index-1)
	case afterGaps != 0:
		p.peerAt = afterGaps
	default:
		p.peerAt = afterGap
	}
	p.twinAt = p.byOld.swap(old, index)
}

func (p *predictor) learn(c change, how source) {
	p.changes = append(p.changes, c)
	if isLong(c.delta) {
		p.recent[recentSlot(c.delta)] = c.delta
	}
	if how == twinsDelta {
		p.peerAt = p.twinAt // its record is the better model for the fields to come
	}
}

func recentSlot(delta uint32) byte { return byte(hash(delta) >> 24) }

// toDigits writes a number in base 256 with digits from -128 to 127, one to a
// byte. A small change to any one field of the word, be it of 8, 16 or 32 bits
// and up or down, then has a single digit that is not zero.
func toDigits(delta uint32) uint32    { return (delta + 0x80808080) ^ 0x80808080 }
func fromDigits(digits uint32) uint32 { return (digits ^ 0x80808080) - 0x80808080 }

// isLong reports whether a difference has several digits that are not zero.
func isLong(delta uint32) bool {
	digits := toDigits(delta)
	used := (digits&0x7f7f7f7f + 0x7f7f7f7f | digits) & 0x80808080
	return used&(used-1) != 0
}
