import pytest

from drawn_collections import draw_folder, drawn, named, names
from ladeca import LadecaError
from ladeca.semantics.statements import statements
from ladeca_indexes import Index, borders, catalogue, review, workflow
from ladeca_indexes.suggesting import suggest_terms

COAST, SEA, STILL_LIFE = "25H13", "25H23", "41E"


def sources(index, code):
    return {a.image.path.name: a.source for a in index.assignments() if a.term.code == code}


def test_only_her_own_examples_count_as_her_verdict(index, colour_word):
    examples = names(index.art.select(colour_word("red").positives))
    assert workflow.finish(index, "red", COAST) == 20
    assert sources(index, COAST) == {
        n: "user" if n in examples else "word" for n in names(named(index.art.images, "red"))
    }
    assert len(index.pictures("25H")) == 20
    assert workflow.standing(index)[:3] == (60, 20, 4)


def test_a_proposed_set_is_nobodys_verdict_and_beginning_can_be_undone(index):
    initial = next(workflow.initial_sets(index))
    assert initial.cell_size == 60
    workflow.begin(index, "first", initial.images, yes=initial.images[:1])
    workflow.finish(index, "first", COAST)
    assert [a.image for a in index.assignments(confirmed=True)] == [initial.images[0]]
    before = sources(index, COAST)
    index.journal.undo()
    assert (sources(index, COAST), index.categories()[0].terms) == ({}, ())
    index.journal.undo()
    assert "first" not in index.words
    index.journal.redo()
    index.journal.redo()
    assert sources(Index(index.art), COAST) == before


def test_steps_of_all_sorts_are_undone_and_redone(index, recatalogue):
    recatalogue(lambda name: "41E" if name.startswith("green") else "")
    red, blue = named(index.art.images, "red")[:4], named(index.art.images, "blue")[:4]

    def now():
        said = {tuple(statement) for statement in statements(index.words)}
        terms = index.thesauri.temporary.terms()
        return list(index.assignments()), index.categories(), set(index.words), said, terms, workflow.standing(index)

    steps = [
        lambda: workflow.set_target(index, 3),
        lambda: catalogue.read_field(index, "Iconclass"),
        lambda: catalogue.form_words(index, "Iconclass"),
        lambda: index.add_term("cliffs", COAST),
        lambda: workflow.begin(index, "red", yes=red, no=blue, facet="genre"),
        lambda: workflow.finish(index, "red", "cliffs"),
        lambda: workflow.begin(index, "blue", yes=blue, no=red, facet="genre"),
        lambda: workflow.finish(index, "blue", SEA),
        lambda: index.judge(SEA, yes="red-discs-5.png", no="blue-discs-5.png"),
        lambda: workflow.drop(index, "blue"),
    ]
    states = [now()]
    for step in steps:
        step()
        states.append(now())
        assert states[-1] != states[-2]
    for earlier in states[-2::-1]:
        index.journal.undo()
        assert now() == earlier
    for later in states[1:]:
        index.journal.redo()
        assert now() == later


def test_a_new_step_ends_redoing(index):
    index.judge(COAST, yes="red-discs-0.png")
    index.journal.undo()
    index.judge(SEA, yes="red-discs-1.png")
    with pytest.raises(LadecaError, match="nothing to redo"):
        index.journal.redo()
    assert [a.term.code for a in index.assignments()] == [SEA]


def test_the_next_set_comes_from_the_coarsest_cell_of_her_words_or_terms(index, colour_word):
    colour_word("red")
    by_words = next(workflow.initial_sets(index))
    workflow.finish(index, "red", COAST)
    for initial in (by_words, next(workflow.initial_sets(index))):
        assert (initial.cell_size, named(initial.images, "red")) == (40, [])


def test_nothing_is_proposed_once_the_target_is_reached(index):
    index.judge(COAST, yes=index.art.images[:30])
    index.judge(SEA, yes=index.art.images[30:])
    workflow.set_target(index, 30)
    assert (list(workflow.initial_sets(index)), workflow.standing(index).within_target) == ([], 60)
    workflow.set_target(index, 29)
    assert (next(workflow.initial_sets(index)).cell_size, workflow.standing(index).within_target) == (30, 0)


