package server

import (
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"driftless/game"
	"driftless/internal/replay"
	"driftless/net/match"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// saveAWorld stops a server a little way into level b.
func saveAWorld(t *testing.T, dir string) game.State {
	r := newRig(t, dir, tracks(t, "a", "b"))
	r.start(r.rotation.stages[1])
	ann := r.join("Ann")
	ann.move = game.Right
	r.wait(time.Second / 3)
	ann.move = 0
	r.wait(time.Second)
	r.stop()
	return *r.state()
}

func TestTheWorldCarriesOnWithItsPlayersInPlace(t *testing.T) {
	dir := t.TempDir()
	saved := saveAWorld(t, dir)
	r := newRig(t, dir, tracks(t, "a", "b"))
	if r.wait(time.Minute); *r.state() != saved || r.current.name != "b" {
		t.Fatalf("on %s, differing in %q", r.current.name, game.Differences(&saved, r.state(), 5))
	}
	r.join("Ann")
	if r.wait(time.Second); r.state().Players[0].Body != saved.Players[0].Body || r.host.Status(r.clock).Players != 1 {
		t.Errorf("Ann left at %+v and is at %+v", saved.Players[0].Body, r.state().Players[0].Body)
	}
}

func TestWhatTheOperatorChangedWinsOverTheSave(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(*rotation)
		level   string
		resumed bool
	}{
		"the same level asked for": {func(r *rotation) { r.asked = r.stages[1] }, "b", true},
		"another level asked for":  {func(r *rotation) { r.asked = r.stages[0] }, "a", false},
		"other settings":           {func(r *rotation) { r.settings.FriendlyFire = 1 }, "b", false},
		"an edited level":          {func(r *rotation) { r.stages[1].level = track(t, "edited").level }, "b", false},
		"a rotation without it":    {func(r *rotation) { *r = *tracks(t, "c") }, "c", false},
		"a longer rotation":        {func(r *rotation) { *r = *tracks(t, "c", "b", "a") }, "b", true},
		"no rotation":              {func(r *rotation) { r.stages, r.listed = r.stages[:1], nil }, "b", true},
	} {
		dir, levels := t.TempDir(), tracks(t, "a", "b")
		saveAWorld(t, dir)
		c.change(levels)
		if r := newRig(t, dir, levels); r.current.name != c.level || (r.state().Frame > 0) != c.resumed {
			t.Errorf("%s: on %s at frame %d", name, r.current.name, r.state().Frame)
		}
	}
}

func TestADamagedSaveIsSetAsideAndNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "world.json")
	saveAWorld(t, dir)
	good := read(t, path)
	damaged := map[string]string{
		".damaged":   good[:len(good)/2],
		".damaged-2": strings.Replace(good, `"state": "`, `"state": "AAAA`, 1),
		".damaged-3": strings.Replace(good, `"version": 1`, `"version": 2`, 1),
		".damaged-4": "",
	}
	for _, suffix := range []string{".damaged", ".damaged-2", ".damaged-3", ".damaged-4"} {
		write(t, path, damaged[suffix])
		r := newRig(t, dir, tracks(t, "a", "b"))
		if r.stop(); r.state().Frame != 0 || !strings.Contains(r.logged.String(), "set aside") {
			t.Errorf("%s: at frame %d\n%s", suffix, r.state().Frame, &r.logged)
		}
	}
	for suffix, want := range damaged {
		if read(t, path+suffix) != want {
			t.Errorf("%s was not kept as it was", suffix)
		}
	}
}

func TestServersOnOneFolderFindTheirOwnWorldsInAnyOrder(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, t.TempDir(), tracks(t, "a"))
	claim := func(listen string) (*worldFile, *world) {
		f := &worldFile{dir: dir, listen: listen, log: r.log}
		t.Cleanup(f.release)
		return f, f.claim()
	}
	one, _ := claim(":1")
	two, _ := claim(":2")
	for _, f := range []*worldFile{one, two} {
		if err := f.write(r.snapshot()); err != nil {
			t.Fatal(err)
		}
		f.release()
	}
	for _, listen := range []string{":2", ":1"} {
		if _, w := claim(listen); w == nil || w.Listen != listen {
			t.Errorf("the server on %s did not get its world", listen)
		}
	}
}

