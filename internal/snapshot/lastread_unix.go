//go:build unix

package snapshot

import (
	"time"

	"golang.org/x/sys/unix"
)

// lastRead returns a file's time of last access, or the zero time.
func lastRead(path string) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return time.Time{}
	}
	return time.Unix(stat.Atim.Unix())
}
