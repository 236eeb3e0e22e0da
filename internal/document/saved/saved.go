// Package saved writes a text in the ways that editors and shells do, for the tests of what reads it.
package saved

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Ways returns files that all say the same as the text, by name. The text indents by two spaces.
func Ways(text string) map[string][]byte {
	const bom = "\ufeff"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string][]byte{
		"plain":             []byte(text),
		"UTF-8 with a BOM":  []byte(bom + text),
		"PowerShell":        wide(binary.LittleEndian, bom+crlf),
		"UTF-16 big-endian": wide(binary.BigEndian, bom+text),
		"CRLF":              []byte(crlf),
		"CR":                []byte(strings.ReplaceAll(text, "\n", "\r")),
		"tabs":              []byte(strings.NewReplacer("  ", "\t", ": ", ":\t", " = ", "\t=\t").Replace(text)),
		"no last line end":  []byte(strings.TrimSpace(text)),
		"blank lines":       []byte("\n\n" + strings.ReplaceAll(text, "\n", " \n\n")),
	}
}

func wide(order binary.AppendByteOrder, text string) []byte {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}
