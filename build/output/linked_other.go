//go:build !unix

package output

import "io/fs"

func mayBeLinked(fs.FileInfo) bool { return true }
