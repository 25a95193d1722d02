package replay

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"driftless/game"
	"driftless/levels"
)

var update = flag.Bool("update", false, "write the sample of the current rules; never do so for rules that have been released")

func samplePath(rules int) string {
	return filepath.Join("testdata", fmt.Sprintf("rules-%d%s", rules, Extension))
}

func TestTheSampleOfEveryRulesVersionStillPlaysTheSame(t *testing.T) {
	if *update {
		if err := os.WriteFile(samplePath(game.RulesVersion), tour(t), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for rules := 1; rules <= game.RulesVersion; rules++ {
		data, err := os.ReadFile(samplePath(rules))
		if err != nil {
			t.Fatal(err)
		}
		r := mustVerify(t, data)
		p := NewPlayer(r)
		if int(p.After().Rules) != rules || len(r.Runs) < 3 {
			t.Errorf("%s has rules %d and %d runs", samplePath(rules), p.After().Rules, len(r.Runs))
		}
	}
}

func builtin(t testing.TB, name string) *game.Level {
	t.Helper()
	lv, err := levels.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return lv
}

// tour records as many of the rules as it can in a few minutes of play: a crew
// is set down beside every enemy, item and lift of the showcase in turn, and
// then plays a lobby, a mission to its end, and a versus match.
func tour(t *testing.T) []byte {
	out, lv := NewBuffer(), builtin(t, "showcase")
	m := newMatch(&out.Recorder, lv, 6)
	var sights []game.Point
	for _, it := range lv.Items {
		if it.Kind != game.ItemCoin && it.Kind != game.ItemSign && it.Kind != game.ItemExit {
			sights = append(sights, it.At)
		}
	}
	for _, lift := range lv.Lifts {
		sights = append(sights, game.Point{X: lift.Box.X + lift.Box.W/2, Y: lift.Box.Y})
	}
	visit := func(sights []game.Point, frames int) {
		for i := range m.players {
			if p := &m.state.Players[i]; p.InPlay() && p.Carrying == 0 {
				at := sights[i%len(sights)]
				p.Body, p.Stance = game.Body{X: at.X, Y: at.Y}, game.Airborne
			}
		}
		out.Replace(m.state, lv, "moved on")
		m.mash(frames)
	}
	for i, e := range lv.Enemies {
		if !e.Kind.Boss() {
			sights = append(sights, game.Point{X: e.At.X - 2*game.TileSize, Y: e.At.Y})
			continue
		}
		for stage := range game.BossStages {
			boss := &m.state.Enemies[i]
			boss.Health = min(boss.Health, boss.Full*int16(game.BossStages-stage)/game.BossStages)
			visit([]game.Point{{X: e.At.X - 4*game.TileSize, Y: e.At.Y}, {X: e.At.X + 4*game.TileSize, Y: e.At.Y}}, 420)
			visit([]game.Point{{X: e.At.X + 2*game.TileSize, Y: e.At.Y}}, 420)
		}
	}
	for ; len(sights) > 0; sights = sights[min(3, len(sights)):] {
		visit(sights[:min(3, len(sights))], 240)
	}
	m.step(
		game.Command{Kind: game.CommandRecall, Slot: 1}, game.Command{Kind: game.CommandLeave, Slot: 5},
		game.Command{Kind: game.CommandDress, Slot: 2, Name: game.NewName("Zoë"), Look: 9},
		game.Command{Kind: game.CommandSettings, Settings: game.Settings{FriendlyFire: 1}},
		game.Command{Kind: game.CommandReload, Level: lv.Hash()},
	)
	m.mash(120)
	m.change(builtin(t, "lobby"))
	m.step(game.Command{Kind: game.CommandReady})
	m.mash(300)
	m.change(room(t, "Room", true))
	m.finish(t, 0, 10)
	m.mash(150)
	m.level = room(t, "Pit", false)
	m.step(game.Command{Kind: game.CommandLevel, Level: m.level.Hash(), Settings: game.Settings{Mode: game.Versus, Teams: 1, FragLimit: 2, TimeLimit: 8, Rounds: 2}})
	m.mash(2000)
	return mustBytes(t, out)
}

// BenchmarkSeek is the slowest seek in ten minutes of eight players on the
// busiest level, beside playing there with nothing loaded.
func BenchmarkSeek(b *testing.B) {
	out := NewBuffer()
	newMatch(&out.Recorder, builtin(b, "swarm"), 8).mash(10 * 60 * game.FramesPerSecond)
	data := mustBytes(b, out)
	r, err := Parse(data)
	if err != nil {
		b.Fatal(err)
	}
	target := r.Frames/minSpacing*minSpacing - 1
	b.Run("loaded", func(b *testing.B) {
		p := NewPlayer(r)
		p.Load(r.Frames)
		for b.Loop() {
			p.Seek(0)
			p.Seek(target)
		}
		b.ReportMetric(float64(len(data)), "file-bytes")
		b.ReportMetric(float64(len(p.bookmarks)*game.StateSize), "bookmark-bytes")
	})
	b.Run("not loaded", func(b *testing.B) {
		for b.Loop() {
			NewPlayer(r).Seek(target)
		}
	})
}
