package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"driftless/game"
	"driftless/internal/replay"
	"driftless/internal/session"
	"driftless/internal/testenv"
)

var shots = flag.String("shots", "", "a `folder` to keep the browser's screenshots in")

// TestThePackages builds this machine's package once, unpacks it elsewhere, and uses it.
func TestThePackages(t *testing.T) {
	if runtime.GOOS != "linux" {
		testenv.Missing(t, "Linux")
	}
	t.Chdir(testenv.ModuleRoot(t))
	out, here := t.TempDir(), target{runtime.GOOS, runtime.GOARCH}
	if err := (&builder{version: "v9.9.9"}).packages(out, []string{here.system + "/" + here.processor}); err != nil {
		t.Fatal(err)
	}
	archive := filepath.Join(out, here.archiveName("v9.9.9"))
	if text, err := exec.Command(testenv.Program(t, "tar"), "-xf", archive, "-C", out).CombinedOutput(); err != nil {
		t.Fatalf("tar: %v\n%s", err, text)
	}
	folder := strings.TrimSuffix(archive, ".tar.gz")
	program := filepath.Join(folder, "driftless")
	t.Chdir(folder)

	t.Run("it has its version, checksum, icon and licences, and plays", func(t *testing.T) {
		packed, _ := os.ReadFile(archive)
		for name, want := range map[string]string{
			"../SHA256SUMS": fmt.Sprintf("%x  %s\n", sha256.Sum256(packed), filepath.Base(archive)), "VERSION": "v9.9.9", "driftless.png": "PNG",
			"LICENSE.txt": "MIT", "THIRD-PARTY-LICENSES.txt": "hajimehoshi/ebiten", "docs/protocol.md": "stdf",
		} {
			if text, err := os.ReadFile(name); !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q (%v)", name, want, err)
			}
		}
		if text, _ := exec.Command(program, "version").Output(); !strings.HasPrefix(string(text), "driftless v9.9.9 ") {
			t.Errorf("its version is %q", text)
		}
		testenv.Eventually(t, "a frame to be played", func() bool {
			play := exec.Command(program, "play", "--headless", "--bot", "random", "--for", "2s", "--data", t.TempDir(), "--stats", "stats.json")
			if text, err := play.CombinedOutput(); err != nil {
				t.Fatalf("play: %v\n%s", err, text)
			}
			return readStats(t, "stats.json").ConfirmedFrame > 0
		})
	})

	t.Run("a browser on another machine joins it", func(t *testing.T) {
		testenv.Program(t, "chromium")
		hostSide, browserSide := testenv.NewNamespace(t), testenv.NewNamespace(t)
		testenv.Cable(hostSide, "10.77.0.1/24", browserSide, "10.77.0.2/24")
		testBrowserJoins(t, program, hostSide.Command, browserSide.Command, "10.77.0.1", false)
	})

	t.Run("a browser on the same machine joins it", func(t *testing.T) {
		testenv.Program(t, "chromium")
		testBrowserJoins(t, program, exec.Command, exec.Command, "127.0.0.1", true)
	})

	t.Run("the page plays alone from a static host", func(t *testing.T) {
		site, err := zip.OpenReader(filepath.Join(out, "driftless-v9.9.9-web.zip"))
		if err != nil {
			t.Fatal(err)
		}
		defer site.Close()
		unpacked := t.TempDir()
		if err := os.CopyFS(unpacked, site); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(http.FileServer(http.Dir(unpacked)))
		defer server.Close()
		b := openTab(t, exec.Command, server.URL+"/driftless-v9.9.9-web/")
		// Play, and then the first level. The key is kept when a match first needs it.
		testenv.Eventually(t, "a match", func() bool {
			b.key("Enter", true)
			time.Sleep(200 * time.Millisecond)
			b.key("Enter", false)
			time.Sleep(200 * time.Millisecond)
			return strings.Contains(b.evaluate("Object.keys(localStorage)"), "driftless/player.key")
		})
		wantPicture(t, b, "static")
	})
}

type commander func(program string, args ...string) *exec.Cmd

