package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/skillmanac/skillmanac/build/testenv"
)

func TestWriteRespectsWhatIsThere(t *testing.T) {
	for _, test := range []struct {
		files           testenv.Files
		ignore, refusal string
	}{
		{testenv.Files{".gitignore": "# Not for the public"}, "# Not for the public\n/public/\n", ""},
		{testenv.Files{".gitignore": "\uFEFFpublic/\r\n"}, "\uFEFFpublic/\r\n", ""},
		{testenv.Files{"public/logo.svg": ""}, "", ""},
		{testenv.Files{".gitignore": "\xff\xfea\x00"}, "\xff\xfea\x00", "UTF-16"},
		{testenv.Files{"skillmanac.yml": "exclude: [payroll]"}, "", "rename"},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, test.files)
		_, err := Catalogue{Dir: dir}.Write()
		got, _ := os.ReadFile(filepath.Join(dir, ".gitignore"))
		if string(got) != test.ignore || (err == nil) != (test.refusal == "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("beside %q, Write() = %v and .gitignore is %q; want %q and %q", test.files, err, got, test.refusal, test.ignore)
		}
	}
}

func TestTheWorkflowLandsAtTheRootAndNamesTheFolder(t *testing.T) {
	const folder = `our #1 'skills'`
	root, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	testenv.Write(t, root, testenv.Files{folder + "/README.md": ""})
	if err := os.Symlink(filepath.Join(root, folder), link); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	for host, file := range map[string]string{GitHub: ".github/workflows/skillmanac.yml", GitLab: ".gitlab-ci.yml"} {
		_, err := Catalogue{Dir: link, Prefix: folder + "/", Host: host}.Write()
		content, _ := os.ReadFile(filepath.Join(root, file))
		var workflow struct{ Env, Variables map[string]string }
		if err != nil || yaml.Unmarshal(content, &workflow) != nil || workflow.Env["SKILLS"]+workflow.Variables["SKILLS"] != folder {
			t.Errorf("Write() = %v, and %s holds:\n%s", err, file, content)
		}
	}
}
