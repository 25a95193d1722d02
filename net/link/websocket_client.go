package link

import (
	"context"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	// clientPatience is short because TCP backs off while a link is cut: once
	// it is back, a new connection is through sooner than the old one.
	clientPatience = 5 * time.Second

	dialTimeout = 10 * time.Second
	firstRedial = 100 * time.Millisecond
	lastRedial  = 2 * time.Second
)

// WebSocketClient is a Link to one WebSocketServer. It works in a browser too.
// It dials again whenever the socket fails or has been silent for five
// seconds, which the server sees as a move to a new address.
type WebSocketClient struct {
	in, out *inbox
	stop    context.CancelFunc
	flushed chan struct{}

	mu  sync.Mutex
	err error
}

// DialWebSocket starts connecting to a ws, wss, http or https URL and returns
// at once. Packets sent before the socket opens wait for it.
func DialWebSocket(address string) (*WebSocketClient, error) {
	target, err := url.Parse(address)
	schemes := map[string]string{"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
	if err != nil || schemes[target.Scheme] == "" || target.Host == "" {
		return nil, fmt.Errorf("%q is not a WebSocket address such as ws://192.168.1.20:8080/ws", address)
	}
	target.Scheme = schemes[target.Scheme]
	ctx, stop := context.WithCancel(context.Background())
	c := &WebSocketClient{in: newInbox(maxInbox), out: newInbox(maxUnsent), stop: stop, flushed: make(chan struct{})}
	go c.stayConnected(ctx, target)
	return c, nil
}

// Peer is the Addr by which this link knows the server.
func (c *WebSocketClient) Peer() Addr { return Addr{Via: WebSocket} }

// Err says why the socket is down. It is nil while the socket is up, and until
// the first attempt has failed.
func (c *WebSocketClient) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

func (c *WebSocketClient) setErr(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = err
}

func (c *WebSocketClient) stayConnected(ctx context.Context, target *url.URL) {
	defer close(c.flushed)
	for pause := firstRedial; ctx.Err() == nil; pause = min(2*pause, lastRedial) {
		start := time.Now()
		c.setErr(c.connect(ctx, target))
		if time.Since(start) > lastRedial {
			pause = firstRedial
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// connect runs one socket to its end.
func (c *WebSocketClient) connect(ctx context.Context, target *url.URL) error {
	dialling, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(dialling, target.String(), nil)
	if err != nil {
		return fmt.Errorf("cannot connect to %s: %w", target.Host, err)
	}
	c.setErr(nil)
	err = stream{conn, c.Peer(), c.in, c.out, clientPatience}.pump(ctx)
	return fmt.Errorf("lost the connection to %s: %w", target.Host, err)
}

// Receive implements Link.
func (c *WebSocketClient) Receive(deliver func(Packet)) { c.in.receive(deliver) }

// Wait implements Link.
func (c *WebSocketClient) Wait(ctx context.Context) { c.in.wait(ctx) }

// Send implements Link.
func (c *WebSocketClient) Send(packets []Packet) {
	for _, p := range packets {
		if p.Addr == c.Peer() {
			c.out.put(p.Addr, p.Data, time.Time{})
		}
	}
}

// Close gives queued packets a moment to leave, and hangs up.
func (c *WebSocketClient) Close() error {
	c.stop()
	awaitLastWords(c.flushed)
	c.in.close()
	return nil
}
