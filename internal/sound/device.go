package sound

import (
	"fmt"
	"io"
	"time"

	"github.com/ebitengine/oto/v3"
)

// watchPeriod is how often the device is asked whether it still works.
const watchPeriod = 250 * time.Millisecond

// device is an output that is reading the mixer.
type device interface {
	Err() error
	stop()
}

// connector starts a device on a source. It may block for as long as it likes.
type connector func(source io.Reader) (device, error)

func open(connect connector) *Speaker {
	s := &Speaker{mixer: newMixer(), closed: make(chan struct{})}
	go func() {
		if err := s.run(connect); err != nil {
			s.failure.Store(&err)
		}
	}()
	return s
}

// run keeps a device playing until it fails or the Speaker is closed.
func (s *Speaker) run(connect connector) error {
	sounds, err := builtinBank()
	if err != nil {
		return err
	}
	s.mixer.load(sounds)
	output, err := connect(s.mixer)
	if err != nil {
		return fmt.Errorf("no sound device: %w", err)
	}
	defer output.stop()
	s.live.Store(true)
	defer s.live.Store(false)

	watch := time.NewTicker(watchPeriod)
	defer watch.Stop()
	for {
		select {
		case <-s.closed:
			return nil
		case <-watch.C:
			if err := output.Err(); err != nil {
				return fmt.Errorf("the sound device was lost: %w", err)
			}
		}
	}
}

type otoDevice struct {
	*oto.Context
	player *oto.Player
}

func openDevice(source io.Reader) (_ device, err error) {
	// What a browser refuses arrives as a panic, and must cost only the sound.
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	hushDriver()
	frames := bufferFrames()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   sampleRate,
		ChannelCount: 2,
		Format:       oto.FormatFloat32LE,
		// oto rounds down, and must arrive at exactly this many frames.
		BufferSize:      time.Duration(frames)*time.Second/sampleRate + time.Microsecond,
		ApplicationName: "Driftless",
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return nil, err
	}
	player := context.NewPlayer(source)
	// A driver may ask for its whole buffer at once, and oto fills any
	// shortfall with silence, so the player's can be no smaller.
	player.SetBufferSize(frames * frameBytes)
	player.Play()
	return otoDevice{context, player}, nil
}

func (d otoDevice) stop() { d.player.PauseAndStopReading() }
