// Package allow limits how often something may happen, on an injected clock.
package allow

import (
	"net/netip"
	"time"

	"driftless/net/link"
)

// Rate allows Burst things at once, and one more each Every.
type Rate struct {
	Burst int
	Every time.Duration
}

// Bucket is what one party has used of a Rate. The zero value has used nothing.
type Bucket struct {
	full time.Duration // when all that was taken will have come back
}

// Has reports whether Take would succeed.
func (b *Bucket) Has(now time.Duration, rate Rate) bool {
	return b.full-now <= time.Duration(rate.Burst-1)*rate.Every
}

// Take uses up one allowance if there is one.
func (b *Bucket) Take(now time.Duration, rate Rate) bool {
	if !b.Has(now, rate) {
		return false
	}
	b.full = max(b.full, now) + rate.Every
	return true
}

// maxSources bounds the memory of a PerSource.
const maxSources = 1024

// PerSource keeps a Bucket for each machine. The zero value is ready.
type PerSource struct {
	buckets map[link.Addr]*Bucket
	// Sources that find the table full share one bucket.
	overflow Bucket
}

// Bucket is the bucket of the machine behind addr.
func (p *PerSource) Bucket(now time.Duration, addr link.Addr) *Bucket {
	source := sourceOf(addr)
	if bucket := p.buckets[source]; bucket != nil {
		return bucket
	}
	if len(p.buckets) >= maxSources {
		for source, bucket := range p.buckets {
			if bucket.full <= now {
				delete(p.buckets, source)
			}
		}
		if len(p.buckets) >= maxSources {
			return &p.overflow
		}
	}
	if p.buckets == nil {
		p.buckets = map[link.Addr]*Bucket{}
	}
	p.buckets[source] = new(Bucket)
	return p.buckets[source]
}

// sourceOf drops what a machine can change at will: its port, its transport and
// the low half of an IPv6 address.
func sourceOf(addr link.Addr) link.Addr {
	ip := addr.IP.Addr()
	if !ip.IsValid() || addr.Via == link.Relay {
		return addr
	}
	if ip.Is6() && !ip.IsLinkLocalUnicast() {
		ip = netip.PrefixFrom(ip, 64).Masked().Addr()
	}
	return link.Addr{IP: netip.AddrPortFrom(ip, 0)}
}
