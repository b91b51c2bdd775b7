package main

import (
	"errors"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/lang/cjk"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/token/lowercase"
	"github.com/blevesearch/bleve/v2/analysis/token/porter"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"

	"github.com/skillmanac/skillmanac/build/trigger"
)

// scoreBleve ranks with a Bleve index in memory: tf-idf over name, description
// and body, with English stems and CJK bigrams.
func (s *set) scoreBleve() (result figures, err error) {
	mapping := bleve.NewIndexMapping()
	mapping.DefaultAnalyzer, mapping.StoreDynamic, mapping.DocValuesDynamic = "skills", false, false
	err = mapping.AddCustomAnalyzer(mapping.DefaultAnalyzer, map[string]any{
		"type": custom.Name, "tokenizer": unicode.Name,
		"token_filters": []string{cjk.WidthName, en.PossessiveName, lowercase.Name, cjk.BigramName, en.StopName, porter.Name},
	})
	if err != nil {
		return result, err
	}
	index, err := bleve.NewUsing("", mapping, bleve.Config.DefaultIndexType, bleve.Config.DefaultMemKVStore, nil)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, index.Close()) }()
	batch := index.NewBatch()
	for _, read := range s.skills {
		if err := batch.Index(read.Folder, map[string]string{"name": read.Name, "description": read.Description, "body": read.Body}); err != nil {
			return result, err
		}
	}
	if err := index.Batch(batch); err != nil {
		return result, err
	}
	result = s.score(func(text string) (ids []string) {
		query := bleve.NewDisjunctionQuery()
		for _, field := range []string{"name", "description", "body"} {
			match := bleve.NewMatchQuery(text)
			match.SetField(field)
			query.AddQuery(match)
		}
		request := bleve.NewSearchRequestOptions(query, trigger.Depth, 0, false)
		request.SortBy([]string{"-_score", "_id"})
		found, failure := index.Search(request)
		if err = errors.Join(err, failure); failure != nil {
			return nil
		}
		for _, hit := range found.Hits {
			ids = append(ids, hit.ID)
		}
		return ids
	})
	return result, err
}
