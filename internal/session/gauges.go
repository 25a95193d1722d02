package session

import (
	"time"

	"driftless/net/match"
	"driftless/net/wire"
)

const (
	sampleEvery = 100 * time.Millisecond
	// graphSamples is how many samples a graph shows: the last ten seconds.
	graphSamples     = 100
	samplesPerSecond = int(time.Second / sampleEvery)
)

// Graph is a measure's recent samples, oldest first.
type Graph [graphSamples]float32

func (g *Graph) add(sample float64) {
	copy(g[:], g[1:])
	g[len(g)-1] = float32(sample)
}

// Gauges are the rolling figures of the sync overlay. On a host, Ping and Slack
// are those of its worst client.
type Gauges struct {
	Ping, Slack, Rollback, BytesIn, BytesOut Graph
	// Rate is what has crossed this machine's link in the last second.
	Rate match.Traffic
}

type gauges struct {
	Gauges
	sampleAt time.Duration
	totals   [samplesPerSecond]match.Traffic
	taken    int
}

func (g *gauges) sample(now time.Duration, client *match.ClientStatus, peer *match.Peer) {
	if now < g.sampleAt {
		return
	}
	g.sampleAt = max(g.sampleAt+sampleEvery, now)
	total, old := peer.Traffic(), &g.totals[g.taken%samplesPerSecond]
	g.Rate = match.Traffic{
		BytesIn: total.BytesIn - old.BytesIn, BytesOut: total.BytesOut - old.BytesOut,
		PacketsIn: total.PacketsIn - old.PacketsIn, PacketsOut: total.PacketsOut - old.PacketsOut,
	}
	*old = total
	g.taken++

	ping, slack := client.Ping, client.Slack
	if host := peer.Host(); host != nil {
		for _, m := range host.Status(now).Members {
			if m.Slots != wire.NoSlots() {
				ping, slack = max(ping, m.Ping), min(slack, float64(m.Slack))
			}
		}
	}
	g.Ping.add(milliseconds(ping))
	g.Slack.add(slack)
	g.Rollback.add(float64(client.Rollback))
	g.BytesIn.add(float64(g.Rate.BytesIn))
	g.BytesOut.add(float64(g.Rate.BytesOut))
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
