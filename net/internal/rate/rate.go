// Package rate limits how often something may happen, on a clock that the
// caller supplies.
package rate

import (
	"net/netip"
	"time"
)

// A Limit allows Burst events at once, and one more after each Every.
type Limit struct {
	Every time.Duration
	Burst int
}

// A Bucket is one user's standing against a Limit. The zero value is full.
type Bucket struct {
	full time.Duration // when what has been spent will have been earned back
}

// Allow spends one event if there is one to spend.
func (b *Bucket) Allow(now time.Duration, limit Limit) bool {
	return b.Spend(now, limit.Every, limit.Every*time.Duration(limit.Burst))
}

// Ready reports whether Allow would, and spends nothing.
func (b Bucket) Ready(now time.Duration, limit Limit) bool { return b.Allow(now, limit) }

// Spend is Allow for events of unequal size: cost is how long this one takes
// to earn, and credit how far ahead of its earnings the user may be.
func (b *Bucket) Spend(now, cost, credit time.Duration) bool {
	full := max(b.full, now) + cost
	if full-now > credit {
		return false
	}
	b.full = full
	return true
}

// maxSenders bounds a Table. While it is full, new senders are refused.
const maxSenders = 16384

// A Table holds a Bucket for each sender that has spent something lately.
type Table struct {
	Limit   Limit
	buckets map[netip.Addr]Bucket
	swept   time.Duration
}

// Sender is who answers for an address. One IPv6 subscriber has a whole /64,
// but on a link-local network everyone shares one.
func Sender(ip netip.Addr) netip.Addr {
	if !ip.Is6() || ip.IsLinkLocalUnicast() {
		return ip
	}
	network, _ := ip.Prefix(64)
	return network.Addr()
}

// Ready reports whether Allow would, and spends nothing.
func (t *Table) Ready(now time.Duration, ip netip.Addr) bool {
	if now-t.swept >= time.Second {
		t.sweep(now)
	}
	bucket, known := t.buckets[Sender(ip)]
	return (known || len(t.buckets) < maxSenders) && bucket.Allow(now, t.Limit)
}

// Allow spends one of the sender's events if it has one to spend.
func (t *Table) Allow(now time.Duration, ip netip.Addr) bool {
	if !t.Ready(now, ip) {
		return false
	}
	if t.buckets == nil {
		t.buckets = make(map[netip.Addr]Bucket)
	}
	bucket := t.buckets[Sender(ip)]
	bucket.Allow(now, t.Limit)
	t.buckets[Sender(ip)] = bucket
	return true
}

func (t *Table) sweep(now time.Duration) {
	t.swept = now
	for sender, bucket := range t.buckets {
		if bucket.full <= now {
			delete(t.buckets, sender)
		}
	}
}
