from dataclasses import replace

from tests.cli.test_eval import report
from tests.connectives.support import AFTER, BOTH, CAUSE, bracketed
from tests.readers.test_connectives import pipe, row, write
from tests.support import DENIAL, LABELLED, assert_one_line_error, run_mdp
from tests.tiny import write_corpus

REFERENCE = bracketed("We left [as] it fell [and] hid, [so] be it.", CAUSE, BOTH, CAUSE)
PREDICTED = bracketed(
    "We left [as] it fell [and] hid, so [be] it.", AFTER, BOTH, BOTH, confidences=(0.9, 0.8, 0.7)
)


def test_connectives_alone_get_their_table_errors_and_plot(tmp_path):
    reference = write_corpus(tmp_path / "gold", [REFERENCE])
    predicted = write_corpus(tmp_path / "auto", [PREDICTED])
    plot = tmp_path / "curve.svg"
    result = run_mdp("eval", reference, "--predicted", predicted, "--errors", "--plot", plot)
    lines = result.stdout.splitlines()
    assert lines[1:4] == [
        "sense: We left [as] it fell and hid, so be it.",
        f"    reference  {CAUSE}",
        f"    predicted  {AFTER}",
    ]
    assert "Connective errors: 3 (sense 1, missed 1, extra 1)" in lines
    assert ["connectives", "66.7", "-", "66.7", "66.7", "3", "3"] in map(str.split, lines)
    assert "Coarse sense right, of those found: 50.0" in lines
    assert "triples" not in result.stdout
    assert "average precision 66.7" in plot.read_text()


def test_several_pipe_files_meet_results_named_by_their_raw_files(tmp_path):
    first = pipe(tmp_path, row("0..2"), "因为 下雨 ， 我们 没 走 。")
    write(tmp_path / "raw/00/b", "It fell.")
    second = write(tmp_path / "gold/00/b", row("", kind="EntRel"))
    found = [
        bracketed("[因为] 下雨 ， 我们 没 走 。", name="raw/00/a"),
        bracketed("It fell.", name="b"),
    ]
    scores = report(first, second, "--predicted", write_corpus(tmp_path / "auto", found))
    assert (scores["documents"], scores["connectives"]) == (2, 100)


def test_each_layer_is_scored_where_both_sides_have_it(tmp_path):
    both = replace(DENIAL, id="b", connectives=())
    reference = write_corpus(tmp_path / "gold", [REFERENCE, both])
    scores = report(reference, "--predicted", write_corpus(tmp_path / "auto", [PREDICTED, both]))
    assert (scores["triples"], scores["connectives"], scores["notes"]) == (100, 66.7, [])
    trees = [replace(each, connectives=None) for each in (PREDICTED, both)]
    scores = report(reference, "--predicted", write_corpus(tmp_path / "auto", trees))
    assert "connectives" not in scores
    assert "connectives are not scored" in scores["notes"][0]


def test_what_cannot_be_scored_or_drawn_is_refused(tmp_path):
    reference = write_corpus(tmp_path / "gold", [REFERENCE])
    bare = write_corpus(tmp_path / "auto", [replace(PREDICTED, connectives=None)])
    plot = tmp_path / "a.png"
    for arguments, cause in [
        ([reference, "--predicted", bare], "auto: it has no connectives"),
        ([reference, "--plot", "a.doc"], "a.doc: a plot's name must end in"),
        ([LABELLED, "--plot", plot], "no connectives to plot"),
        ([reference, "--predicted", reference, "--plot", plot], "a.png: not drawn"),
    ]:
        assert_one_line_error(run_mdp("eval", *arguments), cause)
