"""Tests that a review or the tutor studies in full only what seems to be an error, unless the user set a limit."""

import json

from helpers import ROOT, load

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.decision import Decision
from pizzacli.app.loading import read_record
from pizzacli.app.review.review import decision_budget, gradable, review_moves
from pizzacli.app.review.review_cache import ReviewCache

RECORD = read_record(json.loads((ROOT / "tests" / "cases" / "record-basso-mistakes.json").read_text()))
INDICES = gradable(RECORD)[:20]
DEFAULT = decision_budget(RECORD, Budget())


def reviews(budget):
    return dict(zip(INDICES, review_moves(RECORD, INDICES, budget, 1), strict=True))


def test_a_default_review_is_shorter_and_finds_the_same_errors():
    early, full = reviews(Budget()), reviews(Budget(DEFAULT.sims))
    errors = [index for index in INDICES if full[index].grade.loss >= 0.03]
    assert errors
    assert [early[index] for index in errors] == [full[index] for index in errors]
    assert DEFAULT.for_screening().sims in {each.sims for each in early.values()}
    assert DEFAULT.for_screening().sims not in {each.sims for each in full.values()}


def test_a_cached_screening_serves_a_default_review_but_not_a_limit_that_the_user_set():
    early, cache = reviews(Budget()), ReviewCache(RECORD)
    cache.add(early, DEFAULT, 1, None)
    assert set(cache.move_reviews(DEFAULT, seed=1)) == set(INDICES)
    assert set(cache.move_reviews(Budget(DEFAULT.sims))) == {i for i in INDICES if early[i].sims >= DEFAULT.sims}


def test_a_cached_full_search_serves_a_default_review():
    cache = ReviewCache(RECORD)
    cache.add(reviews(Budget(DEFAULT.sims)), Budget(DEFAULT.sims), 1, None)
    assert set(cache.move_reviews(DEFAULT)) == set(INDICES)


def test_the_tutor_screens_a_good_move_and_studies_a_bad_one():
    seen = load({"game": "basso", "pizza": [1, 3], "players": [{"hand": [1, 4, 4, 6, "x"]}, {"hand": 7}]}).seen_by(1)
    for text, sims in (("4*1", 400), ("pass", 4000)):
        decision = Decision(seen, Budget(4000, stops_early=True), 1, is_child=False)
        assert decision.review_move(seen.parse(text)).sims == sims
