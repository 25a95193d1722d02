package link

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// Merge returns one Link that receives from all the given links, and closes
// them all when it is closed.
//
// A packet being sent is offered to each link, and each drops the addresses
// that it has no route for, so in effect packets are routed by Addr.Via.
func Merge(links ...Link) Link {
	return merged(slices.Clone(links))
}

type merged []Link

func (m merged) Receive(deliver func(Packet)) {
	for _, l := range m {
		l.Receive(deliver)
	}
}

func (m merged) Send(packets []Packet) {
	for _, l := range m {
		l.Send(packets)
	}
}

func (m merged) Wait(ctx context.Context) {
	ctx, wake := context.WithCancel(ctx)
	defer wake()
	var waiters sync.WaitGroup
	for _, l := range m {
		waiters.Go(func() {
			l.Wait(ctx)
			wake()
		})
	}
	<-ctx.Done()
	waiters.Wait()
}

func (m merged) Close() error {
	var err error
	for _, l := range m {
		err = errors.Join(err, l.Close())
	}
	return err
}
