package kb

import (
	"cmp"
	"context"
	"slices"

	"errand/store"
)

const (
	// pool is how many passages each ranking offers to their fusion.
	pool = 100
	// scoringBudget is about how many passages are scored for a search. They are those with its rarest words.
	scoringBudget = 1500
)

// Hit is a passage that a search found.
type Hit struct {
	store.CitedPassage
	nearness float64 // in meaning; 0 if unknown
}

// Search returns a space's best passages, best first. The query is only ever words. If the embedding
// model does not answer, keywords alone decide.
func (b *Base) Search(ctx context.Context, spaceID int64, query string, limit int) ([]Hit, error) {
	view, terms := b.db.Read(ctx), termsOf(query)
	if len(terms) == 0 || limit <= 0 {
		return nil, nil
	}
	depth := limit
	if b.embedder != nil {
		depth = max(limit, pool)
	}
	ranked, err := byKeyword(view, spaceID, terms, depth)
	if err != nil {
		return nil, err
	}
	near, err := b.byMeaning(ctx, spaceID, query, depth)
	if err != nil {
		b.log.Warn("a search used keywords alone", "error", err)
	}
	if len(near) > 0 {
		ranked = fuse(depth, ranked, near)
	}
	return load(view, ranked[:min(len(ranked), limit)], near)
}

func byKeyword(view store.View, spaceID int64, terms []store.Term, limit int) ([]store.Scored, error) {
	counts := map[store.Term]int{}
	for _, term := range terms {
		count, err := view.CountPassages(spaceID, term, scoringBudget+1)
		if counts[term] = count; err != nil {
			return nil, err
		}
	}
	terms = slices.DeleteFunc(slices.Clone(terms), func(t store.Term) bool { return counts[t] == 0 })
	if len(terms) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(terms, func(a, b store.Term) int { return counts[a] - counts[b] })
	rare := 0
	for spent := 0; rare < len(terms) && spent+counts[terms[rare]] <= scoringBudget; rare++ {
		spent += counts[terms[rare]]
	}
	if rare > 0 && rare < len(terms) {
		if best, err := view.RankPassages(spaceID, terms, terms[:rare], limit); err != nil || len(best) == limit {
			return best, err
		}
	}
	return view.RankPassages(spaceID, terms, nil, limit)
}

// fuse adds up rankings, each scaled so that its best is 1 and whatever it left out is 0.
func fuse(depth int, rankings ...[]store.Scored) (fused []store.Scored) {
	sums := map[int64]float64{}
	for _, ranking := range rankings {
		floor := 0.0
		if len(ranking) == depth && ranking[depth-1].Score < ranking[0].Score {
			floor = ranking[depth-1].Score
		}
		for _, s := range ranking {
			sums[s.ID] += (s.Score - floor) / (ranking[0].Score - floor)
		}
	}
	for id, sum := range sums {
		fused = append(fused, store.Scored{ID: id, Score: sum})
	}
	slices.SortFunc(fused, bestFirst)
	return fused
}

func bestFirst(a, b store.Scored) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID))
}

func load(view store.View, ranked, near []store.Scored) ([]Hit, error) {
	if len(ranked) == 0 {
		return nil, nil
	}
	ids, places := make([]int64, len(ranked)), map[int64]int{}
	for i, s := range ranked {
		ids[i], places[s.ID] = s.ID, i
	}
	passages, err := view.Passages(ids)
	hits := make([]Hit, len(ranked))
	for _, p := range passages {
		hits[places[p.ID]].CitedPassage = p
	}
	for _, s := range near {
		if i, ok := places[s.ID]; ok {
			hits[i].nearness = s.Score
		}
	}
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.ID == 0 }), err
}
