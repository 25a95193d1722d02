// Package statedif turns two versions of a block of memory into a small dif,
// and the older one and the dif back into the newer.
package statedif

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
)

// A Codec holds working memory. The zero value is ready, for one goroutine.
type Codec struct{}

// Encode appends to dst the dif from base to target, which have one length.
func (c *Codec) Encode(dst, base, target []byte) []byte {
	delta := make([]byte, len(target))
	for i := range delta {
		delta[i] = target[i] - base[i]
	}
	out := bytes.NewBuffer(dst)
	flate.StatelessDeflate(out, delta, true, nil)
	return out.Bytes()
}

// Decode fills target from base and dif. They must not overlap.
func (c *Codec) Decode(target, base, dif []byte) error {
	if len(target) != len(base) {
		return errors.New("state dif: base and target differ in length")
	}
	if _, err := io.ReadFull(flate.NewReader(bytes.NewReader(dif)), target); err != nil {
		return fmt.Errorf("state dif: %w", err)
	}
	for i := range target {
		target[i] += base[i]
	}
	return nil
}
