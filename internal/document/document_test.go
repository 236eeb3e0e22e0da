package document

import (
	"fmt"
	"strings"
	"testing"
)

// scalars lists a tree's values with their lines and paths.
func scalars(n *Node) (found []string) {
	if n.Kind == Scalar {
		return []string{fmt.Sprintf("%d %s=%s", n.line, n.path, n.Text)}
	}
	for _, child := range n.Children {
		found = append(found, scalars(child)...)
	}
	return found
}

func expect(t *testing.T, tree func(string) (*Node, error), text string, want ...string) {
	t.Helper()
	root, err := parse("c", []byte(text), tree)
	if err != nil {
		t.Errorf("%q: %v", text, err)
	} else if got := scalars(root); fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("%q:\n got %q\nwant %q", text, got, want)
	}
}

func TestTOMLValuesKeepTheirMeaningAndLine(t *testing.T) {
	expect(t, tomlTree, "a = 1_000\nb = 0x10\nc = +1_0.50\nd = 2024-01-02\ne = '0x10'\nf = true\ng = 2e3",
		"1 a=1000", "2 b=16", "3 c=10.5", "4 d=2024-01-02", "5 e=0x10", "6 f=true", "7 g=2000")
	expect(t, tomlTree, "a = 20.000\n'b' = {c = 20.000}\nd = [2.000]", "1 a=20.000", "2 b.c=20.000", "3 d[1]=2")
	expect(t, tomlTree, "a.b = 1\na.c = [\n2,\n[3],\n{d = 4}]", "1 a.b=1", "3 a.c[1]=2", "4 a.c[2][1]=3", "5 a.c[3].d=4")
	expect(t, tomlTree, "[[w]]\na = 1\n[x.y]\nb = 2\n[[w]]\n[w.z]\nc = 3\n[x]\nd = 4", "2 w[1].a=1", "7 w[2].z.c=3", "4 x.y.b=2", "9 x.d=4")
}

func TestStringsStayAsTyped(t *testing.T) {
	brackets := strings.Repeat("[", 200)
	expect(t, tomlTree, "a = '''\nscale = 2.000\n'''\nb = '"+brackets+"'", "1 a=scale = 2.000\n", "4 b="+brackets)
	expect(t, yamlTree, "a: |\n  if x:\n  \tpass\n  -\t1\n", "1 a=if x:\n\tpass\n-\t1\n")
	expect(t, yamlTree, "a:\n\tb: |\n\t\tif x:\n\n\t\t\tpass\n\t\t-\t1\n\tc: |\n\td:\n\t\t-\te: 1\n\t\t\tf: \"x\ty\"\n",
		"2 a.b=if x:\n\n\tpass\n-\t1\n", "7 a.c=", "9 a.d[1].e=1", "10 a.d[1].f=x\ty")
}

func TestTOMLErrorsHaveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\na = 2":                     "c:2: duplicate key",
		"a = 1\nA = 2":                     "c:2: A: duplicate key",
		"[a]\n[b]\n[a]":                    "c:3: duplicate key",
		"a = 1\n[[a]]":                     "c:2: duplicate key",
		"a = []\n[a.b]":                    "c:2: duplicate key",
		"\na = {b = 1, b = 2}":             "c:2: duplicate key",
		"\na = 0xffffffffffffffff":         "c:2: ",
		"\na = 2024-13-45":                 "c:2: ",
		"\na = 'open":                      "c:2: ",
		strings.Repeat("a.b = 1\n", 16000): "c: more than 30000 keys",
	} {
		if _, err := parse("c", []byte(text), tomlTree); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestOneAccentIsReadRightlyInAShortFile(t *testing.T) {
	for _, data := range []string{"a = 'é'", "a = 'é' # caf\xe9", "\xff\xfea\x00=\x00'\x00\xe9\x00'\x00"} {
		expect(t, tomlTree, data, "1 a=é")
	}
}

func TestAnotherEncodingIsToldToBeSavedAsUTF8(t *testing.T) {
	for _, data := range []string{"a = '\xe9'", "\xe9 = 1", "a\x00=\x001\x00", "\x00a\x00=\x001"} {
		_, err := parse("c", []byte(data), tomlTree)
		if err == nil || !strings.Contains(err.Error(), "as UTF-8") {
			t.Errorf("%q: got %v", data, err)
		}
	}
}
