package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"seckill/domain"
)

// maxListedColumns bounds the columns that a report lists, and that are searched for stock and pictures.
const maxListedColumns = 500

var (
	stockName = regexp.MustCompile(`stock|qty|quant|inventor|onhand|availab|units|pieces|^count$|bestand|lager|menge|anzahl|` +
		`voorraad|aantal|cantidad|existencia|estoque|giacenza|ilość|остат|количество|库存|庫存|在庫|数量|數量|재고|수량`)
	// notStockName matches a threshold, a limit for one order, or a yes or no.
	notStockName = regexp.MustCompile(`(?i)(\b|_)(low|min|max|minimum|maximum)(\b|_)|\?`)
	count        = regexp.MustCompile(`^\d[\d., ]{0,9}$`)

	pictureName = regexp.MustCompile(`imag|img|photo|foto|picture|thumbnail|bild|afbeelding|immagin|фото|изображ|图|圖|画像|이미지`)
	pictureFile = regexp.MustCompile(`(?i)\.(jpe?g|png|webp|gif|avif)\b`)
)

// survey describes a file's columns, and finds stock and pictures in those that are left out.
type survey struct {
	columns []domain.Column
	// suspects are the columns left out that have yet to show stock or pictures.
	suspects []suspect
	// dropped holds the names of those that have.
	dropped map[field][]string
}

type suspect struct {
	column  int
	meaning field
	// isNamedSo is true if the column's name suggests that meaning.
	isNamedSo bool
}

func newSurvey(t *table, chosen choices) *survey {
	s := &survey{dropped: map[field][]string{}}
	seeksStock := chosen[stock] == nil && !t.has(stock)
	// Shopify and WooCommerce have one column for a product's pictures. Those in other columns belong to plug-ins.
	seeksPictures := chosen[pictures] == nil && (!t.has(pictures) || t.format.name == ownLayout || t.format.name == otherLayout)
	for i, name := range t.names[:min(len(t.names), maxListedColumns)] {
		meaning := t.meaning(i)
		s.columns = append(s.columns, domain.Column{Name: t.name(i), Meaning: string(meaning)})
		if meaning != "" {
			continue
		}
		// In an unknown layout, the stock may go by any name.
		isNamedSo := stockName.MatchString(normalName(name)) && !notStockName.MatchString(name)
		if seeksStock && (isNamedSo || t.format.name == otherLayout) {
			s.suspects = append(s.suspects, suspect{i, stock, isNamedSo})
		}
		if seeksPictures {
			s.suspects = append(s.suspects, suspect{i, pictures, pictureName.MatchString(normalName(name))})
		}
	}
	for _, row := range t.ahead {
		for i, cell := range row.cells[:min(len(row.cells), len(s.columns))] {
			s.columns[i].Example = cmp.Or(s.columns[i].Example, strings.Clone(clip(strings.TrimSpace(cell), maxNameLength)))
		}
		s.look(row.cells)
	}
	return s
}

// look searches one row for stock and pictures that would be dropped.
func (s *survey) look(cells []string) {
	s.suspects = slices.DeleteFunc(s.suspects, func(c suspect) bool {
		if c.column >= len(cells) || !c.isBorneOutBy(strings.TrimSpace(cells[c.column])) {
			return false
		}
		column := &s.columns[c.column]
		s.dropped[c.meaning] = append(s.dropped[c.meaning], column.Name)
		if c.isNamedSo || c.meaning == pictures {
			column.Suggestion = string(c.meaning)
		}
		return true
	})
}

func (c suspect) isBorneOutBy(cell string) bool {
	if c.meaning == stock {
		return count.MatchString(cell) && (c.isNamedSo || !strings.ContainsAny(cell, ".,"))
	}
	isAddress := strings.HasPrefix(cell, "http")
	return isAddress && c.isNamedSo || (isAddress || c.isNamedSo) && pictureFile.MatchString(cell)
}

// check refuses a file whose stock or pictures would be dropped.
func (s *survey) check() error {
	const mostNamed = 12
	var what, names []string
	for _, meaning := range []field{stock, pictures} {
		if found := s.dropped[meaning]; len(found) > 0 {
			what, names = append(what, string(meaning)), append(names, found[:min(len(found), mostNamed)]...)
		}
	}
	if len(what) == 0 {
		return nil
	}
	return domain.Invalid("file", "columns_dropped",
		"seems to have {what} in columns that would be left out: {columns}. Say which column is which, or that you do without",
		strings.Join(what, " and "), names)
}
