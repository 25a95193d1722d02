package relay

import "driftless/net/link"

// An outbox gathers packets for one Send, in memory that it reuses.
type outbox struct {
	packets []link.Packet
	data    []byte
}

func (o *outbox) add(to link.Addr, data []byte) {
	o.packets = append(o.packets, link.Packet{Addr: to, Data: data})
}

// addData frames a packet of the game's. If data has to grow, earlier packets
// go on pointing into the old array, which is still good.
func (o *outbox) addData(to link.Addr, id memberID, fromHost bool, packet []byte) {
	start := len(o.data)
	o.data = appendData(o.data, id, fromHost, packet)
	o.add(to, o.data[start:])
}

// flush sends even when it is empty, because a Degraded link moves on then.
func (o *outbox) flush(l link.Link) {
	l.Send(o.packets)
	o.packets, o.data = o.packets[:0], o.data[:0]
}
