package document

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestAWindowsPathInDoubleQuotesIsExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("tools", 0o777), os.WriteFile("tools/tester.py", nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	for value, refused := range map[string]bool{
		`["target\release\bot.exe"]`:      true,
		`"target\release\bot --fast"`:     true,
		`["java", "-jar", "lib\ref.jar"]`: true,
		`"python tools\tester.py"`:        true,
		`".\new.exe"`:                     true,
		`"C:\Users\me\bot.exe"`:           true,
		`"src\main.rs"`:                   true,

		`"target\\release\\bot.exe"`:            false,
		`["sh", "-c", "echo one\nrun.sh"]`:      false,
		`["python", "-c", "import os\nos.x()"]`: false,
		`["cut", "-d", "\t", "a\tb"]`:           false,
	} {
		for name, text := range map[string]string{"a.toml": "command = " + value, "a.json": `{"command": ` + value + "}", "a.yaml": "\ncommand: " + value} {
			if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			if _, err := Read(name); (err != nil) != refused || refused && !strings.Contains(err.Error(), backslashCure) {
				t.Errorf("%s in %s: %v", value, name, err)
			}
		}
	}
}
