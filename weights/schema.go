package weights

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// A Schema ties a bot's struct of weights, W, to its Table. Each field declares one weight:
//
//	Voronoi    float64 `initial:"0.5" range:"0,1.5" about:"Each free cell that we reach first."`
//	ChefRadius int     `initial:"6" range:"0,20" off:"0" about:"…"`
//	Decay      float64 `initial:"0.1" range:"0.01,2" scale:"log" about:"…"`
//
// The weight's name is the field's in snake case, and an int field is an integer weight.
// scale:"choice" is for values with no order, and step:"0.5" allows only the minimum plus whole steps.
// With frozen:"true" a run leaves it alone, unless it is named for tuning.
type Schema[W any] struct {
	Game  string
	Table Table
}

// MustDeclare reads the declarations of W. It is meant for a package-level variable, and
// panics on a malformed tag, as that is a slip in the bot's source.
func MustDeclare[W any](game string) Schema[W] {
	var table Table
	for field := range reflect.TypeFor[W]().Fields() {
		w, err := declaredBy(field)
		if err != nil {
			panic(fmt.Sprintf("weights: field %s: %v", field.Name, err))
		}
		table = append(table, w)
	}
	if err := table.Validate(); err != nil {
		panic("weights: " + err.Error())
	}
	return Schema[W]{Game: game, Table: table}
}

// Bind fills a struct from a vector that has a value for every weight.
func (s Schema[W]) Bind(vector []float64) W {
	var bound W
	fields := reflect.ValueOf(&bound).Elem()
	for i, w := range s.Table {
		if w.Integer {
			fields.Field(i).SetInt(int64(vector[i]))
		} else {
			fields.Field(i).SetFloat(vector[i])
		}
	}
	return bound
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func declaredBy(field reflect.StructField) (Weight, error) {
	var slips []error
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		slips = append(slips, err)
		return value
	}
	low, high, _ := strings.Cut(field.Tag.Get("range"), ",")
	w := Weight{
		Name:    strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_$2")),
		Initial: number(field.Tag.Get("initial")),
		Min:     number(low),
		Max:     number(high),
		Integer: field.Type.Kind() == reflect.Int,
		Log:     field.Tag.Get("scale") == "log",
		Choice:  field.Tag.Get("scale") == "choice",
		Frozen:  field.Tag.Get("frozen") == "true",
		About:   field.Tag.Get("about"),
	}
	if off, ok := field.Tag.Lookup("off"); ok {
		w.Off = new(number(off))
	}
	if step, ok := field.Tag.Lookup("step"); ok {
		w.Step = number(step)
	}
	if !field.IsExported() || !w.Integer && field.Type.Kind() != reflect.Float64 {
		slips = append(slips, errors.New("a weight is an exported int or float64"))
	}
	if w.About == "" {
		slips = append(slips, errors.New("no about tag"))
	}
	return w, errors.Join(slips...)
}
