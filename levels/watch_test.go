package levels

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func quiet(t *testing.T, w *Watcher, polls int) {
	t.Helper()
	for range polls {
		if r, changed := w.Poll(); changed {
			t.Fatalf("reported a save, with %v", r.Problems)
		}
	}
}

// saved expects exactly one report, at the second poll.
func saved(t *testing.T, w *Watcher) Report {
	t.Helper()
	quiet(t, w, 1)
	r, changed := w.Poll()
	if !changed {
		t.Fatal("missed the save")
	}
	quiet(t, w, 3)
	return r
}

func TestASaveIsReportedOnceEvenAtTheSameSize(t *testing.T) {
	path := saving{}.write(t)
	w, first := Watch(path)
	wantFixture(t, first)
	quiet(t, w, 3)
	writeFile(t, path, edited("mines", "dunes"))
	if r := saved(t, w); r.Level.World.String() != "dunes" {
		t.Errorf("the world is %v", r.Level.World)
	}
}

func TestABrokenSaveGivesItsProblemsAndTheNextGivesALevel(t *testing.T) {
	path := saving{}.write(t)
	w, _ := Watch(path)
	writeFile(t, path, fixtureWith(object(20, "wlaker")))
	wantProblem(t, saved(t, w), Error, "wlaker")
	writeFile(t, path, saving{}.tmx())
	wantFixture(t, saved(t, w))
}

func TestASaveInProgressIsPassedOver(t *testing.T) {
	path := saving{}.write(t)
	w, _ := Watch(path)
	text := edited("Café", "Diner")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{"", text[:200], text} {
		quiet(t, w, 1)
		writeFile(t, path, part)
	}
	if r := saved(t, w); r.Level.Title != "Diner & Co" {
		t.Errorf("the title is %q", r.Level.Title)
	}
}

func TestTemplatesAndTilesetsAreWatchedEvenWhileMissing(t *testing.T) {
	path := saving{templates: true}.write(t)
	w, _ := Watch(path)
	guard := filepath.Join(filepath.Dir(path), "parts", "guard.tx")
	if err := os.Remove(guard); err != nil {
		t.Fatal(err)
	}
	wantProblem(t, saved(t, w), Error, "guard.tx")
	writeFile(t, guard, strings.Replace(fixtureTemplates["parts/guard.tx"], "left", "right", 1))
	if r := saved(t, w); r.Level.Enemies[0].Facing.String() != "right" {
		t.Errorf("got %+v", r.Level.Enemies[0])
	}
	writeFile(t, filepath.Join(filepath.Dir(path), tilesetFile), `<tileset name="forest"/>`)
	wantProblem(t, saved(t, w), Error, "forest")
}
