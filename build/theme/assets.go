package theme

import (
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/assets"
	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// gatherAssets puts all assets in one folder that is named by their content, so
// that modules import each other by plain names and no cache mixes two versions.
func (t *Theme) gatherAssets(settings config.Settings, own Files) error {
	styles, err := readAll(assets.Styles)
	if err != nil {
		return err
	}
	files, err := readAll(assets.Modules)
	if err != nil {
		return err
	}
	icon, err := iconOf(own.Logo)
	if err != nil {
		return err
	}
	var stylesheet []byte
	for _, f := range styles {
		stylesheet = append(stylesheet, f.Data...)
	}
	files = append(files, icon, skill.File{Path: "site.css", Data: append(stylesheet, accentStyle(settings.Accent)...)})
	if own.Stylesheet.Origin != "" {
		files = append(files, skill.File{Path: "extra.css", Data: []byte(text.Decode(own.Stylesheet.Data))})
	}
	var all []byte
	for _, f := range files {
		all = fmt.Appendf(all, "%s %d %s", f.Path, len(f.Data), f.Data)
	}
	t.Folder, t.Icon = route.Assets+route.Hashed("v", archive.Digest(all), "/"), icon.Path
	for _, f := range files {
		t.Assets = append(t.Assets, output.Static(t.Folder+f.Path, f.Data))
	}
	return nil
}

// readAll decodes the files, so that a binary built from a checkout with Windows
// line ends makes the same site.
func readAll(fsys fs.FS) (files []skill.File, err error) {
	err = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		files = append(files, skill.File{Path: name, Data: []byte(text.Decode(content))})
		return err
	})
	return files, err
}

func iconOf(logo skill.File) (skill.File, error) {
	switch extension := strings.ToLower(path.Ext(logo.Path)); {
	case logo.Origin == "":
		return skill.File{Path: "icon.svg", Data: []byte(text.Decode(assets.Icon))}, nil
	case extension == ".svg":
		return inertSVG(logo)
	case slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif"}, extension):
		return skill.File{Path: "logo" + extension, Data: logo.Data}, nil
	}
	return skill.File{}, mistake(logo.Origin, 1, "a logo must be an SVG, PNG, JPEG, WebP or GIF file", `convert it, or name another file under "logo"`)
}

// inertSVG returns an SVG that shows the given one as an image, in which no script runs.
func inertSVG(logo skill.File) (skill.File, error) {
	var root struct {
		ViewBox string `xml:"viewBox,attr"`
		Width   string `xml:"width,attr"`
		Height  string `xml:"height,attr"`
	}
	decoder := xml.NewDecoder(strings.NewReader(text.Decode(logo.Data)))
	decoder.Strict, decoder.CharsetReader = false, keepCharset
	if err := decoder.Decode(&root); err != nil {
		line, _ := decoder.InputPos()
		return skill.File{}, mistake(logo.Origin, line, "the logo is not an SVG: "+err.Error(), "export it again")
	}
	box := strings.Fields(strings.ReplaceAll(root.ViewBox, ",", " "))
	if len(box) != 4 {
		number := func(length string) string {
			return cmp.Or(strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz% "), "1")
		}
		box = []string{"0", "0", number(root.Width), number(root.Height)}
	}
	return skill.File{Path: "logo.svg", Data: fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s"><image width="100%%" height="100%%" href="%s"/></svg>`,
		html.EscapeString(box[2]+" "+box[3]), SVGAddress(logo.Data))}, nil
}

func keepCharset(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

// SVGAddress returns the data URL of an SVG, which is the only way to show one
// whose file is served under an inert name.
func SVGAddress(svg []byte) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
}
