package source

import (
	"fmt"
	"path"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/skill"
)

// Oversize returns the diagnostic for a skill that is past a limit on its files,
// or nil. It needs only their sizes, so the refusal comes before any reading.
func Oversize(folder string, files skill.Tree) *diag.Diagnostic {
	main, _ := files.Main()
	refuse := func(file, format string, limit int) *diag.Diagnostic {
		return &diag.Diagnostic{
			Rule: "skill-too-large", Severity: diag.Error, Path: path.Join(folder, file), Line: 1, Message: fmt.Sprintf(format, limit),
			Hint: "keep large data outside the skill, or add it to exclude in skillmanac.yaml",
		}
	}
	for _, f := range files {
		if f.Size > skill.MaxFileBytes {
			return refuse(f.Path, "the file is larger than %d MiB", skill.MaxFileBytes>>20)
		}
	}
	if len(files) > skill.MaxFiles {
		return refuse(main.Path, "the skill has more than %d files", skill.MaxFiles)
	} else if files.Size() > skill.MaxBytes {
		return refuse(main.Path, "the skill's files come to more than %d MiB", skill.MaxBytes>>20)
	}
	return nil
}
