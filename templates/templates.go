// Package templates holds the built-in HTML templates and their translation.
package templates

import "embed"

// HTML has one template in each file.
//
//go:embed *.html
var HTML embed.FS

// Chinese maps the site's English words to Simplified Chinese, as a JSON object.
//
//go:embed zh.json
var Chinese []byte
