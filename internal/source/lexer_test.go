package source

import (
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// traps are texts in which REAL is a call and GHOST only looks like one. A ~ stands for a backquote.
var traps = map[string][]string{
	"bot.cpp": {
		"s = R\"(\n in/*.txt\n)\"; REAL /* end */", `u8R"x( )" GHOST )x"; REAL`, "// x\rREAL\r", "// on \\\r\n GHOST\nREAL",
		"// \x95\\\nREAL", "puts(\"a\\\n/*\"); REAL /**/", `n = 1'000; c = '/*'; REAL /**/`, "#error don't\nREAL", `/* /* */ REAL`, `FOUR"("; REAL`,
	},
	"bot.rs": {
		"\"usage:\n in/*.txt\n\"; REAL /* end */", `/* old /* x */ GHOST */ REAL`, `r##"a "# GHOST"##; br"\"; REAL`,
		`['\u{22}', '\'', '"', b'"']; REAL`, `'a: loop { r#type = REAL; break 'a }`,
	},
	"bot.py": {
		`"""a \""" GHOST """; REAL`, `r'\'' + 'GHOST'; REAL`, `f"{x:#>{n}} {{ {d["#"]}" + f'{REAL:.2f} GHOST'`,
		"f'''\n{ {1: 2}[1] } \" GHOST'''; REAL", "# x\rREAL", `"""ends in a quote\""""; REAL`,
	},
	"bot.js": {
		`s.split(/[+\-/*]/); REAL /** doc */`, `p.replace(/\/*$/, ""); REAL /** doc */`, `log(~a \~ GHOST~); REAL; log(~c~)`,
		`x = ~${f("~", ~${{a: 1}.a}~)} GHOST ${REAL}~`, `i++ / 2 + REAL / 3`, `a[0] /* half */ / REAL / 2`, `if (ok(x)) /"/.test(y); REAL`,
		`return /GHOST/.test(s) || REAL`, "// why\n/'/.test(s); REAL", "x = a\n  / REAL / 2",
	},
	"bot.cs": {
		`@"c:\" + REAL`, "@\"\n\"\" /*\"; REAL /**/", `"""" """ GHOST """"; REAL`, `$"{(a ? "/*" : "")}{x:0'} {REAL}" /**/`, "#region a/*\nREAL /**/",
	},
	"Bot.java":  {"\"\"\"\n \\\"\"\" GHOST\n\"\"\"; REAL"},
	"bot.go":    {`~\~ + REAL + ~GHOST~`},
	"bot.kt":    {`/* /* */ GHOST */ """\""" + "${f("/*")}" + REAL /**/`},
	"bot.swift": {`/* /* */ GHOST */ #"GHOST \"# + "\(REAL)"`},
	"bot.dart":  {`r'\' + '''GHOST''' + REAL`},
	"bot.d":     {`/+ /+ +/ GHOST +/ REAL`},
	"bot.zig":   {"\\\\ GHOST /*\nREAL"},
	"bot.php":   {"# GHOST\n$s = <<<TEXT\nGHOST it's\nTEXT;\nREAL"},
	"bot.rb":    {"=begin\nGHOST\n=end\ns = <<-TEXT\n GHOST\n TEXT\n%q{GHOST}; x = /#/; \"#{REAL}\""},
	"bot.pl":    {"=pod\nGHOST\n=cut\n$#a + REAL\n__END__\nGHOST"},
	"bot.sh":    {"echo $# REAL # GHOST"},
	"bot.lua":   {"--[[\nGHOST\n]] s = [==[ ]] GHOST ]==] .. '--' .. REAL"},
	"bot.r":     {`r"(" GHOST)"; REAL # GHOST`},
	"bot.jl":    {"#= #= =#\nGHOST =# a' * REAL * b'"},
	"bot.nim":   {"#[ #[ ]#\nGHOST ]# r\"\\\" & REAL"},
	"bot.hs":    {"{- {- -} GHOST -} a' --> REAL -- GHOST"},
	"bot.ml":    {"(* (* *) GHOST *) {|GHOST|} REAL"},
	"bot.fs":    {"(* GHOST *) (*) 2 (REAL) // GHOST"},
	"bot.pas":   {"{ GHOST } (* GHOST *) '\\' + REAL"},
	"bot":       {"#!/usr/bin/env python3\n# GHOST\n1 // REAL"},
	"bot.vb":    {`"\" & REAL ' GHOST`},
}

var bait = strings.NewReplacer("REAL", `tune("real", 1, 0, 2)`, "GHOST", `tune("ghost", 1, 0, 2)`, "~", "`").Replace

func TestOnlyCodeDeclares(t *testing.T) {
	for path, texts := range traps {
		for _, text := range texts {
			file, err := Parse(path, []byte(bait(text)))
			if err != nil {
				t.Errorf("%q: %v", text, err)
			} else if len(file.Weights) != 1 || file.Weights[0].Name != "real" {
				t.Errorf("%s: %q declares %+v; its mask is %q", path, text, file.Weights, file.code)
			}
		}
	}
}

// This package's own files are full of quotes in quotes.
func TestMaskAgreesWithGosOwnScanner(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := []byte(string(text))
		var s scanner.Scanner
		file := token.NewFileSet().AddFile(path, -1, len(text))
		s.Init(file, text, nil, scanner.ScanComments)
		for at, kind, literal := s.Scan(); kind != token.EOF; at, kind, literal = s.Scan() {
			if filler, masked := map[token.Token]string{token.COMMENT: " ", token.STRING: `"`, token.CHAR: `"`}[kind]; masked {
				copy(want[file.Offset(at):], strings.Repeat(filler, len(literal)))
			}
		}
		if got, err := syntaxOf(path).mask(string(text)); err != nil || got != string(want) {
			t.Errorf("%s is masked as\n%s\n%v", path, got, err)
		}
	}
}
