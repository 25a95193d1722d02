package statedif_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"driftless/game"
	"driftless/levels"
	"driftless/net/statedif"
)

var statesDir = flag.String("states", "", "folder of Purple Martians states, named levelNN-frameNNNN.bin.gz, to measure as well")

type pair struct{ base, target []byte }

// A corpus is pairs of one kind, and the most that their difs may weigh against
// the baseline's.
type corpus struct {
	name  string
	ratio float64
	pairs []pair
}

// swarm plays a minute with players who each change nine buttons a second.
func swarm(t testing.TB, players int) (next, near, far, start corpus) {
	lv, err := levels.Builtin("swarm")
	if err != nil {
		t.Fatal(err)
	}
	name := fmt.Sprintf("swarm-%d/", players)
	next, near = corpus{name: name + "1-frame", ratio: 0.65}, corpus{name: name + "40-frames", ratio: 0.74}
	far, start = corpus{name: name + "120-frames", ratio: 0.74}, corpus{name: name + "level-start", ratio: 0.84}

	state, random := game.Start(lv, game.Settings{}), rand.New(rand.NewPCG(1, 2))
	first, moves := bytes.Clone(state.Bytes()), make([]game.Move, players)
	var base []byte
	var commands []game.Command
	for slot := range game.Slot(players) {
		commands = append(commands, game.Command{Kind: game.CommandJoin, Slot: slot, Name: game.NewName(fmt.Sprint("bot ", slot)), Look: game.Look(slot)})
	}
	for frame := 1; frame <= 3720; frame++ {
		for slot := range moves {
			if random.IntN(60) < 9 {
				moves[slot] ^= 1 << random.IntN(6)
				commands = append(commands, game.Command{Kind: game.CommandMove, Slot: game.Slot(slot), Move: moves[slot]})
			}
		}
		game.Step(state, lv, commands, nil)
		commands = commands[:0]
		if frame%600 == 0 {
			base = bytes.Clone(state.Bytes())
			start.pairs = append(start.pairs, pair{first, base})
		} else if c := map[int]*corpus{1: &next, 40: &near, 120: &far}[frame%600]; c != nil && base != nil {
			c.pairs = append(c.pairs, pair{base, bytes.Clone(state.Bytes())})
		}
	}
	return next, near, far, start
}

func purpleMartians(t testing.TB) []corpus {
	firsts, _ := filepath.Glob(filepath.Join(*statesDir, "level*-frame0001.bin.gz"))
	if len(firsts) == 0 {
		t.Fatalf("no states in %s", *statesDir)
	}
	corpora := []corpus{{name: "martians/1-frame", ratio: 0.65}, {name: "martians/40-frames", ratio: 0.74}, {name: "martians/level-start", ratio: 0.84}}
	for _, first := range firsts {
		at := func(frame int) []byte {
			return gunzip(t, fmt.Sprintf("%s%04d.bin.gz", strings.TrimSuffix(first, "0001.bin.gz"), frame))
		}
		for _, frame := range []int{600, 1200} {
			for i, p := range []pair{{at(frame), at(frame + 1)}, {at(frame), at(frame + 40)}, {at(1), at(frame)}} {
				corpora[i].pairs = append(corpora[i].pairs, p)
			}
		}
	}
	return corpora
}

func gunzip(t testing.TB, path string) []byte {
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	state, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func corpora(t testing.TB) (all []corpus) {
	for _, players := range []int{8, 16} {
		next, near, far, start := swarm(t, players)
		all = append(all, next, near, far, start)
	}
	if *statesDir != "" {
		all = append(all, purpleMartians(t)...)
	}
	return all
}

// baseline is Purple Martians' method: subtract bytes, then zlib at level 7. It
// reuses its memory, as a Codec does.
type baseline struct {
	zlib  *zlib.Writer
	delta []byte
	out   bytes.Buffer
}

func (b *baseline) size(p pair) int {
	if b.zlib == nil {
		b.zlib, _ = zlib.NewWriterLevel(nil, 7)
	}
	b.delta = append(b.delta[:0], p.target...)
	for i, old := range p.base {
		b.delta[i] -= old
	}
	b.out.Reset()
	b.zlib.Reset(&b.out)
	b.zlib.Write(b.delta)
	b.zlib.Close()
	return b.out.Len()
}

func TestRealStatesSurviveAndBeatTheBaseline(t *testing.T) {
	var codec statedif.Codec
	var other baseline
	for _, c := range corpora(t) {
		ours, theirs := 0, 0
		for _, p := range c.pairs {
			dif, got := codec.Encode(nil, p.base, p.target), make([]byte, len(p.base))
			if err := codec.Decode(got, p.base, dif); err != nil || !bytes.Equal(got, p.target) {
				t.Fatalf("%s did not come back: %v", c.name, err)
			}
			if strings.HasPrefix(c.name, "swarm") && len(dif) > 4000 {
				t.Errorf("%s takes %d bytes, which is more than four pieces", c.name, len(dif))
			}
			ours, theirs = ours+len(dif), theirs+other.size(p)
		}
		if ratio := float64(ours) / float64(theirs); ratio > c.ratio {
			t.Errorf("%s takes %.3f of the baseline's bytes, want at most %.2f", c.name, ratio, c.ratio)
		}
	}
}

// A stopwatch keeps the best time for each pair. A mean or a median would
// flatter the faster method on a busy machine, because it is interrupted less.
type stopwatch map[int]time.Duration

func (s stopwatch) time(pairs []pair, work func(int, pair)) {
	for i, p := range pairs {
		start := time.Now()
		work(i, p)
		if took := time.Since(start); s[i] == 0 || took < s[i] {
			s[i] = took
		}
	}
}

func (s stopwatch) mean() (nanoseconds float64) {
	for _, took := range s {
		nanoseconds += float64(took) / float64(len(s))
	}
	return nanoseconds
}

// BenchmarkDif gives the means for one dif. Add -states DIR for another game's.
func BenchmarkDif(b *testing.B) {
	for _, c := range corpora(b) {
		b.Run(c.name, func(b *testing.B) {
			var codec statedif.Codec
			var other baseline
			var ours, theirs int
			encoding, decoding, theirTime := stopwatch{}, stopwatch{}, stopwatch{}
			difs, state := make([][]byte, len(c.pairs)), make([]byte, len(c.pairs[0].base))
			for b.Loop() {
				theirTime.time(c.pairs, func(_ int, p pair) { theirs += other.size(p) })
				encoding.time(c.pairs, func(i int, p pair) {
					difs[i] = codec.Encode(difs[i][:0], p.base, p.target)
					ours += len(difs[i])
				})
				decoding.time(c.pairs, func(i int, p pair) {
					if err := codec.Decode(state, p.base, difs[i]); err != nil {
						b.Fatal(err)
					}
				})
			}
			count := float64(b.N * len(c.pairs))
			b.ReportMetric(encoding.mean(), "ns/op")
			b.ReportMetric(decoding.mean(), "decode-ns")
			b.ReportMetric(float64(ours)/count, "bytes")
			b.ReportMetric(float64(theirs)/count, "baseline-bytes")
			b.ReportMetric(float64(ours)/float64(theirs), "x-baseline-bytes")
			b.ReportMetric(theirTime.mean()/encoding.mean(), "x-baseline-speed")
		})
	}
}
