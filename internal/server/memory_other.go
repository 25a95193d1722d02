//go:build !linux

package server

import "runtime/debug"

// shedStartupMemory gives back the garbage of reading the levels.
func shedStartupMemory() { debug.FreeOSMemory() }
