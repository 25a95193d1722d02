package match_test

import (
	"fmt"
	"net/netip"
	"time"

	"driftless/game"
	"driftless/levels"
	"driftless/net/link"
	"driftless/net/match"
	"driftless/net/secure"
	"driftless/net/wire"
)

// A host and a client play three seconds on a made-up clock, with the packets
// handed straight from one to the other. The client has never seen the level.
func Example() {
	level, _ := levels.Builtin("swarm")
	hostAddr := link.Addr{Via: link.UDP, IP: netip.MustParseAddrPort("192.0.2.1:27420")}
	clientAddr := link.Addr{Via: link.UDP, IP: netip.MustParseAddrPort("192.0.2.2:50000")}

	host, _ := match.NewHost(0, match.HostConfig{Key: secure.Key{1}, Level: level})
	client, _ := match.NewClient(0, match.ClientConfig{
		Key:   secure.Key{2},
		Host:  []link.Addr{hostAddr},
		Seats: wire.Seats{{Taken: true, Name: game.NewName("Ada")}},
	})

	var now time.Duration
	for ; now < 3*time.Second; now += time.Millisecond {
		client.Press(now, 0, game.Fire)
		for _, packet := range client.Advance(now) {
			host.Receive(now, link.Packet{Addr: clientAddr, Data: packet.Data})
		}
		for _, packet := range host.Advance(now) {
			client.Receive(now, link.Packet{Addr: hostAddr, Data: packet.Data})
		}
	}

	state, _ := host.State()
	fmt.Println(client.Status(now).Stage, "as", state.Players[0].Name)
	fmt.Println("the host sees her firing:", state.Players[0].Move == game.Fire)
	fmt.Println("hashes agree:", host.Hashes()[120] == client.Hashes()[120])
	// Output:
	// playing as Ada
	// the host sees her firing: true
	// hashes agree: true
}
