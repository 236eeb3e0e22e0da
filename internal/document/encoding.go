package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ReadBytes reads a file of at most MaxBytes.
func ReadBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, PathError(path, err)
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", path, MaxBytes>>20)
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

// Decode returns the text of a file, and the encoding that turns that text into the same bytes.
func Decode(data []byte) (string, encoding.Encoding, error) {
	saved := detect(data)
	text, err := saved.NewDecoder().Bytes(data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", nil, errors.New("not a text file; save it as UTF-8")
	}
	return string(text), saved, nil
}

// detect picks among the encodings that stored files are promised to open in. A statistical detector
// would not do: it takes a short UTF-8 file with one accent for Latin-1.
func detect(data []byte) encoding.Encoding {
	start := string(data[:min(len(data), 3)])
	switch {
	case start == "\xef\xbb\xbf":
		return unicode.UTF8BOM
	case strings.HasPrefix(start, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case strings.HasPrefix(start, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	case len(start) > 1 && start[0] != 0 && start[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(start) > 1 && start[0] == 0 && start[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return unicode.UTF8
	}
	// Some legacy code page. Latin-1 gives every byte back unchanged, whichever it was.
	return charmap.ISO8859_1
}
