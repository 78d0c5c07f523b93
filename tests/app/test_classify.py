import json

import pytest

from ladeca_app.cli import main


@pytest.fixture
def run(art, capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            main([*arguments, "--collection", str(art.path)])
        out, err = capsys.readouterr()
        assert stopped.value.code == status, err
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


def test_evaluate_reports_and_keeps_nothing(run):
    result = run("classify", "evaluate", "--by", "colour", "--class", "red", "--class", "blue", "--json")

    assert result["accuracy"] == 1
    assert result["confusion"] == [[20, 0], [0, 20]]
    assert result["commonest"]["share"] == 0.5
    assert run("classify", "list", "--json") == []


def test_from_fitting_to_a_word(run):
    assert "Accuracy on 60 pictures held out" in run("classify", "fit", "hue", "--by", "colour", "--method", "clauses")
    assert run("classify", "explain", "hue", "red-discs-0.png", "--json")["class"] == "red"
    assert "membership" in run("classify", "explain", "hue", "red-discs-0.png", "--expert")
    assert len(run("classify", "verdicts", "hue", "--json")) == 60
    assert run("classify", "analyse", "hue", "--json")[0]["series"]
    assert run("classify", "word", "hue", "blue", "--json")["members"] == 20

    run("word", "form", "warm", "red-discs-0.png", "--extra", "hue")
    run("classify", "delete", "hue")
    parts = run("word", "explain", "warm", "red-discs-1.png", "--json")["contributions"]
    assert "hue" in [part["label"] for part in parts]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Say where the classes come from"),
        (["--by", "title"], "Too few pictures"),
        (["--by", "colour", "--method", "best"], "The methods are: auto"),
        (["--by", "colour", "--set", "depth=3"], "no setting “depth”"),
        (["--votes", "colour", "--votes", "both=figure+date"], "cannot be read as votes"),
    ],
)
def test_a_faulty_request_names_its_cause(run, arguments, message):
    assert message in run("classify", "evaluate", *arguments, status=1)
