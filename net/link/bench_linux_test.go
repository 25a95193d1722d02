package link

import (
	"net"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	benchClients = 16
	benchFrame   = time.Second / 60
	benchPacket  = 40
	serverEnv    = "DRIFTLESS_BENCH_SERVER"
)

// TestMain lets the benchmark's clients run in a process of their own, so that
// their CPU is not counted.
func TestMain(m *testing.M) {
	if server := os.Getenv(serverEnv); server != "" {
		runClients(udp(server))
	}
	os.Exit(m.Run())
}

// runClients spreads the clients' packets over each frame, as real ones are.
func runClients(server Addr) {
	var clients []*UDPLink
	for range benchClients {
		client, err := ListenUDP("127.0.0.1:0")
		if err != nil {
			panic(err)
		}
		clients = append(clients, client)
	}
	packets := []Packet{{Addr: server, Data: make([]byte, benchPacket)}}
	for i, start, parent := 0, time.Now(), os.Getppid(); os.Getppid() == parent; i++ {
		time.Sleep(time.Duration(i)*benchFrame/benchClients - time.Since(start))
		clients[i%benchClients].Receive(func(Packet) {})
		clients[i%benchClients].Send(packets)
	}
	os.Exit(0)
}

func cpuUsed() time.Duration {
	var usage unix.Rusage
	unix.Getrusage(unix.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// measure runs frame 60 times a second under the clients' traffic.
func measure(b *testing.B, server Addr, frame func() (received int)) {
	clients := exec.Command(os.Args[0])
	clients.Env = append(os.Environ(), serverEnv+"="+server.String())
	if err := clients.Start(); err != nil {
		b.Fatal(err)
	}
	defer clients.Wait()
	defer clients.Process.Kill()
	ticker := time.NewTicker(benchFrame)
	defer ticker.Stop()
	for frame() == 0 {
		<-ticker.C
	}
	before, received := cpuUsed(), 0
	for b.Loop() {
		<-ticker.C
		received += frame()
	}
	b.ReportMetric(100*float64(cpuUsed()-before)/float64(b.Elapsed()), "%core")
	b.ReportMetric(float64(received)/b.Elapsed().Seconds(), "packets/s")
}

// BenchmarkServing16Clients answers each packet on the next frame.
func BenchmarkServing16Clients(b *testing.B) {
	answer := make([]byte, benchPacket)
	b.Run("baseline", func(b *testing.B) {
		conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			b.Fatal(err)
		}
		defer conn.Close()
		senders := make(chan Addr, maxInbox)
		go func() {
			for data := make([]byte, MaxPacket); ; {
				_, from, err := conn.ReadFromUDPAddrPort(data)
				if err != nil {
					return
				}
				senders <- Addr{IP: from}
			}
		}()
		measure(b, Addr{Via: UDP, IP: localAddr(conn)}, func() int {
			count := len(senders)
			for range count {
				conn.WriteToUDPAddrPort(answer, (<-senders).IP)
			}
			return count
		})
	})
	b.Run("link", func(b *testing.B) {
		l := listen(b, "127.0.0.1:0")
		var answers []Packet
		note := func(p Packet) { answers = append(answers, Packet{Addr: p.Addr, Data: answer}) }
		measure(b, at(l), func() int {
			answers = answers[:0]
			l.Receive(note)
			l.Send(answers)
			return len(answers)
		})
	})
}
