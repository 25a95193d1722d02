package relay

import (
	"time"

	"driftless/net/lan"
	"driftless/net/link"
)

const (
	refreshEvery = 2 * time.Second
	maxListed    = 1024
)

// A Room is one entry in a relay's public list.
type Room struct {
	Code Code
	Info lan.Info
}

// A Directory keeps a live copy of a relay's public list, up to 1,024 rooms of
// it. One goroutine may use it.
type Directory struct {
	inner   link.Link
	clock   link.Clock
	contact contact
	out     outbox

	rooms   []Room // the last whole list
	fetched bool
	partial []Room
	after   Code // where the next page starts
}

// Browse returns a Directory of the Server at any of the given addresses. The
// Directory takes over inner.
func Browse(inner link.Link, clock link.Clock, relay []link.Addr) *Directory {
	return &Directory{inner: inner, clock: clock, contact: newContact(clock(), relay)}
}

// Poll does whatever is due and returns the latest list, in the order of the
// codes. It never blocks; call it every frame. fetched is false until the first
// list is whole.
func (d *Directory) Poll() (rooms []Room, fetched bool, err error) {
	now := d.clock()
	d.inner.Receive(func(p link.Packet) {
		if answer, ok := d.contact.hear(now, p); ok && answer.kind == kindPage {
			d.turnPage(now, answer.body)
		}
	})
	if now >= d.contact.due {
		d.contact.ask(now, &d.out, kindList, appendCode(nil, d.after))
	}
	d.out.flush(d.inner)
	if err := d.contact.err(now); err != nil {
		return nil, false, err
	}
	return d.rooms, d.fetched, nil
}

func (d *Directory) turnPage(now time.Duration, body []byte) {
	p, last, ok := parsePage(body)
	if !ok || p.after != d.after {
		return
	}
	d.partial, d.after = append(d.partial, p.rooms...), last
	d.contact.refusal, d.contact.due = nil, now
	if !p.more || len(d.partial) >= maxListed {
		d.rooms, d.fetched = d.partial[:min(len(d.partial), maxListed)], true
		d.partial, d.after, d.contact.due = nil, "", now+refreshEvery
	}
}

// Close closes the inner link.
func (d *Directory) Close() error { return d.inner.Close() }
