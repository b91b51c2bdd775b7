package route

import (
	"os"
	"path/filepath"
)

// Marker is the file by which skillmanac knows a site that it made, and
// MarkerText is what it holds. GitHub Pages needs a file of this name anyway.
const (
	Marker     = ".nojekyll"
	MarkerText = "This folder was made by skillmanac, and the next build replaces it."
)

// WorkSuffix ends the name of the folder, beside the output, in which a build
// prepares the new site.
const WorkSuffix = ".skillmanac-work"

// IsSite reports whether a folder on disk is a site that skillmanac made.
func IsSite(dir string) bool {
	marker := filepath.Join(dir, Marker)
	if info, err := os.Lstat(marker); err != nil || info.Size() != int64(len(MarkerText)) {
		return false
	}
	content, _ := os.ReadFile(marker)
	return string(content) == MarkerText
}
