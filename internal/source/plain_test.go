package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func inFolderOf(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestIncludesAreFound(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"main.cpp", "#include <vector>\n# include \"eval/a.h\"\n// #include \"old.h\"\n#include <b.h>", "eval/a.h lib/b.h"},
		{"src/main.rs", "pub mod a; mod b;\n/* mod old; */ include!(\"c.rs\");", "src/a.rs src/b/mod.rs src/c.rs"},
		{"bot.py", "import os, a as x\nfrom important import y\nfrom p.q import (r,\n s)\n'import old'", "a.py important.py p/__init__.py p/q/s.py"},
		{"bot", "#!/usr/bin/python3\nimport a", "a.py"},
		{"bot.js", "require('./a'); import {x} from \"./lib/b.js\" // require('./old')", "a.js lib/b.js"},
		{"Bot.java", "import ai.Search; Eval.of(x); // Old", "ai/Search.java Eval.java"},
	} {
		files := map[string]string{filepath.Dir(c.path) + "/old" + filepath.Ext(c.path): "", "old.h": "", "Old.java": ""}
		var want []string
		for path := range strings.FieldsSeq(c.want) {
			files[path], want = "", append(want, filepath.FromSlash(path))
		}
		files[c.path] = c.text
		inFolderOf(t, files)
		if got := Includes(c.path, []string{"lib"}); !slices.Equal(got, want) {
			t.Errorf("%s includes %v, want %v", c.path, got, want)
		}
	}
}

func TestPlainCopiesKeepTypesAndPrecedence(t *testing.T) {
	calls := strings.NewReplacer("A", `tune("a", 1, -9, 9)`, "N", `tune_int("n", 1, -9, 9)`)
	for _, c := range []struct{ path, text, want string }{
		{"bot.cpp", "x = util::A; y = 1-A / N;", "x = -2.0; y = 1-(-2.0) / 3;"},
		{"bot.py", "x = A ** 2 # A", "x = (-2.0) ** 2 # A"},
		{"bot.rs", "A.abs() + N as f64", "(-2.0_f64).abs() + 3_i32 as f64"},
		{"bot.cpp", `auto p = tune_array("p", {1, 2}, 0, 9);`, "auto p = std::array<double, 2>{4.0, 0.5};"},
		{"bot.cpp", `array<double, 2> p = tune_array("p", {1, 2}, 0, 9);`, "array<double, 2> p = {4.0, 0.5};"},
		{"bot.go", `p := tune_array("p", []float64{1, 2}, 0, 9)`, "p := []float64{4.0, 0.5}"},
	} {
		inFolderOf(t, map[string]string{c.path: calls.Replace(c.text)})
		got, _, err := Plain([]string{c.path}, nil, map[string]float64{"a": -2, "n": 3, "p_0": 4, "p_1": 0.5})
		if err != nil || string(got) != calls.Replace(c.want) {
			t.Errorf("%s became %s, %v", c.text, got, err)
		}
	}
}

func TestPlainCopiesTakeInTheirFiles(t *testing.T) {
	inFolderOf(t, map[string]string{
		"main.cpp": "#include <map>\n#include \"a.h\"\n#include \"a.h\"\nmain", "eval.cpp": "#include \"a.h\"\neval",
		"a.h": "#pragma once\n" + `tune("a", 1, 0, 9)`, "main.rs": "pub mod m; main", "m.rs": "inner", "bot.py": "import m", "m.py": "",
	})
	for roots, want := range map[string]string{"main.cpp a.h eval.cpp": "#include <map> 2.5 main eval", "main.rs m.rs": "pub mod m { inner } main"} {
		got, _, err := Plain(strings.Fields(roots), nil, map[string]float64{"a": 2.5})
		if err != nil || strings.Join(strings.Fields(string(got)), " ") != want {
			t.Errorf("%s became %q, %v", roots, got, err)
		}
	}
	if _, _, err := Plain([]string{"bot.py"}, nil, nil); err == nil || !strings.Contains(err.Error(), "--into") {
		t.Errorf("a script of two files: %v", err)
	}
}
