// Package statedif turns two versions of a block of memory into a small dif,
// and the older version and the dif back into the newer.
//
// It knows nothing of what the bytes mean. It does best on what a game's state
// tends to be: arrays of like records, made of small little-endian numbers,
// most of which have not changed and the rest of which have changed alike.
//
// A dif is three streams, each Huffman-coded if that makes it shorter (see
// stream.go). They are kept apart because their bytes follow different odds.
//
//	| steps | operands | more operands |
//
// There is a step for each 32-bit word that changed. It says how to find the
// word and how to work out its new value, most often from an earlier change
// (see predict.go). What cannot be worked out is in the operands, which are
// joined into one run of bytes and read from both ends:
//
//	| gaps and leading digits, which are small -> ... <- the rest, which is noisy |
//
// The encoder cuts that run where the two kinds meet if the second really is
// noise, which would spoil the first's Huffman table, and otherwise leaves it whole.
//
// A dif has no version or checksum, and does not name its base. The message
// that carries it must.
package statedif

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// ErrCorrupt is the cause of Decode's error for bytes that are not a dif of a
// state of that size.
var ErrCorrupt = errors.New("corrupt state dif")

// A Codec holds the working memory for making and applying difs, so that once
// warm it allocates next to nothing. No call depends on an earlier one. The
// zero value is ready, for one goroutine at a time.
type Codec struct {
	predictor           predictor
	packer              packer
	steps, small, noisy []byte
}

const wordSize = 4

// Encode appends to dst the dif from base to target. It panics if their lengths
// differ. The dif is at most 1.25 times as long as target, plus 32 bytes.
func (c *Codec) Encode(dst, base, target []byte) []byte {
	if len(base) != len(target) {
		panic(fmt.Sprintf("statedif: base has %d bytes and target %d", len(base), len(target)))
	}
	c.predictor.reset()
	c.steps, c.small, c.noisy = c.steps[:0], c.small[:0], c.noisy[:0]

	next := 0 // the word after the last one that changed
	for start := 0; start < len(base); start += blockSize {
		end := min(start+blockSize, len(base))
		for changed := changedWords(base[start:end], target[start:end]); changed != 0; changed &= changed - 1 {
			word := start/wordSize + bits.TrailingZeros64(changed)
			c.encodeWord(uint32(word-next), base[word*wordSize:], load(target[word*wordSize:]))
			next = word + 1
		}
	}
	slices.Reverse(c.noisy)
	if !isNoise(c.noisy) {
		c.small, c.noisy = append(c.small, c.noisy...), c.noisy[:0]
	}
	dst = c.packer.pack(c.packer.pack(dst, c.steps), c.small)
	return appendPlain(dst, c.noisy)
}

// isNoise reports whether the lowest eighth of the byte values makes up less
// than a quarter of a stream.
func isNoise(stream []byte) bool {
	low := 0
	for _, b := range stream {
		if b < 32 {
			low++
		}
	}
	return low < len(stream)/4
}

// blockSize is as many words as a uint64 has bits.
const blockSize = 64 * wordSize

// changedWords has a bit for each word of a block that differs. Most blocks are
// equal, and bytes.Equal says so at the speed of memory. In the rest, which
// words differ is unpredictable, so the loop avoids branching on it.
func changedWords(base, target []byte) (changed uint64) {
	if bytes.Equal(base, target) {
		return 0
	}
	if len(base) < blockSize {
		var a, b [blockSize]byte
		copy(a[:], base)
		copy(b[:], target)
		return changedWords(a[:], b[:])
	}
	for i := 0; i < blockSize; i += 32 {
		a, b := (*[32]byte)(base[i:]), (*[32]byte)(target[i:])
		eight := changedPair(a, b, 0) | changedPair(a, b, 8)<<2 | changedPair(a, b, 16)<<4 | changedPair(a, b, 24)<<6
		changed = changed>>8 | eight<<56
	}
	return changed
}

func changedPair(a, b *[32]byte, at int) uint64 {
	x := binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:])
	return nonZero(uint32(x)) | nonZero(uint32(x>>32))<<1
}

func nonZero(x uint32) uint64 { return (uint64(x) + 1<<32 - 1) >> 32 }

// load reads the first word, padding a short one with zeros.
func load(state []byte) uint32 {
	if len(state) >= wordSize {
		return binary.LittleEndian.Uint32(state)
	}
	var padded [wordSize]byte
	copy(padded[:], state)
	return binary.LittleEndian.Uint32(padded[:])
}

func store(state []byte, value uint32) {
	var padded [wordSize]byte
	binary.LittleEndian.PutUint32(padded[:], value)
	copy(state, padded[:])
}

// encodeWord adds the step that turns the first word of base into value.
func (c *Codec) encodeWord(gap uint32, base []byte, value uint32) {
	p, old := &c.predictor, load(base)
	where := gapSpelt
	switch gap {
	case p.expectedGap:
		where = gapExpected
	case 0:
		where = gapNone
	default:
		c.small = binary.AppendUvarint(c.small, uint64(gap))
	}
	p.arrive(gap, base)

	var how source
	switch delta := value - old; {
	case delta == p.peer().delta:
		how = peersDelta
	case delta == p.twin().delta:
		how = twinsDelta
	case value == p.peer().value:
		how = peersValue
	case value == 0:
		how = zero
	case value == -old:
		how = negated
	case isLong(old, value) && p.recent[recentSlot(delta)] == delta:
		how = recentDelta
		c.noisy = append(c.noisy, recentSlot(delta))
	default:
		how = c.spell(toDigits(old, value))
	}
	c.steps = append(c.steps, makeStep(where, how))
	p.learn(change{gap, value - old, value}, how)
}

// spell writes the digits that are not zero, and says which they are.
func (c *Codec) spell(digits uint32) (which source) {
	for place := source(1); digits != 0; place, digits = place<<1, digits>>8 {
		switch {
		case digits <= 0xff:
			c.small, which = append(c.small, byte(digits)), which|place
		case byte(digits) != 0:
			c.noisy, which = append(c.noisy, byte(digits)), which|place
		}
	}
	return which
}
