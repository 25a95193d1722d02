package server

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/unix"
)

// shedStartupMemory gives back what only starting needed: the garbage of reading
// the levels, and the program's own code and constants. Most of those belong to
// the window, whose packages all ran their initialisers; the kernel maps any
// page again when it is next used.
func shedStartupMemory() {
	debug.FreeOSMemory()
	program, _ := os.Executable()
	maps, _ := os.ReadFile("/proc/self/smaps")
	var from, to uintptr
	readOnly := false
	for line := range strings.Lines(string(maps)) {
		switch fields := strings.Fields(line); {
		case len(fields) < 2:
		case !strings.HasSuffix(fields[0], ":"):
			fmt.Sscanf(fields[0], "%x-%x", &from, &to)
			readOnly = strings.HasSuffix(line, " "+program+"\n") && !strings.Contains(fields[1], "w")
		case fields[0] == "Anonymous:" && fields[1] == "0" && readOnly:
			// Nothing in it differs from the file, as it would had the loader patched it.
			unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_DONTNEED)
		}
	}
}
