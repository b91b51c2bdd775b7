package forge

import (
	"net/url"
	"strings"
	"testing"
)

// homes gives the home page for each remote.
var homes = map[string]string{
	"https://me:pw@github.com/team/skills.git/":      "https://github.com/team/skills",
	"git@github.com:team/skills.git":                 "https://github.com/team/skills",
	"ssh://git@ssh.github.com:443/team/skills":       "https://github.com/team/skills",
	"git@github.com-work:team/skills.git":            "https://github.com/team/skills",
	"ssh://git@altssh.gitlab.com:443/a/b/skills.git": "https://gitlab.com/a/b/skills",
	"git@gitlab.company.com:team/skills":             "https://gitlab.company.com/team/skills",
	"http://gitea.lan:3000/team/skills?token=pw":     "http://gitea.lan:3000/team/skills",
	"https://gitlab:12/3/4@host.example/team/skills": "",
	"https://gitlab:12/3/4?5@host.example/a/b":       "",
	"https://git.example/team/skills":                "",
	"https://github.com/team":                        "",
	"/srv/github.com/team/skills":                    "",
	`C:\github\skills`:                               "",
	"A://:://0":                                      "",
	"ssh://ssh./team/skills":                         "",
	"file:///srv/team/skills":                        "",
}

func TestNew(t *testing.T) {
	for remote, want := range homes {
		if got := New(remote, "", "", "").URL; got != want {
			t.Errorf("New(%q).URL = %q, want %q", remote, got, want)
		}
	}
}

func TestLinks(t *testing.T) {
	f := New("git@gitlab.com:team/skills", "", "fix/#1", "our/")
	for _, test := range [][2]string{
		{f.Commit("abc"), "/-/commit/abc"},
		{f.Edit("a b/SKILL.md"), "/-/edit/fix/%231/our/a%20b/SKILL.md"},
		{f.Source("../README.md"), "/-/blob/fix/%231/README.md"},
		{f.Source("../../elsewhere"), ""},
	} {
		if got := strings.TrimPrefix(test[0], f.URL); got != test[1] {
			t.Errorf("link = %q, want %q", got, test[1])
		}
	}
}

func FuzzNew(f *testing.F) {
	for remote := range homes {
		f.Add(remote)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if home := New(input, "github", "", "").URL; home != "" {
			parsed, err := url.Parse(home)
			if err != nil || !strings.HasPrefix(parsed.Scheme, "http") || parsed.Host == "" || strings.ContainsAny(home, "@?# ") {
				t.Errorf("New(%q).URL = %q, %v, want a plain web address", input, home, err)
			}
		}
		if home := New("https://me:"+input+"@github.com/team/skills", "", "", "").URL; home != "" && home != "https://github.com/team/skills" {
			t.Errorf("with the password %q, the home page is %q", input, home)
		}
	})
}
