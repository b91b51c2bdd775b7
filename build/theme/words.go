package theme

import (
	"cmp"
	"encoding/json"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/skillmanac/skillmanac/templates"
)

// Words speaks the site's language. The English text is the key of its translation.
type Words struct {
	Language     string // As the lang attribute takes it.
	translations map[string]string
	printer      *message.Printer
}

func newWords(setting string) (Words, error) {
	words := Words{Language: "en", printer: message.NewPrinter(language.English)}
	if setting != "zh" {
		return words, nil
	}
	words.Language = "zh-CN"
	err := json.Unmarshal(templates.Chinese, &words.translations)
	return words, err
}

// T translates a text, and formats it if there are values.
func (w Words) T(english string, values ...any) string {
	translated := cmp.Or(w.translations[english], english)
	if len(values) == 0 {
		return translated
	}
	return w.printer.Sprintf(translated, values...)
}

// N counts things, as in N(3, "%d file", "%d files"). Chinese has no singular.
func (w Words) N(n int, one, many string) string {
	if n == 1 && w.translations == nil {
		return w.T(one, n)
	}
	return w.T(many, n)
}

// Size writes a number of bytes for people.
func (w Words) Size(bytes int64) string {
	switch {
	case bytes < 1000:
		return w.printer.Sprintf("%d B", bytes)
	case bytes < 999_950:
		return w.printer.Sprintf("%.1f KB", float64(bytes)/1e3)
	}
	return w.printer.Sprintf("%.1f MB", float64(bytes)/1e6)
}
