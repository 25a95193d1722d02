package rate

import (
	"net/netip"
	"testing"
	"time"
)

func TestBucketAllowsItsBurstAndThenItsRate(t *testing.T) {
	var bucket Bucket
	allowed := 0
	for now := time.Duration(0); now <= 10*time.Second; now += time.Millisecond {
		if bucket.Allow(now, Limit{Every: 100 * time.Millisecond, Burst: 5}) {
			allowed++
		}
	}
	if allowed != 105 {
		t.Errorf("allowed %d in 10 s, want 5 and 100 more", allowed)
	}
}

func TestOneIPv6NetworkIsOneSender(t *testing.T) {
	for _, c := range []struct {
		first, second string
		shared        bool
	}{
		{"2001:db8::1", "2001:db8::2", true},
		{"2001:db8::1", "2001:db8:0:1::1", false},
		{"fe80::1%a", "fe80::2%a", false},
		{"192.0.2.1", "192.0.2.2", false},
	} {
		table := Table{Limit: Limit{Every: time.Second, Burst: 1}}
		table.Allow(0, netip.MustParseAddr(c.first))
		if table.Allow(0, netip.MustParseAddr(c.second)) == c.shared {
			t.Errorf("%s and %s: want shared = %v", c.first, c.second, c.shared)
		}
	}
}

func TestTableStaysBoundedAndRecoversFromAFlood(t *testing.T) {
	table := Table{Limit: Limit{Every: time.Second, Burst: 1}}
	for i := range 3 * maxSenders {
		table.Allow(0, netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}))
	}
	if len(table.buckets) != maxSenders {
		t.Errorf("holds %d senders, want %d", len(table.buckets), maxSenders)
	}
	if !table.Allow(2*time.Second, netip.MustParseAddr("192.0.2.1")) || len(table.buckets) != 1 {
		t.Errorf("after the flood it still holds %d senders", len(table.buckets))
	}
}