func TestBansHoldByKeyOrAddressAndOutlastDamage(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, dir, tracks(t, "a"))
	other := &banList{dir: dir, log: r.log}
	if err := other.change(func([]ban) []ban {
		return []ban{{Key: keyOf("Ann").Public()}, {Addresses: netip.MustParsePrefix("192.0.2.3/32")}}
	}); err != nil {
		t.Fatal(err)
	}
	r.bans.refresh()
	write(t, other.path(), "{")
	r.bans.changed = time.Time{}
	r.bans.refresh()

	r = newRig(t, dir, tracks(t, "a"))
	for i, name := range []string{"Ann", "Bob", "Cat"} {
		status := r.join(name).Client().Status(r.clock)
		if banned := i < 2; banned != (status.Stage == match.Closed) || banned && !strings.Contains(status.Err.Error(), "banned") {
			t.Errorf("%s is %v: %v", name, status.Stage, status.Err)
		}
	}
	if read(t, other.path()+".damaged") != "{" {
		t.Error("the damaged file was not kept")
	}
}

func TestFilesOfVersion1StillOpen(t *testing.T) {
	var w world
	if err := readDocument("testdata/v1/world.json", &w); err != nil || w.saved.State.Players[0].Name.String() != "Bob" || len(w.saved.Members) != 1 {
		t.Fatalf("the world has %+v: %v", w.Players, err)
	}
	var bans banFile
	if err := readDocument("testdata/v1/bans.json", &bans); err != nil || bans.Bans[0].Key != keyOf("Eve").Public() || bans.Bans[0].Addresses.String() != "192.0.2.9/32" {
		t.Errorf("the bans are %+v: %v", bans, err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1/records")); err != nil {
		t.Fatal(err)
	}
	a, level := &archive{dir, slog.New(slog.DiscardHandler)}, w.saved.Level.Hash()
	table := a.read(level)
	if len(table.Rows) != 2 || table.Rows[0].Key != keyOf("Bob").Public() || table.Defeats[0].Yours != table.Rows[1].Time {
		t.Fatalf("the table is %+v", table)
	}
	if run, err := replay.Parse(a.ghost(level, table).data); err != nil || run.Runs[0].Time != table.Rows[0].Time {
		t.Errorf("the ghost is %+v: %v", run, err)
	}
}

func FuzzFiles(f *testing.F) {
	tables, _ := filepath.Glob("testdata/v1/records/*/" + tableFile)
	for _, path := range append(tables, "testdata/v1/world.json", "testdata/v1/bans.json") {
		f.Add([]byte(read(f, path)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if w := new(world); parseDocument(data, w) == nil {
			if _, err := match.NewHost(0, match.HostConfig{Resume: w.saved}); err != nil {
				t.Fatalf("an accepted world cannot be resumed: %v", err)
			}
		}
		if table := new(table); parseDocument(data, table) == nil {
			table.enter(record{Time: 50, Crew: 1, Replay: "0123456789abcdef.replay"})
			if err := table.check(); err != nil {
				t.Fatalf("an accepted table was spoilt by a record: %v", err)
			}
		}
		if file := new(banFile); parseDocument(data, file) == nil {
			for _, b := range file.Bans {
				if text := b.String(); text != game.Printable(text) {
					t.Fatalf("the ban %q is not printable", text)
				}
			}
		}
	})
}

// stuckWriter is a terminal that has been paused.
type stuckWriter struct {
	strings.Builder
	resume chan struct{}
}

func (w *stuckWriter) Write(line []byte) (int, error) {
	<-w.resume
	return w.Builder.Write(line)
}

func TestAStuckLogLosesLinesAndSaysSo(t *testing.T) {
	out := &stuckWriter{resume: make(chan struct{})}
	log := newLogWriter(out)
	for range 2 * queuedLogLines {
		log.Write([]byte("line\n"))
	}
	close(out.resume)
	log.close()
	if <-log.done; !strings.Contains(out.String(), "lost=") {
		t.Error("the loss was not reported")
	}
}
