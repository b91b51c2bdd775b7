package site

import (
	"strconv"

	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
)

// pager is the view of pager.html. It is nil where one page holds everything.
type pager struct {
	Previous, Next string
	Numbers        []tab // One with no Href is a gap.
}

// paginate spreads items over as many pages as they need, and at least one.
func paginate[T any](s *Site, first, template string, items []T, perPage int, view func(*page, []T, *pager) (any, error)) []output.File {
	files := make([]output.File, max(1, (len(items)+perPage-1)/perPage))
	for i := range files {
		files[i] = s.file(route.Paged(first, i+1), template, func(p *page) (any, error) {
			return view(p, items[i*perPage:min(len(items), (i+1)*perPage)], p.pager(first, i+1, len(files)))
		})
	}
	return files
}

func (p *page) pager(first string, current, last int) *pager {
	if last == 1 {
		return nil
	}
	view := &pager{}
	to := func(n int) string { return p.to(route.Paged(first, n)) }
	if current > 1 {
		view.Previous = to(current - 1)
	}
	if current < last {
		view.Next = to(current + 1)
	}
	const reach = 2
	for n := 1; n <= last; n++ {
		if distance := max(n-current, current-n); n == 1 || n == last || distance <= reach {
			view.Numbers = append(view.Numbers, tab{Text: strconv.Itoa(n), Href: to(n), Current: n == current})
		} else if distance == reach+1 {
			view.Numbers = append(view.Numbers, tab{Text: "…"})
		}
	}
	return view
}
