package secure

import (
	"crypto/cipher"
	"encoding/binary"
	"time"

	"github.com/flynn/noise"
	"golang.org/x/crypto/chacha20poly1305"

	"driftless/net/link"
)

const (
	headerSize  = 2
	counterBits = 14
	counterMask = 1<<counterBits - 1

	// overhead is how much longer a sealed datagram is than its message.
	overhead = headerSize + chacha20poly1305.Overhead

	// replayWindow is how far behind the newest a datagram may be and still open.
	replayWindow = 256
)

// Channel seals and opens the datagrams of one connection.
type Channel struct {
	Addr link.Addr
	Peer PublicKey
	// RoundTrip is roughly how long the handshake's last exchange took.
	RoundTrip time.Duration

	seal, open cipher.AEAD
	direction  byte // of what we send
	binding    []byte
	nonce      [chacha20poly1305.NonceSize]byte
	plain      []byte

	sent   uint64
	next   uint64 // one past the highest counter opened
	opened uint64
	seen   [replayWindow]uint64 // 1 + the counter last opened at each position

	// For the Server.
	heard time.Duration
	kept  bool
}

func newChannel(addr link.Addr, state *noise.HandshakeState, send, receive *noise.CipherState, direction byte) *Channel {
	return &Channel{
		Addr:      addr,
		Peer:      PublicKey(state.PeerStatic()),
		seal:      newAEAD(send),
		open:      newAEAD(receive),
		direction: direction,
		binding:   state.ChannelBinding(),
	}
}

// newAEAD takes the key out of Noise's cipher, whose nonces assume that nothing
// is lost or reordered.
func newAEAD(state *noise.CipherState) cipher.AEAD {
	key := state.UnsafeKey()
	aead, err := chacha20poly1305.New(key[:])
	if err != nil {
		panic(err) // only a wrong length fails
	}
	return aead
}

// Seal appends the sealed message to dst.
func (c *Channel) Seal(dst, message []byte) []byte {
	dst = binary.BigEndian.AppendUint16(dst, uint16(bitSealed|c.direction)<<8|uint16(c.sent&counterMask))
	binary.LittleEndian.PutUint64(c.nonce[4:], c.sent)
	c.sent++
	// The header needs no authenticating of its own: it picks the key and the nonce.
	return c.seal.Seal(dst, c.nonce[:], message, nil)
}

// Opened is a message from the other end, valid until the next is opened.
type Opened struct {
	Message []byte
	Newest  bool // nothing sent after it has arrived yet
}

// Open checks and decrypts a datagram. It fails on a forgery, a repeat, and
// anything older than the replay window.
func (c *Channel) Open(datagram []byte) (Opened, bool) {
	if len(datagram) < overhead || datagram[0]&bitSealed == 0 || datagram[0]&bitToClient == c.direction {
		return Opened{}, false
	}
	// Only the counter's low bits travel. Take the whole counter that is nearest
	// to the one expected.
	ahead := (uint64(binary.BigEndian.Uint16(datagram)) - c.next) & counterMask
	counter := c.next + ahead
	if behind := counterMask + 1 - ahead; behind <= replayWindow && behind <= c.next {
		counter = c.next - behind
	}
	if c.seen[counter%replayWindow] > counter {
		return Opened{}, false
	}
	binary.LittleEndian.PutUint64(c.nonce[4:], counter)
	message, err := c.open.Open(c.plain[:0], c.nonce[:], datagram[headerSize:], nil)
	if err != nil {
		return Opened{}, false
	}
	c.plain = message
	c.seen[counter%replayWindow] = counter + 1
	c.opened++
	newest := counter >= c.next
	c.next = max(c.next, counter+1)
	return Opened{message, newest}, true
}

// Counts is how many datagrams have arrived, and how many the other end is
// known to have sent.
func (c *Channel) Counts() (arrived, sent uint64) { return c.opened, c.next }
