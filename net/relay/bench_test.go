package relay

import (
	"fmt"
	"testing"
	"time"

	"driftless/net/link"
)

// BenchmarkHundredRoomsOfEight times the relay's part in one frame, in which
// each guest writes to its host and each host to every guest, over loopback.
// The baseline only echoes those packets, so it is the cost of the socket.
func BenchmarkHundredRoomsOfEight(b *testing.B) {
	const rooms, size, packetsPerFrame = 100, 8, 100 * 2 * 7
	for _, name := range []string{"baseline", "relay"} {
		b.Run(name, func(b *testing.B) {
			listen := func() *link.UDPLink {
				l, err := link.ListenUDP("127.0.0.1:0")
				if err != nil {
					b.Fatal(err)
				}
				b.Cleanup(func() { l.Close() })
				return l
			}
			var now, busy time.Duration
			clock, socket, limits := func() time.Duration { return now }, listen(), DefaultLimits()
			limits.RoomsPerAddress, limits.Guesses = rooms, 2*rooms
			server, err := NewServer(socket, clock, limits, nil)
			if err != nil {
				b.Fatal(err)
			}
			step, relay := server.Step, []link.Addr{{Via: link.UDP, IP: socket.LocalAddr()}}

			var members []*Member
			var traffic [][]link.Packet
			data, received := make([]byte, 40), 0
			count := func(link.Packet) { received++ }
			for i := range rooms * size {
				as, packets := Join, []link.Packet{{Addr: HostAddr(), Data: data}}
				if i%size == 0 {
					as, packets = Host, nil
					for id := memberID(2); id <= size; id++ {
						packets = append(packets, link.Packet{Addr: id.addr(), Data: data})
					}
				}
				m := as(listen(), clock, relay, Code(fmt.Sprint(i/size)))
				for !m.Status().InRoom {
					m.Receive(count)
					step()
				}
				members, traffic = append(members, m), append(traffic, packets)
			}
			if name == "baseline" {
				var out outbox
				echo := func(p link.Packet) {
					if _, _, packet, ok := parseData(p.Data); ok {
						out.addData(p.Addr, 1, false, packet)
					}
				}
				step = func() {
					socket.Receive(echo)
					out.flush(socket)
				}
			}

			for b.Loop() {
				now += frame
				for i, m := range members {
					m.Send(traffic[i])
					if i%size == size-1 { // a busy relay finds about a room's worth waiting
						start := time.Now()
						step()
						busy += time.Since(start)
					}
				}
				for _, m := range members {
					m.Receive(count)
				}
			}
			b.ReportMetric(float64(busy)/float64(received), "ns/packet")
			b.ReportMetric(100*float64(busy)/float64(now), "%core")
			b.ReportMetric(100*float64(received)/float64(b.N*packetsPerFrame), "%delivered")
		})
	}
}