def test_corrections_and_catalogues_alter_no_accepted_term(index, colour_word, recatalogue):
    word = colour_word("red")
    workflow.finish(index, "red", COAST)
    before = sources(index, COAST)
    index.words["red"] = word.correct(index.art, ["blue-discs-3.png"], ["red-discs-0.png", "red-discs-5.png"])
    recatalogue(lambda name: SEA)
    assert sources(index, COAST) == before


def test_renaming_and_deleting_a_word_alter_no_term(index, colour_word):
    colour_word("red")
    workflow.finish(index, "red", COAST)
    before = list(index.assignments())
    index.words.rename("red", "scarlet")
    assert (list(Index(index.art).assignments()), index.categories()[0].word) == (before, "scarlet")
    del index.words["scarlet"]
    assert (list(Index(index.art).assignments()), index.categories()) == (before, [])


def test_verdicts_outlast_a_rescan_and_a_removal(index, tmp_path):
    scan = tmp_path / "scan.png"
    drawn("red", "discs", 30).save(scan)
    index.art.add(scan, network=False)
    index.judge(COAST, yes="scan.png")
    index.judge(SEA, no="scan.png")
    drawn("red", "discs", 30, size=(256, 192)).save(scan)
    index.art.add(scan, network=False)
    assert sources(index, COAST) == {"scan.png": "user"}
    assert index.state().barred(index.thesauri.one(SEA).uri).sum() == 1
    index.judge(STILL_LIFE, yes=["red-discs-0.png", "red-discs-1.png"])
    removed = index.art.image("red-discs-0.png").path
    index.art.remove(removed)
    assert sources(index, STILL_LIFE) == {"red-discs-1.png": "user"}
    index.art.add(removed, network=False)
    assert sources(index, STILL_LIFE) == {"red-discs-0.png": "user", "red-discs-1.png": "user"}


def test_examples_that_she_did_not_judge_are_guesses(index, colour_word):
    colour_word("red")
    assert workflow.finish(index, "red", COAST, as_guesses=True) == 20
    assert set(sources(index, COAST).values()) == {"word"}


def test_a_no_to_two_terms_together_spares_the_confirmed_one(index):
    index.judge(COAST, yes=["red-discs-0.png", "red-discs-1.png"])
    index.judge(SEA, yes="red-discs-1.png")
    index.judge([COAST, SEA], no=["red-discs-0.png", "red-discs-1.png"])
    assert (sources(index, COAST), sources(index, SEA)) == ({"red-discs-0.png": "user"}, {})


@pytest.fixture
def overreached(index, colour_word):
    """A facet in which "red" has guessed its two terms for a blue picture too."""
    for colour, terms in ("red", [COAST, SEA]), ("blue", STILL_LIFE):
        colour_word(colour)
        workflow.finish(index, colour, terms, "genre")
    state, terms = index.state(), index.terms([COAST, SEA])
    with index.journal.step("A wrong guess"):
        for term in terms:
            index.guess(state, term.uri, state.mask([index.art.select("blue-discs-5.png").positions]), "red")
    return index


def test_sharing_out_takes_back_all_the_guesses_of_a_renamed_word(overreached):
    overreached.words.rename("red", "scarlet")
    borders.share_out(overreached, "genre")
    assert [a.term.code for a in overreached.assignments("blue-discs-5.png")] == [STILL_LIFE]


def test_a_sample_is_asked_about_but_all_are_shared_out(overreached, monkeypatch):
    whole = borders.borders(overreached, "genre")
    monkeypatch.setattr(borders, "MOST_WEIGHED", 7)
    some = borders.borders(overreached, "genre")

    assert len(some.positions) == 7
    assert some.chances == pytest.approx(whole.chances[some.positions], abs=1e-5)
    asked = {at for queue in review.border_cases(overreached, "genre") for at in queue.images.positions}
    assert asked == {at for at in some.positions if not whole.known[at]}
    assert borders.share_out(overreached, "genre") == borders.changes(whole).sum() > 0


@pytest.mark.parametrize("shared_first", [False, True])
def test_a_withdrawn_guess_does_not_come_back_confirmed(overreached, recatalogue, shared_first):
    if shared_first:
        borders.share_out(overreached, "genre")
    recatalogue(lambda name: COAST if name == "blue-discs-5.png" else "")
    catalogue.read_field(overreached, "Iconclass")
    borders.share_out(overreached, "genre")
    assert sources(overreached, COAST)["blue-discs-5.png"] == "word"
    assert borders.share_out(overreached, "genre") == 0


