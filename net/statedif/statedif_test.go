package statedif

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func roundTrip(t rapid.TB, encoder, decoder *Codec, base, target []byte) []byte {
	t.Helper()
	dif, got := encoder.Encode(nil, base, target), make([]byte, len(target))
	if err := decoder.Decode(got, base, dif); err != nil || !bytes.Equal(got, target) {
		t.Fatalf("a dif of %d bytes did not give back the target: %v", len(dif), err)
	}
	if len(dif) > len(target)+len(target)/4+32 {
		t.Fatalf("the dif has %d bytes for a state of %d", len(dif), len(target))
	}
	return dif
}

// records makes two versions of an array whose fields change in every way that
// a step can say.
func records(seed uint64, count int) (base, target []byte) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		x, kind := random.Uint32(), random.Uint32N(5)
		for _, field := range [][2]uint32{
			{x, x + 7}, {kind, kind*kind*999 + 1}, {x, 42}, {x, 0}, {x, -x}, {9, 9},
			{x, x + (kind+1)*0x10101}, {x, x + random.Uint32()>>random.UintN(32)<<random.UintN(32)},
		} {
			if random.IntN(6) == 0 {
				field[1] = field[0]
			}
			base, target = binary.LittleEndian.AppendUint32(base, field[0]), binary.LittleEndian.AppendUint32(target, field[1])
		}
	}
	return base, target
}

func TestAnyPairSurvivesWhateverTheCodecsDidBefore(t *testing.T) {
	var encoder, decoder Codec
	rapid.Check(t, func(t *rapid.T) {
		base, target := records(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 300).Draw(t, "records"))
		start := rapid.IntRange(0, min(3, len(base))).Draw(t, "misalignment")
		dif := roundTrip(t, &encoder, &decoder, base[start:], target[start:])
		if !bytes.Equal(dif, new(Codec).Encode(nil, base[start:], target[start:])) {
			t.Fatal("a used Codec and a new one disagree")
		}
	})
}

func TestExtremeStatesSurvive(t *testing.T) {
	var c Codec
	for _, size := range []int{0, 1, 3, 4, 5, 255, 256, 257, 4001, 300_002} {
		zeros, ones, noise, ends := make([]byte, size), bytes.Repeat([]byte{0xff}, size), make([]byte, size), make([]byte, size)
		rand.NewChaCha8([32]byte{}).Read(noise)
		if size > 0 {
			ends[0], ends[size-1] = 1, 1
		}
		for _, state := range [][]byte{zeros, ones, noise, ends} {
			roundTrip(t, &c, &c, zeros, state)
			roundTrip(t, &c, &c, state, zeros)
		}
	}
}

func TestEncodeAppendsAndDecodeWorksInPlace(t *testing.T) {
	var c Codec
	base, target := records(1, 50)
	dif, found := bytes.CutPrefix(c.Encode([]byte("header"), base, target), []byte("header"))
	if err := c.Decode(base, base, dif); !found || err != nil || !bytes.Equal(base, target) {
		t.Errorf("header kept: %v; error: %v", found, err)
	}
}

func TestADifOfTheWrongLengthOrForAnotherSizeIsRefused(t *testing.T) {
	var c Codec
	base, target := records(1, 100)
	dif := c.Encode(nil, base, target)
	for size := range dif {
		if err := c.Decode(target, base, dif[:size]); !errors.Is(err, ErrCorrupt) {
			t.Fatalf("cut to %d of %d bytes: %v", size, len(dif), err)
		}
	}
	for name, err := range map[string]error{
		"a byte too long": c.Decode(target, base, append(slices.Clone(dif), 0)),
		"a smaller state": c.Decode(target[:3000], base[:3000], dif),
		"unequal lengths": c.Decode(target[:3000], base, dif),
		"a vast stream":   c.Decode(target, base, append(appendHeader(nil, 1<<30, formRepeated), 0, 0, 0, 0)),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestAWarmCodecEncodesWithoutAllocating(t *testing.T) {
	var c Codec
	base, target := records(1, 100)
	dif := c.Encode(nil, base, target)
	if allocations := testing.AllocsPerRun(20, func() { dif = c.Encode(dif[:0], base, target) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func FuzzDecode(f *testing.F) {
	base, target := records(1, 40)
	good := new(Codec).Encode(nil, base, target)
	f.Add(good, uint16(len(base)))
	f.Add(new(Codec).Encode(nil, base[:61], target[:61]), uint16(61))
	f.Add([]byte{30<<formBits | formRepeated, 0, 0, 0, 0}, uint16(200))
	f.Fuzz(func(t *testing.T, dif []byte, size uint16) {
		var c Codec
		start, got := base[:min(int(size), len(base))], make([]byte, len(base))
		if c.Decode(got[:len(start)], start, dif) == nil {
			roundTrip(t, &c, &c, start, got[:len(start)])
		}
		if held := len(c.steps) + len(c.small) + len(c.noisy); held > 3*len(start)+12 {
			t.Errorf("unpacked %d bytes for a state of %d", held, len(start))
		}
		if err := c.Decode(got, base, good); err != nil || !bytes.Equal(got, target) {
			t.Errorf("the Codec was left broken: %v", err)
		}
	})
}

func FuzzRoundTrip(f *testing.F) {
	base, target := records(1, 10)
	f.Add(base, target)
	f.Fuzz(func(t *testing.T, base, target []byte) {
		size := min(len(base), len(target))
		roundTrip(t, new(Codec), new(Codec), base[:size], target[:size])
	})
}

// Two machines must guess alike, so a change that fails this test needs a new
// protocol version as well as a new sample.
func TestTheSampleDifStillApplies(t *testing.T) {
	dif, err := os.ReadFile("testdata/records.dif")
	if err != nil {
		t.Fatal(err)
	}
	base, target := records(1, 200)
	if err := new(Codec).Decode(base, base, dif); err != nil || !bytes.Equal(base, target) {
		t.Errorf("the format has changed: %v", err)
	}
}