func testBrowserJoins(t *testing.T, program string, onHost, onBrowser commander, ip string, secure bool) {
	data := t.TempDir()
	log, _ := os.Create(filepath.Join(data, "log"))
	defer log.Close()
	host := onHost(program, "host", "lobby", "--headless", "--bot", "random", "--listen", ip+":0", "--http", ip+":0",
		"--data", data, "--stats", filepath.Join(data, "stats.json"), "--record", filepath.Join(data, "match.replay"))
	host.Stdout, host.Stderr = log, log
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	defer host.Wait()
	defer host.Process.Kill()
	var url string
	testenv.Eventually(t, "the page's address", func() bool {
		text, _ := os.ReadFile(log.Name())
		_, rest, _ := strings.Cut(string(text), "In a browser: ")
		url, _, _ = strings.Cut(rest, "\n")
		return url != ""
	})

	b := openTab(t, onBrowser, url)
	defer func() {
		if t.Failed() {
			text, _ := os.ReadFile(log.Name())
			t.Logf("the host said:\n%s\nthe page says %q, and %s", text, b.evaluate("cover.innerText"), b.evaluate("driftless.stats()"))
			keep(t, "failure", b.screenshot())
		}
	}()
	var stats session.Stats
	until := func(what string, done func() bool) {
		t.Helper()
		testenv.Eventually(t, what, func() bool {
			time.Sleep(100 * time.Millisecond)
			return json.Unmarshal([]byte(b.evaluate("driftless.stats()")), &stats) == nil && done()
		})
	}
	playOn := func(frames game.Frame) {
		t.Helper()
		from := stats.ConfirmedFrame
		until("more frames", func() bool { return stats.ConfirmedFrame > from+frames })
	}
	until("the join", func() bool { return stats.JoinMS > 0 })
	if got := b.evaluate("isSecureContext"); got != fmt.Sprint(secure) {
		t.Errorf("isSecureContext is %s", got)
	}
	if b.evaluate("heard()") != "false" {
		t.Error("there is sound before the first key")
	}
	until("a press", func() bool { b.key("ArrowRight", true); return stats.MovesSent > 0 })
	playOn(60)
	b.key("ArrowRight", false)
	until("sound", func() bool { return b.evaluate("heard()") == "true" })
	wantPicture(t, b, ip)

	// As in a background tab that the browser has put to sleep.
	asleep := stats.ConfirmedFrame
	b.call("Page.setWebLifecycleState", `{"state":"frozen"}`)
	time.Sleep(3 * time.Second)
	b.call("Page.setWebLifecycleState", `{"state":"active"}`)
	until("catching up", func() bool { return stats.ConfirmedFrame > asleep+3*game.FramesPerSecond })
	playOn(120)

	host.Process.Signal(os.Interrupt)
	host.Wait()
	hashes, common := readStats(t, filepath.Join(data, "stats.json")).Hashes, 0
	for frame, hash := range stats.Hashes {
		if want, ok := hashes[frame]; ok && want != hash {
			t.Errorf("at frame %d the browser has hash %s and the host %s", frame, hash, want)
		} else if ok {
			common++
		}
	}
	if common < 2 || stats.Desyncs != 0 {
		t.Errorf("%d hashes in common, and %d corrections", common, stats.Desyncs)
	}
	if distance := distanceRun(t, filepath.Join(data, "match.replay"), 1); distance < game.TileSize {
		t.Errorf("on the host, the browser's player ran %d px", distance)
	}
}

// distanceRun is how far a player went while holding right.
func distanceRun(t *testing.T, path string, slot game.Slot) (distance game.Pixel) {
	r, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for player := replay.NewPlayer(r); player.Step(); {
		if after := player.After().Players[slot]; after.Move == game.Right {
			distance += after.X - player.Before().Players[slot].X
		}
	}
	return distance
}

// wantPicture waits for the page to show more colours than a blank canvas or its cover.
func wantPicture(t *testing.T, b *tab, name string) {
	t.Helper()
	var shot []byte
	testenv.Eventually(t, "a picture of the game", func() bool {
		shot = b.screenshot()
		picture, err := png.Decode(bytes.NewReader(shot))
		if err != nil {
			t.Fatal(err)
		}
		colours := map[[3]uint32]bool{}
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, picture.Bounds().Dy()*3/5).RGBA()
			colours[[3]uint32{r, g, b}] = true
		}
		return len(colours) > 5 && b.evaluate("cover.hidden") == "true"
	})
	keep(t, name, shot)
}

func keep(t *testing.T, name string, shot []byte) {
	if *shots != "" {
		if err := os.WriteFile(filepath.Join(*shots, name+".png"), shot, 0o644); err != nil {
			t.Error(err)
		}
	}
}

func readStats(t *testing.T, path string) (stats session.Stats) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &stats)
	}
	if err != nil {
		t.Fatal(err)
	}
	return stats
}
