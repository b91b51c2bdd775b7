package build

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/discovery"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/site"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// Vocabulary returns the rules and analysers that settings may name.
func Vocabulary() config.Vocabulary {
	vocabulary := config.Vocabulary{Analysers: search.Languages()}
	for _, rule := range lint.Rules() {
		if rule.Blocking {
			vocabulary.Blocking = append(vocabulary.Blocking, rule.Name)
		} else {
			vocabulary.Rules = append(vocabulary.Rules, rule.Name)
		}
	}
	return vocabulary
}

// readOwn returns a file of skillmanac's own from the catalogue's folder,
// whether or not git ignores it, but never through a link that leads out.
func (p *Project) readOwn(name string) ([]byte, error) {
	root, err := os.OpenRoot(p.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.ReadFile(name)
}

// Settings reads the settings, and applies the Options to them.
func (p *Project) Settings() (config.Settings, error) {
	content, err := p.readOwn(config.File)
	if errors.Is(err, fs.ErrNotExist) {
		// Passing over this file would publish what it excludes.
		if _, err := os.Lstat(filepath.Join(p.dir, config.MisnamedFile)); err == nil {
			mistake := config.Mistake(1, "the settings are read from "+config.File+" only", "rename this file")
			mistake.Path = config.MisnamedFile
			return config.Settings{}, Mistakes{mistake}
		}
	} else if err != nil {
		return config.Settings{}, fmt.Errorf("read the settings: %w", err)
	}
	return p.parseSettings(content)
}

func (p *Project) parseSettings(content []byte) (config.Settings, error) {
	settings, mistakes := config.Parse(content, Vocabulary())
	if len(mistakes) > 0 {
		return settings, Mistakes(mistakes)
	}
	settings.BaseURL, _ = config.BaseURL(cmp.Or(p.options.BaseURL, settings.BaseURL)) // Both are checked, and none gives "".
	settings.Check.Profile = cmp.Or(p.options.Profile, settings.Check.Profile)
	return settings, nil
}

func filterOf(settings config.Settings) source.Filter {
	return source.Filter{Include: settings.Include, Exclude: settings.Exclude}
}

func (p *Project) policy(settings config.Settings) lint.Policy {
	return lint.Policy{
		Profile: settings.Check.Profile, Rules: settings.Check.Rules, Skills: settings.Check.Skills,
		Strict: p.options.Strict, Advice: p.options.Advice,
	}
}

func (p *Project) forge(settings config.Settings) forge.Forge {
	var remote, branch string
	if p.repo != nil {
		remote, branch = p.repo.Remote, p.repo.Branch
	}
	if branch = cmp.Or(settings.Branch, branch); settings.Repository != "" {
		return forge.New(settings.Repository, "github", branch, p.Prefix())
	}
	return forge.New(remote, "", branch, p.Prefix())
}

// siteOptions reads the files that the settings name. They come from the view,
// so none can be ignored by git or lie outside the folder.
func (p *Project) siteOptions(view source.View, settings config.Settings) (site.Options, error) {
	options := site.Options{Settings: settings, Forge: p.forge(settings)}
	options.Marketplace = discovery.NewMarketplace(settings, options.Forge)
	var mistakes Mistakes
	var failure error
	read := func(key, name string, wantFolder bool) skill.Tree {
		if name == "" {
			return nil
		}
		refuse := func(message, hint string) skill.Tree {
			mistakes = append(mistakes, config.Mistake(settings.Lines[key], fmt.Sprintf(message, name), hint))
			return nil
		}
		files, _, err := source.Filter{}.Gather(view, path.Clean(name))
		if err == nil {
			files, err = view.Load(files)
		}
		failure = cmp.Or(failure, err)
		if len(files) == 0 || wantFolder == (files[0].Path == source.Root) {
			return refuse("%q is not a "+map[bool]string{true: "folder", false: "file"}[wantFolder]+" that may be published",
				"give a path, with forward slashes, inside the catalogue's folder and not ignored by git")
		}
		for _, f := range files {
			if history.HasSecret(f, settings.Secrets.Allow) {
				return refuse("%q holds a secret", "revoke it and remove it from the file")
			}
		}
		return files
	}
	file := func(key, name string) (f skill.File) {
		if files := read(key, name, false); files != nil {
			f = files[0]
			f.Path = path.Base(name)
		}
		return f
	}
	options.Logo, options.Intro = file("logo", settings.Logo), file("intro", settings.Intro)
	options.Stylesheet, options.Templates = file("stylesheet", settings.Stylesheet), read("templates", settings.Templates, true)
	if failure == nil && len(mistakes) > 0 {
		failure = mistakes
	}
	return options, failure
}