def test_a_new_picture_with_a_rival_term_is_not_proposed(index, colour_word, tmp_path):
    colour_word("red")
    workflow.finish(index, "red", COAST, "genre")
    index.art.add(draw_folder(tmp_path / "later", seeds=[20]), network=False)
    colour_word("blue")
    workflow.finish(index, "blue", STILL_LIFE, "genre")
    state, uri = index.state(), index.thesauri.one(STILL_LIFE).uri
    with index.journal.step("A wrong guess"):
        index.guess(state, uri, state.mask([index.art.select("red-discs-20.png").positions]), "blue")
    assert [names(queue.images) for queue in review.new_pictures(index)] == [{"red-stripes-20.png"}]


def test_a_rejection_bars_the_term_and_narrower_ones(index, colour_word):
    colour_word("red")
    workflow.finish(index, "red", COAST)
    index.judge("25H", no="red-discs-5.png")
    assert workflow.finish(index, "red", [COAST, SEA]) == 19
    assert list(index.assignments("red-discs-5.png")) == []


def test_later_pictures_wait_for_review(index, colour_word, tmp_path):
    colour_word("red")
    workflow.finish(index, "red", COAST)
    assert review.new_pictures(index) == []
    index.art.add(draw_folder(tmp_path / "later", seeds=[20, 21]), network=False)
    (queue,) = review.new_pictures(index)
    assert (len(named(queue.images, "red")), len(queue.images), len(index.pictures(COAST))) == (4, 4, 20)
    index.judge(queue.terms, yes="red-discs-20.png", no="red-discs-21.png")
    review.accept_guesses(index, *review.new_pictures(index))
    later = {name: source for name, source in sources(index, COAST).items() if name in names(queue.images)}
    assert later == {"red-discs-20.png": "user", "red-stripes-20.png": "word", "red-stripes-21.png": "word"}
    assert review.new_pictures(index) == []


def test_a_facet_gives_each_picture_one_term_and_leaves_strangers_out(index, colour_word):
    for colour, term in ("red", COAST), ("blue", STILL_LIFE):
        colour_word(colour)
        workflow.finish(index, colour, term, "genre")
    index.judge(STILL_LIFE, yes="red-discs-5.png")
    assert [a.term.code for a in index.assignments("red-discs-5.png")] == [STILL_LIFE]
    for _ in range(2):
        for queue in review.border_cases(index, "genre", 8):
            assert "red-discs-5.png" not in names(queue.images)
            right = named(queue.images, "red" if queue.terms[0].code == COAST else "blue")
            index.judge(queue.terms, right, [image for image in queue.images if image not in right])
    borders.share_out(index, "genre")
    red, blue = (names(named(index.art.images, colour)) for colour in ("red", "blue"))
    assert set(sources(index, COAST)) == red - {"red-discs-5.png"}
    assert set(sources(index, STILL_LIFE)) == blue | {"red-discs-5.png"}
    assert borders.share_out(index, "genre") == 0


def test_temporary_terms_stay_apart(index):
    cliffs = index.add_term("chalk cliffs at dusk", under=COAST)
    assert str(cliffs) == "chalk cliffs at dusk (temporary)"
    index.judge("chalk cliffs at dusk", yes="red-discs-0.png")
    assert len(index.pictures("25H")) == 1
    assert cliffs.uri in index.thesauri.children(index.thesauri.one(COAST).uri)
    assert cliffs not in index.thesauri.search("chalk cliffs at dusk", "ICONCLASS")
    with pytest.raises(LadecaError, match="already"):
        index.add_term("Chalk cliffs at dusk")


def test_terms_that_the_pictures_have_are_suggested(index, colour_word):
    colour_word("red")
    index.judge(COAST, yes=named(index.art.images, "red-discs"))
    index.judge(STILL_LIFE, yes=named(index.art.images, "blue"))
    found = {term.code: reason for term, reason in suggest_terms(index, "red")}
    assert found[COAST] == "10 of the pictures have it"
    assert STILL_LIFE not in found


def test_the_pictures_themselves_suggest_terms_of_the_chosen_thesaurus(studied_art):
    index = Index(studied_art)
    for label in ("polka dots", "vertical stripes"):
        index.add_term(label)
    for word, figure, label in ("a1", "discs", "polka dots"), ("a2", "stripes", "vertical stripes"):
        workflow.begin(index, word, yes=named(studied_art.images, figure))
        assert suggest_terms(index, word, "temporary")[0].term.label == label
