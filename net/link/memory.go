package link

import (
	"context"
	"sync"
	"time"
)

// A Network joins links in memory. Packets arrive at once and in the order
// they were sent. Its links may be used from different goroutines.
type Network struct {
	mu    sync.Mutex
	links map[Addr]*memoryLink
}

// NewNetwork returns a Network with nothing attached.
func NewNetwork() *Network {
	return &Network{links: make(map[Addr]*memoryLink)}
}

// Attach returns a link that has the given address, which may be of any
// transport. A link that had the address before is cut off.
func (n *Network) Attach(addr Addr) Link {
	l := &memoryLink{network: n, addr: addr, inbox: newInbox(maxInbox)}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.links[addr] = l
	return l
}

type memoryLink struct {
	network *Network
	addr    Addr
	inbox   *inbox
}

func (l *memoryLink) Receive(deliver func(Packet)) { l.inbox.receive(deliver) }
func (l *memoryLink) Wait(ctx context.Context)     { l.inbox.wait(ctx) }

func (l *memoryLink) Send(packets []Packet) {
	n := l.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.links[l.addr] != l {
		return
	}
	for _, p := range packets {
		if to := n.links[p.Addr]; to != nil {
			to.inbox.put(l.addr, p.Data, time.Time{})
		}
	}
}

func (l *memoryLink) Close() error {
	n := l.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.links[l.addr] == l {
		delete(n.links, l.addr)
	}
	l.inbox.close()
	return nil
}
