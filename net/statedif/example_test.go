package statedif_test

import (
	"bytes"
	"fmt"

	"driftless/net/statedif"
)

func Example() {
	// A thousand records of 32 bytes, of which fifty move three to the right.
	base := make([]byte, 32_000)
	target := bytes.Clone(base)
	for record := 100; record < 150; record++ {
		target[32*record] += 3
	}

	var host, client statedif.Codec
	dif := host.Encode(nil, base, target)

	rebuilt := make([]byte, len(base))
	if err := client.Decode(rebuilt, base, dif); err != nil {
		fmt.Println(err)
	}
	fmt.Println(len(dif) < 50, bytes.Equal(rebuilt, target))
	// Output: true true
}
