package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bottune/internal/cli"
	"bottune/internal/process"
)

// roles are the programs that this test binary turns into when it is run under their name.
// A test file adds its own in an init function.
var roles = map[string]func(args []string) int{"tune": func(args []string) int { return cli.Main(args, os.Stdout, os.Stderr) }}

// binDir holds a link to this binary for each role, and is first in PATH.
var binDir string

func TestMain(m *testing.M) {
	process.Hook()
	if role, ok := roles[strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")]; ok {
		os.Exit(role(os.Args[1:]))
	}
	status, err := runWithRoles(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func runWithRoles(m *testing.M) (status int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	if binDir, err = os.MkdirTemp("", "e2e-"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(binDir)
	for name := range roles {
		if err := os.Symlink(self, filepath.Join(binDir, name)); err != nil {
			return 0, err
		}
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TUNE_") {
			os.Unsetenv(name)
		}
	}
	os.Setenv("PATH", binDir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return m.Run(), nil
}

// need returns the path of an outside program. Without it the test skips, except in CI.
func need(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must install %s", names[0])
	}
	t.Skipf("this test needs %s in PATH", names[0])
	return ""
}

// A folder is an empty directory in which a test runs commands.
type folder struct {
	t   testing.TB
	dir string
	env []string // added to each command's
}

// newFolder also makes a folder beside it, as games run in copies. A test and its games
// exchange files through that: as $OUTSIDE/name, and as outside + name.
func newFolder(t testing.TB) *folder {
	root := t.TempDir()
	f := &folder{t: t, dir: filepath.Join(root, "folder")}
	if err := errors.Join(os.Mkdir(f.dir, 0o777), os.Mkdir(f.path(outside), 0o777)); err != nil {
		t.Fatal(err)
	}
	return f
}

const outside = "../outside/"

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return err == nil
}

// write creates an executable file, so that scripts can be run.
func (f *folder) write(name, content string) {
	f.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(f.path(name)), 0o777), os.WriteFile(f.path(name), []byte(content), 0o755)); err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	if err != nil {
		f.t.Fatal(err)
	}
	return string(data)
}

// copyIn copies a directory's content into the folder, under a name.
func (f *folder) copyIn(from, name string) {
	f.t.Helper()
	if err := os.CopyFS(f.path(name), os.DirFS(from)); err != nil {
		f.t.Fatal(err)
	}
}

// A call is a running or finished command.
type call struct {
	t        testing.TB
	cmd      *exec.Cmd
	out, err syncBuffer
	done     chan struct{}
}

type syncBuffer struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.String()
}

// start starts any program, which is killed at the end of the test.
func (f *folder) start(program string, args ...string) *call {
	f.t.Helper()
	c := &call{t: f.t, cmd: exec.Command(program, args...), done: make(chan struct{})}
	c.cmd.Dir, c.cmd.Stdout, c.cmd.Stderr = f.dir, &c.out, &c.err
	c.cmd.Env = slices.Concat(c.cmd.Environ(), f.env, []string{"OUTSIDE=" + f.path(outside)})
	if err := c.cmd.Start(); err != nil {
		f.t.Fatal(err)
	}
	go func() {
		_ = c.cmd.Wait()
		close(c.done)
	}()
	f.t.Cleanup(c.kill)
	return c
}

// tune runs tune to its end, whatever its exit status.
func (f *folder) tune(args ...string) *call { return f.start("tune", args...).wait() }

// patience bounds every wait. It only turns a hang into a failure; no test measures speed.
const patience = 5 * time.Minute

func (c *call) wait() *call {
	c.t.Helper()
	select {
	case <-c.done:
	case <-time.After(patience):
		c.t.Fatalf("%v hangs; stderr:\n%s", c.cmd.Args, c.stderr())
	}
	return c
}

func (c *call) kill() {
	_ = c.cmd.Process.Kill()
	<-c.done
}

func (c *call) ended() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

func (c *call) stdout() string { return c.out.String() }
func (c *call) stderr() string { return c.err.String() }

// exits checks the exit status.
func (c *call) exits(status int) *call {
	c.t.Helper()
	if got := c.wait().cmd.ProcessState.ExitCode(); got != status {
		c.t.Fatalf("%q: exit status %d, want %d\nstdout:\n%s\nstderr:\n%s", c.cmd.Args, got, status, c.stdout(), c.stderr())
	}
	return c
}

func (c *call) ok() *call {
	c.t.Helper()
	return c.exits(0)
}

// says checks that each text is on stdout or stderr.
func (c *call) says(texts ...string) *call {
	c.t.Helper()
	for _, text := range texts {
		if all := c.stdout() + c.stderr(); text == "" || !strings.Contains(all, text) {
			c.t.Fatalf("%q does not say %q:\n%s", c.cmd.Args, text, all)
		}
	}
	return c
}

// decode reads a successful call's --json output.
func decode[T any](c *call) (value T) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(c.ok().stdout()), &value); err != nil {
		c.t.Fatalf("%q: %v in:\n%s", c.cmd.Args, err, c.stdout())
	}
	return value
}

// await polls until something has come about.
func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
