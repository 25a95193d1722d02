package relay

import (
	"crypto/rand"
	"slices"
	"time"

	"driftless/net/link"
)

const (
	retryEvery   = 250 * time.Millisecond // while a request is unanswered
	refusedPause = 2 * time.Second        // within the default limit on guesses

	// lookElsewhere is how long the relay may be silent at one of its addresses
	// before the others are tried again, and unreachableAfter at all of them.
	lookElsewhere    = 2500 * time.Millisecond
	unreachableAfter = 5 * time.Second

	// hurryGap stops a stream of strangers, perhaps forged, from drawing
	// a stream of requests.
	hurryGap = 100 * time.Millisecond
)

// A contact is the asking side of a conversation with a Server: which of its
// addresses works, the cookie for that one, and when to ask again.
type contact struct {
	addrs  []link.Addr
	chosen int // an index into addrs, or -1 until one answers
	token  token
	cookie cookie

	due, hurried time.Duration
	waiting      bool
	since        time.Duration // when the first request that is still unanswered left
	refusal      error
}

func newContact(now time.Duration, addrs []link.Addr) contact {
	c := contact{addrs: slices.Clone(addrs), chosen: -1, due: now, hurried: now - hurryGap}
	rand.Read(c.token[:])
	return c
}

// ask queues a request, and plans to repeat it.
func (c *contact) ask(now time.Duration, out *outbox, k kind, body []byte) {
	if !c.waiting {
		c.waiting, c.since = true, now
	}
	if now-c.since > lookElsewhere && len(c.addrs) > 1 {
		c.chosen = -1
	}
	data := request{k, version, c.token, c.cookie, body}.bytes()
	for i, addr := range c.addrs {
		if c.chosen < 0 || c.chosen == i {
			out.add(addr, data)
		}
	}
	c.due = now + retryEvery
}

func (c *contact) isRelay(addr link.Addr) bool {
	return c.chosen >= 0 && c.addrs[c.chosen] == addr
}

// hear deals with the replies that every request can get, and returns any other.
func (c *contact) hear(now time.Duration, p link.Packet) (other reply, ok bool) {
	if len(p.Data) == 1 && kind(p.Data[0]) == kindStranger && c.isRelay(p.Addr) && c.refusal == nil {
		c.hurry(now)
	}
	answer, ok := parseReply(p.Data)
	if !ok || answer.token != c.token {
		return reply{}, false
	}
	if c.chosen < 0 {
		c.chosen = slices.Index(c.addrs, p.Addr)
	}
	if !c.isRelay(p.Addr) {
		return reply{}, false
	}
	c.waiting = false
	switch answer.kind {
	case kindChallenge:
		if len(answer.body) == len(cookie{}) && cookie(answer.body) != c.cookie {
			c.cookie, c.due = cookie(answer.body), now
		}
	case kindRefusal:
		c.refusal, c.due = parseRefusal(answer.body), now+refusedPause
	default:
		return answer, true
	}
	return reply{}, false
}

// hurry brings the next request forward.
func (c *contact) hurry(now time.Duration) {
	if now-c.hurried >= hurryGap {
		c.due, c.hurried = now, now
	}
}

func (c *contact) err(now time.Duration) error {
	if c.waiting && now-c.since > unreachableAfter {
		return ErrUnreachable
	}
	return c.refusal
}
