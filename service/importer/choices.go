package importer

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"seckill/domain"
)

// meanings are what a person can say that a column is.
var meanings = []field{handle, title, description, variantName, sku, price, stock, pictures, shopifyStatus, wooID, wooType, wooParent, wooSummary}

// choices say which columns have each meaning. A meaning with no columns is waived.
type choices map[field][]string

// parseChoices reads a list such as "title=Name,price=#4,pictures=Photo*,stock=".
func parseChoices(list string) (choices, error) {
	chosen := choices{}
	for pair := range strings.SplitSeq(list, ",") {
		if !isFilled(pair) {
			continue
		}
		meaning, column, isPair := strings.Cut(pair, "=")
		f := field(normalName(meaning))
		if !isPair || !slices.Contains(meanings, f) {
			return nil, domain.Invalid("columns", "not_a_column_choice",
				"must be pairs such as stock=Quantity, each beginning with one of {allowed}, and {given:.60q} is not", meaningNames(), pair)
		}
		chosen[f] = append(chosen[f], strings.TrimSpace(column))
	}
	return chosen, nil
}

func meaningNames() (names []string) {
	for _, f := range meanings {
		names = append(names, string(f))
	}
	return names
}

// format is how to read a file whose header the shop does not know.
func (c choices) format() *format {
	if len(c[wooType]) > 0 {
		return wooFormat()
	}
	return otherFormat()
}

// apply puts the choices in place of what the header's names suggest.
func (h *header) apply(chosen choices) error {
	for _, meaning := range slices.Sorted(maps.Keys(chosen)) {
		columns, err := h.find(chosen[meaning])
		if err != nil {
			return err
		}
		most := max(1, map[field]int{variantName: maxOptions, pictures: maxListedColumns}[meaning])
		if len(columns) > most {
			return domain.Invalid("columns", "too_many_columns",
				"gives {count} columns for {meaning}, which takes {most}: name one by its number, such as #{number}",
				len(columns), meaning, most, columns[0]+1)
		}
		h.assign(meaning, columns)
	}
	return nil
}

func (h *header) assign(meaning field, columns []int) {
	maps.DeleteFunc(h.columns, func(f field, i int) bool {
		return f.meaning() == meaning && (f != variantPicture || !slices.Contains(columns, i))
	})
	if meaning == variantName {
		h.chooseOptions(columns)
	}
	if meaning == pictures {
		h.morePictures = nil
	}
	for n, i := range columns {
		switch {
		case meaning == variantName:
			h.columns[option(n+1)] = i
		case n == 0:
			h.columns[meaning] = i
		default:
			h.morePictures = append(h.morePictures, i)
		}
	}
}

// find returns the columns that are given by name, by the start of a name and *, or by # and a number.
func (h header) find(wanted []string) (columns []int, err error) {
	names := make([]string, len(h.names))
	for i, name := range h.names {
		names[i] = normalName(name)
	}
	for _, given := range slices.DeleteFunc(slices.Clone(wanted), func(given string) bool { return given == "" }) {
		found := matching(names, given)
		if len(found) == 0 {
			return nil, domain.Invalid("columns", "unknown_column", "names {given:.60q}, which is not in the header, row {row}", given, h.row)
		}
		columns = append(columns, found...)
		if len(columns) > maxListedColumns {
			break // No meaning takes so many.
		}
	}
	return columns, nil
}

func matching(names []string, given string) (columns []int) {
	if digits, isNumbered := strings.CutPrefix(given, "#"); isNumbered {
		if number, err := strconv.Atoi(digits); err == nil && number >= 1 && number <= len(names) {
			return []int{number - 1}
		}
	}
	wanted, isPrefix := normalName(given), strings.HasSuffix(given, "*")
	for i, name := range names {
		if wanted != "" && (name == wanted || isPrefix && strings.HasPrefix(name, wanted)) {
			columns = append(columns, i)
		}
	}
	return columns
}
