// Package assets holds the styles and scripts of a site, as they are served.
package assets

import "embed"

// Styles are joined into one stylesheet, in order of name.
//
//go:embed css/*.css
var Styles embed.FS

// Modules are the scripts. Pages load main.js, which imports the rest.
//
//go:embed *.js search/*.js
var Modules embed.FS

// Icon stands in for a logo.
//
//go:embed icon.svg
var Icon []byte

// FindRoot is the inline script of a 404 page that does not know the site's
// address. It looks upward for the assets, and opens the 404 page beside them.
//
//go:embed inline/find-root.js
var FindRoot string
