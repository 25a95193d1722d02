package session

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"driftless/net/link"
)

// SocketPath is the route by which browsers join.
const SocketPath = "/socket"

const maxWebConnections = 256

// webServer lets browsers join.
type webServer struct {
	server  *http.Server
	sockets *link.WebSocketServer
	urls    []string
}

func serveWeb(o Options) (*webServer, error) {
	listener, err := net.Listen("tcp", o.HTTP)
	if err != nil && o.AnyHTTPPort {
		// Friends are shown the link, so any port will do.
		host, _, _ := net.SplitHostPort(o.HTTP)
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
		if err != nil {
			return nil, fmt.Errorf("cannot serve HTTP: %w", err)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot serve HTTP: %w: give --http another address", err)
	}
	w := &webServer{sockets: link.NewWebSocketServer()}
	for _, address := range link.Addresses(listener.Addr().(*net.TCPAddr).AddrPort()) {
		w.urls = append(w.urls, "http://"+address.String()+"/")
	}
	mux := http.NewServeMux()
	mux.Handle("GET "+SocketPath, w.sockets)
	if o.Routes != nil {
		o.Routes(mux)
	}
	w.server = &http.Server{
		Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10,
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go w.server.Serve(netutil.LimitListener(listener, maxWebConnections))
	return w, nil
}

func (w *webServer) close() { w.server.Close() }
