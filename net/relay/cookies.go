package relay

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"time"

	"driftless/net/link"
)

// A cookie is good for one or two of these.
const cookiePeriod = 30 * time.Second

// cookies proves addresses without remembering them. A cookie is a keyed hash
// of the address and the time, so only someone who receives there can have it.
type cookies struct {
	mac     hash.Hash
	scratch []byte
}

func newCookies() cookies {
	return cookies{mac: hmac.New(sha256.New, []byte(rand.Text()))}
}

func (c *cookies) make(now time.Duration, addr link.Addr) cookie {
	b := binary.BigEndian.AppendUint64(c.scratch[:0], uint64(now/cookiePeriod))
	b = addr.IP.AppendTo(binary.BigEndian.AppendUint32(append(b, byte(addr.Via)), addr.ID))
	c.mac.Reset()
	c.mac.Write(b)
	c.scratch = c.mac.Sum(b[:0])
	return cookie(c.scratch)
}

func (c *cookies) proves(now time.Duration, addr link.Addr, given cookie) bool {
	current, previous := c.make(now, addr), c.make(now-cookiePeriod, addr)
	return hmac.Equal(given[:], current[:]) || hmac.Equal(given[:], previous[:])
}
