package theme

import (
	"fmt"

	"github.com/lucasb-eyer/go-colorful"
)

// minContrast is WCAG's 4.5, with room for the tint behind a marked word or a tag.
const minContrast = 6

// accentStyle returns the rules that set the accent, each theme's as near to the
// given colour as stays readable. For "" there are none.
func accentStyle(accent string) string {
	colour, err := colorful.Hex(accent)
	if err != nil {
		return ""
	}
	white, black := colorful.Color{R: 1, G: 1, B: 1}, colorful.Color{}
	darkSurface := colorful.Color{R: 0.14, G: 0.15, B: 0.15} // No darker than --surface in 1-tokens.css.
	return fmt.Sprintf(":root{--accent:%s}@media screen and (prefers-color-scheme:dark){:root{--accent:%s}}\n",
		readable(colour, white, black).Hex(), readable(colour, darkSurface, white).Hex())
}

// readable moves a colour towards ink until it stands out from the background.
func readable(colour, background, ink colorful.Color) colorful.Color {
	const steps = 50.0
	for step := 0.0; step < steps; step++ {
		if mixed := colour.BlendRgb(ink, step/steps); contrast(mixed, background) >= minContrast {
			return mixed
		}
	}
	return ink
}

func contrast(a, b colorful.Color) float64 {
	_, first, _ := a.Xyz()
	_, second, _ := b.Xyz()
	return (max(first, second) + 0.05) / (min(first, second) + 0.05)
}
