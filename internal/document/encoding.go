package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadBytes reads a file of at most MaxBytes.
func ReadBytes(path string) ([]byte, error) { return ReadAtMost(path, MaxBytes) }

// ReadAtMost reads a file, unless it has more than so many bytes.
func ReadAtMost(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, PathError(path, err)
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", path, limit>>20)
	}
	return data, nil
}

// PathError words a file system error as "path: cause".
func PathError(path string, err error) error {
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Decode returns the text of a file. Without a byte order mark, that is its bytes as they are.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", errors.New("not a text file; save it as UTF-8")
	}
	return string(text), nil
}
