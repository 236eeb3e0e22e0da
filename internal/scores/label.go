package scores

import (
	"regexp"
	"slices"
	"strings"
)

var (
	scoreWord = regexp.MustCompile(`(?i)([a-z]*)[ _-]?scored?`)
	// labelEnd leads from the word to its value, as in `Score = `, `"score": "` or `score is `.
	labelEnd = regexp.MustCompile(`(?i)^["']?(?:\s|\x{a0}|[:=|]|->|=>|- |\b(?:is|was|of)\b)+["'(\[$*]*`)
	// longLabelEnd does so after more words, as in `Score for seed 5: ` or `score_raw=`.
	longLabelEnd = regexp.MustCompile(`^[ _(\[][^:=,;]{1,30}[:=]\s*["']?`)
	// noScore is a value that says there is none.
	noScore = regexp.MustCompile(`(?i)^(?:(?:null|none|nil|n/a|undefined|invalid|error|fail\w*|wa|tle)\b|$)`)
	// spacedGroups are thousands after plain blanks, or else further numbers.
	spacedGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?\b`)
	// tailOfNumeral is kept with the digits, so that 12k or 0x1F fails rather than pass for 12 or 0.
	tailOfNumeral = regexp.MustCompile(`^(?:[kKMG]|x[[:xdigit:]]+)\b`)
	summary       = regexp.MustCompile(`(?i)\b(?:total|final|result|sum)\b`)
	testersLine   = regexp.MustCompile(`^Score = \S+\s*$`)
)

// plainLabels name the score itself. Others, such as "best score", are more often a bot's own notes.
var plainLabels = []string{"score", "final score", "total score", "your score", "the score"}

func (c find) isPlain() bool { return slices.Contains(plainLabels, c.label) }

// chooseLabelled returns the last score with a plain label, on stdout or else on stderr, or
// failing that with any label. Its rivals are what a person might take instead.
func chooseLabelled(streams []stream) (chosen find, rivals []find, found bool) {
	all := make([][]find, len(streams))
	for i, s := range streams {
		all[i] = labelled(s)
	}
	for _, eligible := range []func(find) bool{find.isPlain, func(find) bool { return true }} {
		for i, finds := range all {
			for j, c := range slices.Backward(finds) {
				switch {
				case !eligible(c):
				case !found:
					chosen, found = c, true
					rivals = slices.Concat(c.neighbours(streams[i]), finds[j+1:])
				case c.stream != chosen.stream || c.label != chosen.label || c.line == chosen.line:
					rivals = append(rivals, c) // earlier lines with the same label are only progress
				}
				if eligible(c) && c.stream != chosen.stream {
					break
				}
			}
		}
		if found {
			break
		}
	}
	// A number that is all of stdout is no stray, unless it is the answer that AtCoder's tester has scored.
	if first := streams[0]; found && chosen.stream != first.name && isNumeral(first.text) && !testersLine.MatchString(chosen.line) {
		line := strings.TrimSpace(first.text)
		lone := find{stream: first.name, line: line, end: len(line)}
		if !chosen.isPlain() {
			return lone, []find{chosen}, true
		}
		rivals = append(rivals, lone)
	}
	return chosen, rivals, found
}

// labelled returns the values that follow the word "score", outside comments.
func labelled(s stream) (finds []find) {
	for rest := s.text; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if !strings.Contains(line, "core") && !strings.Contains(line, "CORE") || isComment(line) {
			continue
		}
		if next, _, _ := strings.Cut(rest, "\n"); strings.HasSuffix(strings.TrimSpace(line), ":") && isNumeral(next) {
			line += " " + next
		}
		for _, word := range scoreWord.FindAllStringSubmatchIndex(line, -1) {
			label := strings.TrimSpace(strings.ToLower(line[word[2]:word[3]]) + " score")
			if c, found := valueAfter(find{stream: s.name, line: line, start: word[1], label: label}); found {
				finds = append(finds, c)
			}
		}
	}
	return finds
}

// valueAfter moves a find from the end of the word "score" to its value.
func valueAfter(c find) (find, bool) {
	rest := c.line[c.start:]
	short, long := labelEnd.FindString(rest), longLabelEnd.FindString(rest)
	value := leadingNumeral.FindString(rest[len(short):])
	numbered := !strings.ContainsAny(short, ":=") && strings.HasPrefix(rest[len(short)+len(value):], ":") // as in "Score 3: 250"
	switch {
	case short != "" && value != "" && !numbered:
		c.start += len(short)
	case strings.ContainsAny(short, ":=") && noScore.MatchString(rest[len(short):]) && c.isPlain():
		c.start, value = c.start+len(short), noScore.FindString(rest[len(short):])
	case long != "" && leadingNumeral.MatchString(rest[len(long):]):
		c.start, c.label, value = c.start+len(long), c.label+" of", leadingNumeral.FindString(rest[len(long):])
	default:
		return c, false
	}
	c.end = c.start + len(value)
	c.end += len(tailOfNumeral.FindString(c.line[c.end:]))
	if spaced := spacedGroups.FindString(c.line[c.start:]); spaced != "" && !timeUnit.MatchString(c.line[c.start+len(spaced):]) {
		c.end = c.start + len(spaced)
	}
	return c, true
}

// arithmetic is what stands between two numbers that have no word between them.
var arithmetic = regexp.MustCompile(`^[^\pL,;("]*$`)

// neighbours returns the unlabelled numbers that could be meant by a label: the first of several
// groups, one that follows with no word between, or a stream's closing total.
func (c find) neighbours(s stream) (finds []find) {
	if first := leadingNumeral.FindString(c.text()); len(first) < len(c.text()) {
		finds = append(finds, find{stream: c.stream, line: c.line, start: c.start, end: c.start + len(first)})
	}
	for _, n := range numbersIn(c.stream, c.line) {
		if n.start > c.end {
			if !n.isTime() && arithmetic.MatchString(c.line[c.end:n.start]) {
				finds = append(finds, n)
			}
			break
		}
	}
	for last := range linesBackward(s.text) {
		if last != c.line && !isComment(last) && (isNumeral(last) || summary.MatchString(last)) {
			finds = append(finds, slices.DeleteFunc(numbersIn(c.stream, last), find.isTime)...)
		}
		break
	}
	return finds
}
