//go:build !js

package sound

// bufferFrames is the size of the device's buffer, and of oto's before it.
// Between an event and the device lie at most 42.7 ms:
//
//	the limiter's look-ahead   1.3 ms
//	one read of the mixer      1.3 ms
//	oto's player              20   ms
//	the device                20   ms
func bufferFrames() int { return 960 }
