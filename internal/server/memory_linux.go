package server

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/unix"
)

// shedStartupMemory gives back what only starting needed: the garbage of reading
// the levels, and the program's own code. Most of that belongs to the window,
// whose packages all ran their initialisers; the kernel maps any page again
// when it is next used.
func shedStartupMemory() {
	debug.FreeOSMemory()
	program, _ := os.Executable()
	maps, _ := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(maps)) {
		var from, to uintptr
		var access string
		fmt.Sscanf(line, "%x-%x %s", &from, &to, &access)
		if strings.HasSuffix(line, " "+program+"\n") && access == "r-xp" {
			unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_DONTNEED)
		}
	}
}
