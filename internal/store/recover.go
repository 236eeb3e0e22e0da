package store

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Drafts and journals are hidden files, whose names hold the number of the process that writes them.
const (
	draftSuffix   = ".tune-tmp"
	journalSuffix = ".tune-journal"
)

func newName(dir, suffix string) string {
	return filepath.Join(dir, fmt.Sprintf(".%d-%s%s", os.Getpid(), rand.Text(), suffix))
}

// A draft is a file that is about to take the place of another.
type draft struct {
	Path     string
	Draft    string // empty until it is written
	Replaces string // the stamp of the file that was there
}

// stamp changes whenever a file does. It is empty if the file is missing.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// Recover finishes a Write in a folder whose process was killed, and removes the drafts that it left.
// Call it before reading files that were written together.
func Recover(dir string) {
	for _, journal := range abandoned(dir, journalSuffix) {
		if finish(journal) != nil {
			return // its drafts must stay for the next try
		}
		_ = os.Remove(journal)
	}
	removeDrafts(dir)
}

func removeDrafts(dir string) {
	for _, path := range abandoned(dir, draftSuffix) {
		_ = os.Remove(path)
	}
}

func abandoned(dir, suffix string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if strings.HasSuffix(path, suffix) && isAbandoned(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// finish carries out a journal, except for a file that the user has saved since.
func finish(journal string) error {
	data, err := os.ReadFile(journal)
	var drafts []draft
	if err != nil || json.Unmarshal(data, &drafts) != nil {
		return err
	}
	for _, d := range drafts {
		if strings.HasSuffix(d.Draft, draftSuffix) && Exists(d.Draft) && stamp(d.Path) == d.Replaces {
			err := d.rename()
			if err != nil {
				return err
			}
		}
	}
	for _, d := range drafts {
		removeDrafts(filepath.Dir(d.Path))
	}
	return nil
}

// isAbandoned reports whether the writer of a draft or a journal has ended.
func isAbandoned(path string) bool {
	const longestWrite = time.Hour // after which another process may have the writer's number
	number, _, _ := strings.Cut(filepath.Base(path)[1:], "-")
	id, errNumber := strconv.Atoi(number)
	info, err := os.Stat(path)
	if errNumber != nil || err != nil || time.Since(info.ModTime()) > longestWrite {
		return true
	}
	writer, err := os.FindProcess(id)
	if err != nil {
		return true
	}
	defer writer.Release()
	return runtime.GOOS != "windows" && writer.Signal(syscall.Signal(0)) == os.ErrProcessDone
}
