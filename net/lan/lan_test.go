package lan

import (
	"encoding/hex"
	"net/netip"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"driftless/game"
)

var (
	sample = Info{ID: 7, Name: "Attic", Level: "swarm", Mode: game.Versus, Players: 3, Limit: 16, Locked: true, Port: 27420, Protocol: 1}
	asker  = netip.MustParseAddr("192.0.2.1")
)

func stopped() time.Duration { return 0 }

func TestAnAnswerOfVersionOneStillReads(t *testing.T) {
	data, _ := hex.DecodeString("445246542101" + "0102030405060708" + "0000000000000007" + "00000001" + "6b1c" + "01031001" +
		"054174746963" + "05737761726d" + "ffff") // the tail stands for fields to come
	if n, info, ok := parseAnswer(data); !ok || info != sample || n != (nonce{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("read %v %+v %v", n, info, ok)
	}
}

func TestNoAnswerIsLongerThanItsQueryOrUnprintable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		info := sample
		info.Name, info.Level = rapid.StringN(0, 200, -1).Draw(t, "name"), strings.Repeat("é", rapid.IntRange(0, 99).Draw(t, "level"))
		info.Players = rapid.Int().Draw(t, "players")
		answer := newResponder(stopped, info).answer(asker, makeQuery(nonce{}))
		_, got, ok := parseAnswer(answer)
		if !ok || len(answer) > querySize || !strings.HasPrefix(game.Printable(info.Name), got.Name) || len(got.Level) != min(len(info.Level), maxText) {
			t.Fatalf("an answer of %d bytes read as %+v, %v", len(answer), got, ok)
		}
	})
}

func TestOnlyWholeQueriesAreAnswered(t *testing.T) {
	r, query := newResponder(stopped, sample), makeQuery(nonce{})
	padded := append(makeAnswer(nonce{}, sample), query...)
	for _, data := range [][]byte{nil, query[:querySize-1], padded, make([]byte, querySize)} {
		if r.answer(asker, data) != nil {
			t.Errorf("answered %q", data)
		}
	}
}

func TestAnswersAreLimitedBySenderAndInAll(t *testing.T) {
	r, query := newResponder(stopped, sample), makeQuery(nonce{})
	count := func(next func(netip.Addr) netip.Addr) (answers int) {
		for i, from := 0, asker; i < 2000; i, from = i+1, next(from) {
			if r.answer(from, query) != nil {
				answers++
			}
		}
		return answers
	}
	one := count(func(a netip.Addr) netip.Addr { return a })
	if many := count(netip.Addr.Next); one != senderLimit.Burst || one+many != totalLimit.Burst {
		t.Errorf("one sender got %d answers, and a crowd %d more", one, many)
	}
}

func answerTo(query []byte, info Info) []byte {
	return newResponder(stopped, info).answer(asker, query)
}

func TestAHostIsListedOnceWithItsAddressesUntilItFallsSilent(t *testing.T) {
	var s sightings
	answer := answerTo(s.ask(time.Second), sample)
	for i, from := range []string{"fe80::1%eth0", "2001:db8::1", "192.0.2.9", "192.0.2.9"} {
		s.hear(time.Second+time.Duration(i+4)*time.Millisecond, netip.MustParseAddr(from), answer)
	}
	games := s.list(2 * time.Second)
	if len(games) != 1 || games[0].Info != sample || games[0].Ping != 4*time.Millisecond {
		t.Fatalf("listed %+v", games)
	}
	if got := addresses(games[0]); got != "192.0.2.9:27420 [2001:db8::1]:27420 [fe80::1%eth0]:27420" {
		t.Errorf("addresses are %s", got)
	}
	if games := s.list(2*time.Second + forgetAfter); games != nil {
		t.Errorf("still listed: %+v", games)
	}
}

func addresses(g Game) string {
	var list []string
	for _, addr := range g.Addrs {
		list = append(list, addr.String())
	}
	return strings.Join(list, " ")
}

func TestAnswersToNoRecentQueryAreIgnored(t *testing.T) {
	var s sightings
	stale := s.ask(0)
	s.ask(time.Minute)
	s.hear(time.Minute, asker, answerTo(stale, sample))
	if games := s.list(time.Minute); games != nil {
		t.Errorf("listed %+v", games)
	}
}

func TestTheListIsBoundedAndOneMachineCannotFillIt(t *testing.T) {
	var s sightings
	query, info, from := s.ask(0), sample, asker
	for machine := range 20 {
		for range 100 {
			info.ID++
			s.hear(0, from, answerTo(query, info))
		}
		if got, want := len(s.list(0)), min((machine+1)*maxGamesAtAddress, maxGames); got != want {
			t.Fatalf("%d games from %d machines, want %d", got, machine+1, want)
		}
		from = from.Next()
	}
}

func FuzzDatagram(f *testing.F) {
	f.Add(makeQuery(nonce{1}))
	f.Add(makeAnswer(nonce{1}, sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		if answer := answerTo(data, sample); len(answer) > len(data) {
			t.Errorf("%d bytes drew %d", len(data), len(answer))
		}
		if n, info, ok := parseAnswer(data); ok {
			if _, again, _ := parseAnswer(makeAnswer(n, info)); again != info {
				t.Errorf("%+v came back as %+v", info, again)
			}
		}
	})
}
