package weights

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"bottune/internal/document/saved"
)

var sampleVector = []float64{0.25, -1.5, 7, 0.03, 0}

func TestFormat1OpensWithLaterWeightsOff(t *testing.T) {
	f, err := schema.Table.Read("toy", "testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(f.Vector, sampleVector) || *f.Origin != (Origin{Seed: math.MinInt64, Games: 20000}) {
		t.Errorf("got %v from %v", f.Vector, f.Origin)
	}
	if len(f.Notes) != 1 || !strings.Contains(f.Notes[0], "threat: switched off") {
		t.Errorf("notes = %q", f.Notes)
	}
}

func TestHowAFileIsSavedDoesNotMatter(t *testing.T) {
	sample, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	files := saved.Ways(string(sample))
	for name, text := range map[string]string{
		"key order":       `{"weights": {"decay": 0.03, "radius": 7, "protein_a": -1.5, "voronoi": 0.25}, "game": "toy", "format": 1}`,
		"letter case":     `{"FORMAT": 1, "Game": "TOY", "Weights": {"Voronoi": 0.25, "PROTEIN_A": -1.5, "radius": 7, "decay": 0.03}}`,
		"quoted numbers":  `{"format": "1", "weights": {"voronoi": "0.25", "protein_a": " -1.5", "radius": "7", "decay": ".03"}}`,
		"other spellings": `{"format": 1.0, "weights": {"voronoi": 25e-2, "protein_a": -1.50, "radius": 7.0, "decay": 3E-2}}`,
		"comments":        "// mine\n{\"weights\": {\"voronoi\": 0.25, /* hm */ \"protein_a\": -1.5, \"radius\": 7, \"decay\": 0.03,},} // end",
	} {
		files[name] = []byte(text)
	}
	for name, data := range files {
		if f, err := schema.Table.Decode("toy", "w.json", data); err != nil || !slices.Equal(f.Vector, sampleVector) {
			t.Errorf("%s: got %v, %v", name, f.Vector, err)
		}
	}
}

func TestABareFileChangesInitial(t *testing.T) {
	f, err := schema.Table.Decode("toy", "w.json", []byte(`{"voronoi": 0.6}`))
	if want := []float64{0.6, 0.35, 4, 0.1, 2}; err != nil || !slices.Equal(f.Vector, want) || f.Notes != nil {
		t.Errorf("got %+v, %v; want %v", f, err, want)
	}
	f, err = Table{{Name: "format", Max: 9}}.Decode("toy", "w.json", []byte(`{"format": 5}`))
	if err != nil || f.Vector[0] != 5 {
		t.Errorf("a weight called format: got %v, %v", f.Vector, err)
	}
}

var brokenFiles = map[string]string{
	"{\n\"voronoi\": 0,5\n}":                       `w.json:2: "0,5" has a comma`,
	`{"voronoi": "0,5"}`:                           `w.json:1: voronoi: "0,5" has a comma`,
	"{\"voronoi\": 0.5,\n \"Voronoi\": 0.6}":       `w.json:2: Voronoi: duplicate key`,
	`{"vornoi": 0.5}`:                              `unknown weight "vornoi" (did you mean "voronoi"?`,
	`{"voronoi": NaN}`:                             `w.json:1: NaN is not a finite number`,
	`{"voronoi": "-inf"}`:                          `voronoi: -inf is not a finite number`,
	`{"voronoi": 1e999}`:                           `not a finite number`,
	`{"voronoi": "0x1p-2"}`:                        `is not a number`,
	`{"voronoi": 1.5}`:                             `voronoi: 1.5 is out of its range, 0 to 1`,
	`{"radius": 2.9}`:                              `radius: 2.9 is not a whole number`,
	`{"voronoi": null}`:                            `voronoi: has no value`,
	`{"voronoi": true}`:                            `"true" is not a number`,
	`{"voronoi": [1]}`:                             `expected a single value`,
	`{“voronoi”: 1}`:                               `curly quotes`,
	`{"game": "snake", "weights": {}}`:             `these weights are for "snake", not for "toy"`,
	`{"format": 2, "new": 1, "weights": {}}`:       `format: 2 is newer`,
	`{"format": 1, "wieghts": {}}`:                 `did you mean "weights"`,
	`{"format": 1}`:                                `"weights" must be an object`,
	`[0.5, 0.35]`:                                  `expected keys with values`,
	`{"voronoi": 0.5} {"voronoi": 0.6}`:            `w.json:1: invalid character`,
	`{"voronoi": 0.`:                               `w.json:1:`,
	" \n":                                          `the file is empty`,
	"PK\x03\x04\x00\x00":                           `not a text file`,
	`{"a":` + strings.Repeat("[", 1e6):             `nested more than`,
	`{"` + strings.Repeat("long", 1e5) + `": 0.5}`: `unknown weight`,
}

func TestABrokenFileGetsOneLineWithItsCause(t *testing.T) {
	for text, cause := range brokenFiles {
		_, err := schema.Table.Decode("toy", "w.json", []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), "w.json") || !strings.Contains(err.Error(), cause) ||
			strings.Contains(err.Error(), "\n") || len(err.Error()) > 500 {
			t.Errorf("%.40q: got %.500v, want one line with %q", text, err, cause)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(schema.Table.Encode(File{Game: "toy", Vector: sampleVector, Origin: &Origin{Seed: 1, Games: 2}}))
	for text := range brokenFiles {
		f.Add([]byte(text[:min(len(text), 100)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := schema.Table.Decode("toy", "w.json", data)
		if err != nil {
			return
		}
		if err := schema.Table.Check(file.Vector); err != nil {
			t.Fatalf("accepted %v", err)
		}
		again, err := schema.Table.Decode("toy", "w.json", schema.Table.Encode(file))
		if err != nil || !slices.Equal(again.Vector, file.Vector) {
			t.Fatalf("%v came back as %v, %v", file.Vector, again.Vector, err)
		}
	})
}
