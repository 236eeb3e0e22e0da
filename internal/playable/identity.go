package playable

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"bottune/weights"
)

// An Identity holds a hash of each thing that decides how games end, under the words by which
// a refusal names it. Only hashes travel, so it gives away no command.
type Identity map[string]string

// WeightsIdentity starts an identity with the weights' declarations.
func WeightsIdentity(table weights.Table) Identity {
	id := Identity{}
	var order []string
	for _, w := range table {
		// Initial values stay out: every job has its own, and an export rewrites them.
		declared := fmt.Sprintln(w.Min, w.Max, w.Integer, w.Log, w.Choice, w.Step)
		if w.Off != nil {
			declared += fmt.Sprint(*w.Off)
		}
		id.Add("the weight "+w.Name, []byte(declared))
		order = append(order, w.Name)
	}
	id.Add("the list of weights", fmt.Append(nil, order))
	return id
}

// Add hashes some content under a name.
func (id Identity) Add(name string, content []byte) {
	const kept = 8 // bytes; it guards against accidents
	hash := sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	id[name] += fmt.Sprintf("%x", hash[:kept])
}

// Differences names what is not the same in two identities.
func (id Identity) Differences(other Identity) []string {
	both := maps.Clone(id)
	maps.Copy(both, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool { return id[name] == other[name] })
}
