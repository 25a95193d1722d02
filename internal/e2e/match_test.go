//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"driftless/internal/replay"
	"driftless/internal/testenv"
)

func TestAServerItsPlayersAndASpectatorAgree(t *testing.T) {
	m := here(t)
	server, address := m.serve("swarm", "--players", "2")
	ann, bob := m.join("Ann", address), m.join("Bob", address, "--lag", "100ms", "--jitter", "20ms", "--loss", "5%")
	m.knock("Cat", address).fails(1, "the game is full")
	fan := m.join("Fan", address, "--spectate")
	playOn(ann, bob, fan)
	a, b, f, s := ann.stop(), bob.stop(), fan.stop(), server.stop()
	inStep(t, s, a, b, f)
	if s.PlayersMax != 2 || f.PlayersMax != 2 || f.MovesSent != 0 || a.MovesSent == 0 || b.RoundTripMS < 60 || b.RollbackFramesMax == 0 || a.JoinMS == 0 || a.BytesIn == 0 {
		t.Errorf("server %+v\nAnn %+v\nBob %+v\nFan %+v", s, a, b, f)
	}
	for _, p := range []*process{server, bob} {
		keys := readJSON[map[string]json.RawMessage](t, filepath.Join(p.dir, "stats.json"))
		for key := range strings.FieldsSeq(`frame confirmed_frame players_max hashes join_ms rtt_ms moves_sent moves_late
			rollback_frames_max stalled_frames desyncs desync_frames_max stdf_applied stdf_full stdf_bytes bytes_in bytes_out host_changes`) {
			if keys[key] == nil {
				t.Errorf("the stats of %s lack %s", p.name, key)
			}
		}
		verify := m.start("verify", "replay", "--verify", p.replayPath())
		verify.exits(0)
		verify.await("play as recorded")
	}
}

func TestDamageIsFoundNamedAndRepaired(t *testing.T) {
	m := here(t)
	server, address := m.serve("swarm", "--stdf-every", "100000")
	ann := m.join("Ann", address, "--corrupt-at", "1s")
	ann.await(`Corrected: \S+ host \S+ here`)
	playOn(ann)
	a, s := ann.stop(), server.stop()
	if a.Desyncs != 1 || s.Desyncs != 1 || len(a.DesyncFields) == 0 {
		t.Errorf("Ann %+v\nserver %+v", a, s)
	}
	agree(t, int(a.ConfirmedFrame)-stretch, s, a)
}

func TestTheOtherSyncModesAgree(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"lockstep", "snapshot"} {
		t.Run(mode, func(t *testing.T) {
			m := here(t)
			host, address := m.host("showcase", "--sync", mode)
			ann := m.join("Ann", address, "--lag", "100ms")
			playOn(ann)
			a, h := ann.stop(), host.stop()
			inStep(t, h, a)
			if a.Sync != mode || a.MovesSent == 0 || mode == "lockstep" && (a.RollbackFramesMax > 0 || a.InputDelay < 3) || mode == "snapshot" && a.StdfApplied < 20 {
				t.Errorf("%+v", a)
			}
		})
	}
}

func TestAFairHostDelaysItsOwnMoves(t *testing.T) {
	m := here(t)
	host, address := m.host("showcase", "--mode", "versus", "--fair")
	ann := m.join("Ann", address, "--lag", "200ms")
	playOn(ann)
	playOn(ann)
	h, a := host.stop(), ann.stop()
	if inStep(t, h, a); h.InputDelay < 4 {
		t.Errorf("the host's delay is %d frames", h.InputDelay)
	}
}

func TestCtrlCTellsTheOthers(t *testing.T) {
	m := here(t)
	server, address := m.serve("showcase")
	ann, bob := m.join("Ann", address), m.join("Bob", address)
	bob.stop()
	ann.await(`Bob left\.`)
	server.stop()
	ann.exits(0)
	ann.await("the server is shutting down")
}

func TestTheMatchOutlivesItsHost(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name          string
		kill, relayed bool
	}{{"left", false, false}, {"killed", true, false}, {"left through a relay", false, true}, {"killed through a relay", true, true}} {
		t.Run(c.name, func(t *testing.T) {
			m := here(t)
			var host *process
			way := make([]string, 1)
			if c.relayed {
				relay := m.start("relay", "relay", "--listen", anyPort).await(`address=(\S+)`)
				host, _ = m.host("showcase", "--password", "sesame", "--relay", relay)
				way = []string{"--relay", relay, "--room", host.await(`Room code on the relay: (\S+)\n`)}
			} else {
				host, way[0] = m.host("showcase", "--password", "sesame")
			}
			way = slices.Clip(append(way, "--password", "sesame"))
			ann, bob := m.join("Ann", way...), m.join("Bob", way...)
			playOn(ann, bob)
			if c.kill {
				host.kill()
			} else {
				host.stop()
			}
			ann.await("This machine is now the host")
			bob.await("The match goes on under a new host")
			if !c.relayed {
				way[0] = ann.await(`Friends can join (\S+)\n`)
			}
			m.knock("Eve", way[:len(way)-2]...).fails(1, "needs a password")
			playOn(ann, bob)
			b, a := bob.stop(), ann.stop()
			agree(t, int(b.ConfirmedFrame)-stretch, a, b)
			if a.HostChanges != 1 || b.HostChanges != 1 || a.Epoch != 2 || b.Level != "Showcase" || b.Desyncs > 0 {
				t.Errorf("Ann %+v\nBob %+v", a, b)
			}
			if r, err := replay.Open(bob.replayPath()); err != nil || len(r.Runs) != 1 || r.Verify(t.Context()) != nil {
				t.Errorf("Bob did not see one run through the takeover: %v", err)
			}
		})
	}
}

func TestALevelThatAClientNeverHadIsFetchedAndKeptByHash(t *testing.T) {
	m := here(t)
	level, data := filepath.Join(t.TempDir(), "my cave.tmx"), t.TempDir()
	m.start("new", "new", level).exits(0)
	check := m.start("check", "check", "--json", level)
	hash := check.await(`"hash": ?"(\w+)"`)
	host, address := m.host(level)
	ann := m.join("Ann", address, "--data", data)
	playOn(ann)
	a := ann.stop()
	cached := filepath.Join(data, "downloads", hash+".json")
	first, err := os.Stat(cached)
	if err != nil {
		t.Fatal(err)
	}
	m.join("Ann", address, "--data", data).stop()
	if again, err := os.Stat(cached); err != nil || !os.SameFile(first, again) {
		t.Errorf("the level was fetched again: %v", err)
	}
	inStep(t, host.stop(), a)
}

func TestJoinWithNoAddressFindsTheGameOnTheLAN(t *testing.T) {
	t.Parallel()
	left, right := machine{t, testenv.NewNamespace(t)}, machine{t, testenv.NewNamespace(t)}
	testenv.Cable(left.namespace, "10.9.0.1/24", right.namespace, "10.9.0.2/24")
	right.knock("Ann").fails(1, "no game found on the LAN")
	server := left.takePart("Server", "serve", "showcase")
	server.await(`join="?10\.9\.0\.1\b`)
	ann := right.join("Ann")
	playOn(ann)
	inStep(t, ann.stop(), server.stop())
}
