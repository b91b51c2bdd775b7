//go:build unix

package output

import (
	"io/fs"
	"syscall"
)

func mayBeLinked(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }
