import json
import subprocess
import sys

import pytest

from ladeca_app.cli import main


@pytest.fixture
def run(capsys, monkeypatch, art):
    """Runs `ladeca` on the test's collection. Returns what it printed, as JSON if it was asked for."""
    monkeypatch.setenv("LADECA_COLLECTION", str(art.path))

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert ended.value.code == status, err
        return json.loads(out) if "--json" in arguments else out + err

    return run


def test_adding_creates_the_collection_and_lists_cells_as_typed(run, scans, tmp_path):
    new = tmp_path / "new"
    added = run("add", scans, "--catalogue", scans / "catalogue.csv", "--collection", new, "--json")
    first, *_ = listed = run(f"--collection={new}", "images", "--json")

    assert (added["added"], added["skipped"], len(listed)) == (60, [], 60)
    assert (first["metadata"]["date"], first["years"]) == ("1600", [1600, 1600])
    assert first["path"] == str(scans / first["metadata"]["file"])
    assert run("--collection", new, "check", "--json")["ok"]


def test_a_missing_or_empty_folder_leaves_no_collection(run, tmp_path):
    (tmp_path / "empty").mkdir()
    for folder in ("missing", "empty"):
        assert folder in run("--collection", tmp_path / "new", "add", tmp_path / folder, status=1)
    assert not (tmp_path / "new").exists()


def test_a_word_is_formed_corrected_explained_and_undone(run):
    formed = run("word", "form", "red", "red-discs-0.png", "red-stripes-0.png", "--no", "blue-discs-0.png", "--json")
    asked = run("word", "suggest", "red", "--count", "3", "--json")
    corrected = run("word", "correct", "red", "--no", asked[0]["id"], "--json")

    assert (len(formed["positives"]), len(asked), corrected["negatives"][-1]) == (2, 3, asked[0]["id"])
    assert run("word", "explain", "red", asked[0]["id"], "--json")["judged"] is False
    assert run("word", "undo", "red", "--json") == formed
    assert len(run("images", "red", "--json")) == formed["members"]
    assert sum(function["weight"] for function in run("functions", "--json")) == pytest.approx(1)
    assert "already" in run("word", "form", "red", "red-discs-1.png", status=1)


def test_a_word_learns_from_a_catalogue_search_but_only_her_own_examples_are_confirmed(run, art):
    formed = run("word", "form", "green", "green-discs-0.png", "--search", "greens discs", "--json")
    members = {image["metadata"]["file"] for image in run("images", "green", "--json")}

    assert formed["positives"] == [art.image("green-discs-0.png").id]
    assert run("word", "show", "green", "--json")["counts"]["confirmed"] == 1
    assert members >= {f"green-discs-{number}.png" for number in range(10)}
    assert run("word", "history", "green", "--json")[0]["summary"].endswith(
        "9 pictures that LadeCA chose and 1 example"
    )
    assert "No record holds" in run("word", "form", "none", "--search", "zebra", status=1)


def test_an_audit_lists_questions_until_it_can_tell_how_good_the_word_is(run, words):
    begun = run("word", "audit", "red", "--json")
    answers = [("--yes" if q["metadata"]["colour"] == "red" else "--no", q["id"]) for q in begun["questions"]]
    right = sum(image["metadata"]["colour"] == "red" for image in run("images", "red", "--json"))

    assert (begun["estimate"], len(answers)) == (None, 52)
    assert "51 pictures to go" in run("word", "audit", "red", *answers[0])
    estimate = run("word", "audit", "red", *(part for pair in answers[1:] for part in pair), "--json")["estimate"]
    assert estimate["recall"] == dict.fromkeys(["estimate", "low", "high"], right / 20)
    assert estimate["sentence"] in run("word", "audit", "red", "--learn")
    assert len(words["red"].positives) == 20


def test_a_slip_is_listed_until_it_is_settled(run):
    marks = [f"--{say}={colour}-discs-{n}.png" for say, colour in (("yes", "red"), ("no", "blue")) for n in range(9)]
    run("word", "form", "red", *marks, "--no=red-discs-9.png")

    (slip,) = run("word", "slips", "red", "--json")
    assert (slip["metadata"]["file"], slip["belongs"]) == ("red-discs-9.png", False)
    assert "No mark looks like a slip" in run("word", "slips", "red", "--no", slip["id"])


def test_field_words_relate_and_divide_the_collection(run):
    run("word", "from-field", "colour")
    run("word", "from-field", "figure")

    relation = run("relate", "red", "discs", "--json")
    assert (relation["set"], relation["relation"], len(relation["word"])) == ([0.5, 1 / 3], "overlap", 2)
    assert run("relate", "stripes", "discs", "--json")["relation"] == "antonym"
    assert [cell["size"] for cell in run("topology", "--json")["cells"]] == [10] * 6


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("info", "Pictures    60"),
        ("functions", "palette"),
        ("check", "No damage"),
        ("images red&discs --where colour=red --years 1600 1600", "red-discs-0.png"),
        ("crop red-discs-0.png --box 0 0 0.5 1", "0.500"),
        ("word list", "discs"),
        ("word show red", "4 confirmed, 16 predicted"),
        ("word explain red red-discs-1.png", "belongs to “red”"),
        ("word history red", "Formed from 4 examples"),
        ("word define both red&discs", "10 members"),
        ("word deviate red --widen 0.1 --weight palette=2", "Saved"),
        ("word crossfade red blue --name purple", "Saved “purple”"),
        ("word split red --count 2 --preview", "red: stripes"),
        ("word propose --count 3 --keep 1", "One of 3 clusters"),
        ("word from-set two red-discs-0.png blue-discs-0.png", "2 members"),
        ("word freeze red", "edition 1"),
        ("relations red", "overlap"),
        ("relate-pictures red-discs-0.png red-stripes-0.png", "0.50"),
        ("field list", "LadeCA"),
        ("topology --picture red-discs-0.png", "red & discs"),
        ("refine --count 2", "clusters"),
        ("map", "column"),
        ("share red --by artist", "100%"),
        ("compare --first red --second blue", "100.0% (20)"),
    ],
)
@pytest.mark.usefixtures("words")
def test_commands_answer_in_plain_text(run, command, expected):
    assert expected in run(*command.split())


@pytest.mark.usefixtures("words")
def test_files_are_written_and_read(run, tmp_path):
    run("network", tmp_path / "words.graphml")
    run("vocabulary", "export", tmp_path / "mine.ladeca-words", "red")

    assert b"word:red" in (tmp_path / "words.graphml").read_bytes()
    assert run("vocabulary", "import", tmp_path / "mine.ladeca-words", "--json")["unchanged"] == ["red"]
    assert "Cannot write" in run("network", tmp_path / "absent" / "words.graphml", status=1)


def test_help_loads_no_part_of_the_library():
    script = "import sys, ladeca_app.cli; print(*{'ladeca', 'numpy', 'dash'} & set(sys.modules))"

    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_redefining_a_compound_keeps_its_picture(run, art, words):
    run("word", "define", "cherries", "red")
    run("word", "edit", "cherries", "--representative", "red-discs-0.png")

    again = run("word", "define", "cherries", "red & discs", "--json")

    assert again["representative"] == art.image("red-discs-0.png").id


def test_what_comes_to_nothing_says_why(run, tmp_path):
    (tmp_path / "kin.csv").write_text("artist,other,degree\nA,B,0.5\n")

    assert "no collection" in run("--collection", tmp_path / "new", "add", "--kinship", tmp_path / "kin.csv", status=1)
    assert "shared by 99 pictures" in run("word", "from-field", "colour", "--least", 99, status=1)
    assert "start from a few pictures" in run("word", "form", "sea", "--phrase", "sea", status=1)
    assert "“colour”" in run("word", "form", "red", "red-discs-0.png", "--group", "colour", status=1)
