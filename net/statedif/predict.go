package statedif

// A step is one byte: where*sources + how.
//
//	where  0      the gap is the one that came next the last time round
//	       1      there is no gap
//	       2      the gap, in words, is a varint among the small operands
//
//	how    0      add what the peer added
//	       1-15   add a digit to each byte whose bit is set here. The highest
//	              byte's is a small operand and the others' are noisy ones
//	       16     add what the twin added
//	       17     take the peer's new value
//	       18     become zero
//	       19     change sign
//	       20     add a recent difference, whose slot is a noisy operand
//
// A word's peer is the same field of an earlier record. Nobody tells us where
// records begin, but like records have their zeros in like places: the peer is
// the last changed word that began the same pattern of zeros in the base. Where
// the base is blank, it is the change that last followed the same gaps. A
// word's twin is the last one that held the same old value.

import "encoding/binary"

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

const tableBits = 12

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
	expectedGap    uint32 // the one that followed the last word's peer
	lastGaps       uint32 // the latest three, each 11 bits above the next

	byShape, byGaps, byGap, byOld table
	recent                        [256]uint32
}

func (p *predictor) reset() {
	*p = predictor{changes: append(p.changes[:0], change{})}
}

func (p *predictor) peer() *change { return &p.changes[p.peerAt] }
func (p *predictor) twin() *change { return &p.changes[p.twinAt] }

// arrive finds the peer and the twin of the next word to change, which is the
// first of base.
func (p *predictor) arrive(gap uint32, base []byte) {
	index := len(p.changes)
	p.lastGaps = p.lastGaps<<11 ^ (gap+1)*31
	afterGaps, afterGap := p.byGaps.swap(p.lastGaps, index), p.byGap.swap(gap, index)
	switch {
	case gap == p.expectedGap:
		p.peerAt = min(p.peerAt+1, index-1)
	case afterGaps != 0:
		p.peerAt = afterGaps
	default:
		p.peerAt = afterGap
	}
	if shape := shapeOf(base); shape != 0 {
		if alike := p.byShape.swap(shape, index); alike != 0 {
			p.peerAt = alike
		}
	}
	p.twinAt = p.byOld.swap(load(base), index)
}

// shapeOf has a bit for each of the first 24 bytes that is not zero.
func shapeOf(base []byte) uint32 {
	if len(base) < 24 {
		return 0
	}
	shape := nonZeroBytes(binary.LittleEndian.Uint64(base))>>2 |
		nonZeroBytes(binary.LittleEndian.Uint64(base[8:]))>>1 |
		nonZeroBytes(binary.LittleEndian.Uint64(base[16:]))
	return uint32(shape>>36 | shape)
}

func (p *predictor) learn(c change, how source) {
	p.changes = append(p.changes, c)
	if isLong(c.value-c.delta, c.value) {
		p.recent[recentSlot(c.delta)] = c.delta
	}
	if how == twinsDelta {
		p.peerAt = p.twinAt // its record is the better model for the fields to come
	}
	p.expectedGap = p.changes[p.peerAt+1].gap
}

func recentSlot(delta uint32) byte { return byte(hash(delta) >> 24) }

// The functions below work on every byte of a number at once, by keeping each
// byte's top bit out of the arithmetic so that nothing carries into the next.
const (
	tops = 0x80808080
	lows = 0x7f7f7f7f
	ones = 0x01010101
)

// toDigits subtracts byte from byte, so that a change to one field of a word
// leaves the digits of the others at zero. It then folds each difference so that
// 0, -1, 1, -2 become 0, 1, 2, 3, which makes for a shorter Huffman table.
func toDigits(old, value uint32) uint32 {
	d := ((value | tops) - (old & lows)) ^ (^(value ^ old) & tops)
	return (d&lows)<<1 ^ (d>>7&ones)*0xff
}

func fromDigits(old, digits uint32) uint32 {
	d := (digits >> 1 & lows) ^ (digits&ones)*0xff
	return (old&lows + d&lows) ^ ((old ^ d) & tops)
}

// nonZeroBytes sets the top bit of each byte that is not zero, and clears the rest.
func nonZeroBytes(x uint64) uint64 {
	const lows = lows<<32 | lows
	return ((x&lows + lows) | x) &^ lows
}

// isLong reports whether a change would take more than one digit to spell.
func isLong(old, value uint32) bool {
	changed := nonZeroBytes(uint64(old ^ value))
	return changed&(changed-1) != 0
}
