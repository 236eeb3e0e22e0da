package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strings"

	"bottune/internal/document"
)

// Format is the version of every file that this package writes.
const Format = 1

const maxFileBytes = 64 << 20 // a checkpoint of the most weights allowed is a fifth of this

// Save writes a value as JSON. It should have a format number.
func Save[T any](path string, value T) error { return Write("", JSON(path, value)) }

// JSON returns the File that Save writes.
func JSON[T any](path string, value T) File {
	return File{Path: path, Content: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}}
}

// Load reads what Save wrote. A newer format is a Refusal; any other error means damage.
func Load[T any](path string) (value T, err error) {
	data, err := document.ReadAtMost(path, maxFileBytes)
	if err != nil {
		return value, err
	}
	text, err := document.Decode(data) // somebody may have saved it from an editor
	var header struct{ Format int }
	if err == nil {
		err = json.Unmarshal([]byte(text), &header)
	}
	switch {
	case err == nil && header.Format > Format:
		return value, NewerFormat(path, header.Format)
	case err == nil && header.Format < 1:
		err = fmt.Errorf("no format number")
	case err == nil:
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&value)
	}
	if err != nil {
		return value, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return value, nil
}

// NewerFormat refuses a file from a later release.
func NewerFormat(name string, format int) error {
	return Refuse("%s: format %d is newer than this tune reads (%d); upgrade tune", name, format, Format)
}

// sealed is a file with a checksum, which catches damage that leaves it valid JSON.
type sealed struct {
	Format   int             `json:"format"`
	Checksum uint32          `json:"crc32"`
	State    json.RawMessage `json:"state"`
}

// SaveSealed writes a value that people never edit, with a checksum.
func SaveSealed[T any](path string, value T) error {
	state, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	const envelope = `{"format":%d,"crc32":%d,"state":%s}` + "\n"
	return WriteFile(path, fmt.Appendf(nil, envelope, Format, crc32.ChecksumIEEE(state), state))
}

// LoadSealed reads what SaveSealed wrote.
func LoadSealed[T any](path string) (value T, err error) {
	file, err := Load[sealed](path)
	if err != nil {
		return value, err
	}
	var state bytes.Buffer
	if json.Compact(&state, file.State) != nil || crc32.ChecksumIEEE(state.Bytes()) != file.Checksum {
		return value, fmt.Errorf("%s is damaged: wrong checksum", path)
	}
	if err := json.Unmarshal(state.Bytes(), &value); err != nil {
		return value, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return value, nil
}

// Difference names the first field in which two values differ as JSON, such as "game.seats".
// It is empty if they are the same.
func Difference[T any](a, b T) string {
	first, _ := json.Marshal(a) // both have been, or will be, stored
	second, _ := json.Marshal(b)
	path, differ := difference(first, second)
	if differ && path == "" {
		return "everything"
	}
	return path
}

func difference(a, b json.RawMessage) (path string, differ bool) {
	if bytes.Equal(a, b) {
		return "", false
	}
	var first, second map[string]json.RawMessage
	if json.Unmarshal(a, &first) != nil || json.Unmarshal(b, &second) != nil {
		return "", true
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(first)), maps.Keys(second))
	slices.Sort(keys)
	for _, key := range keys {
		if inner, differ := difference(first[key], second[key]); inner != "" {
			return key + "." + inner, true
		} else if differ {
			return key, true
		}
	}
	return "", true
}
