// Package page wraps a body in a self-contained HTML file: one look for every page, light and
// dark, under a policy that lets only its own script run and allows no request.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	baseStyle string

	shell = template.Must(template.New("page").Parse(layout))
)

// A Page is what goes into the file. Style and Script must be ours, never a user's text.
type Page struct {
	Title         string
	Body          template.HTML
	Style, Script string
}

// Render returns the file.
func (p Page) Render() ([]byte, error) {
	// A browser hashes the script with its line ends turned into \n, and a checkout may have others.
	p.Script = strings.ReplaceAll(p.Script, "\r\n", "\n")
	digest := sha256.Sum256([]byte(p.Script))
	var file bytes.Buffer
	err := shell.Execute(&file, struct {
		Title, Digest string
		Body          template.HTML
		Style         template.CSS
		Script        template.JS
	}{
		p.Title, base64.StdEncoding.EncodeToString(digest[:]), p.Body, template.CSS(baseStyle + p.Style),
		template.JS(p.Script),
	})
	return file.Bytes(), err
}

// Fill executes a template, for use as a Body or as part of one.
func Fill[T any](t *template.Template, data T) (template.HTML, error) {
	var part bytes.Buffer
	err := t.Execute(&part, data)
	return template.HTML(part.String()), err
}

// IsPage reports whether a file starts as each of our pages does.
func IsPage(content []byte) bool {
	const policy = `content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-`
	return bytes.Contains(content[:min(len(content), 400)], []byte(policy))
}
