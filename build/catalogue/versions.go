package catalogue

import (
	"fmt"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/history"
)

// CheckVersion judges a skill's latest revision. Earlier ones can no longer be
// mended, so only the changelog page remarks on them.
func (c Candidate) CheckVersion(timeline history.Timeline) []diag.Diagnostic {
	if len(timeline.Revisions) == 0 {
		return nil
	}
	switch latest := timeline.Revisions[0]; {
	case latest.Backward:
		return []diag.Diagnostic{c.atHeader("version-backward", c.Lines["version"],
			fmt.Sprintf("the version went back from %s to %s", latest.PreviousVersion, latest.Version),
			"give this state a version above "+latest.PreviousVersion+", even if it undoes a change")}
	case latest.NotBumped:
		return []diag.Diagnostic{c.atHeader("version-not-bumped", c.Lines["version"],
			"the content changed but the version is still "+latest.Version,
			"raise the version: the archive of a release is replaced until its version changes")}
	}
	return nil
}
