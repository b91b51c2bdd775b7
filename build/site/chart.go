package site

import (
	"fmt"
	"slices"
	"time"
)

// chart is the view of chart.html: revisions by month.
type chart struct {
	Bars        string // An SVG path, in a box of 120 by 32.
	First, Last string
	Label       string
}

// chart draws the year that ends with the latest date, since a build reads no
// clock. It returns nil for too few dates to make a picture.
func (s *Site) chart(dates []time.Time) *chart {
	const months, width, height, shortest = 12, 10, 32, 3
	dates = slices.DeleteFunc(dates, time.Time.IsZero)
	if len(dates) < 2 {
		return nil
	}
	number := func(date time.Time) int { return date.Year()*12 + int(date.Month()) - 1 }
	last := slices.Max(each(dates, number))
	first := last - months + 1
	var counts [months]int
	total := 0
	for _, date := range dates {
		if month := number(date); month >= first {
			counts[month-first]++
			total++
		}
	}
	var bars []byte
	for i, count := range counts {
		if count > 0 {
			tall := shortest + (height-shortest)*count/slices.Max(counts[:])
			bars = fmt.Appendf(bars, "M%d %dv-%dh%dv%[3]dz", i*width+1, height, tall, width-2)
		}
	}
	name := func(month int) string { return fmt.Sprintf("%d-%02d", month/12, month%12+1) }
	return &chart{string(bars), name(first), name(last), s.N(total, "%d change in twelve months", "%d changes in twelve months")}
}
