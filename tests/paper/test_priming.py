import re
from dataclasses import replace

import numpy as np

from mdp_cli.calibration import Calibration
from mdp_cli.document import AUTHOR, STRENGTHS
from mdp_cli.paper.layouts import PrimingLayout
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.priming import NO_EDGE, Predictions, Tag
from mdp_cli.paper.prompts import MARKERS
from mdp_cli.paper.segments import encoder_inputs
from mdp_cli.tree import Edge, Tree
from mdp_cli.units import find_units
from mdp_training.checkpoint import load_checkpoint
from mdp_training.labels import IGNORED, label_units
from mdp_training.paper.priming import examples
from mdp_training.train import train
from tests import tiny
from tests.support import labelled


def test_figure_2_of_the_paper():
    cue = "The Victorian government's COVID-19 response commander Jeroen Weimar confirmed"
    quote = '"this individual has travelled to Melbourne."'
    text = f"{cue} {quote}"
    nodes = ("c1", "Jeroen Weimar", "AUTHOR", "pos"), ("e1", "travelled", "c1", "pos")
    # The figure's prompt is the quotation, so that is a sentence of its own.
    document = labelled(text, *nodes, sentences=[(0, len(cue)), (len(cue) + 1, len(text))])
    backend = tiny.wordpiece([*re.findall(r"\w+", text.replace("Weimar", "Wei")), "##mar"])
    backend.add_special_tokens(list(MARKERS))
    layout = PrimingLayout(max_length=384, before=5, after=5, stride=64)
    _, primed = examples(label_units(document), UnitTokenizer(backend.to_str()), layout)

    inputs = encoder_inputs([primed.segment])
    pieces = [backend.id_to_token(each) for each in inputs["input_ids"][0]]
    assert " ".join(pieces) == (
        '[CLS] " this individual has <EVENT> travelled </EVENT> to Melbourne . " [SEP] '
        "The Victorian government ' s COVID - 19 response commander Jeroen Wei ##mar confirmed "
        '" this individual has travelled to Melbourne . " <AUTHOR> <NULL> [SEP]'
    )
    context = pieces.index("[SEP]") + 1
    assert primed.segment.places == slice(context, len(pieces) - 1)
    assert inputs["token_type_ids"][0].tolist() == [0] * context + [1] * (len(pieces) - context)
    marked = [
        (piece, Tag(tag).name, STRENGTHS[label])
        for piece, tag, label in zip(pieces[context:-1], *primed.targets, strict=True)
        if (tag, label) not in [(Tag.O, NO_EDGE), (IGNORED, IGNORED)]
    ]
    assert marked == [("Jeroen", "B_C", "pos"), ("Wei", "I_C", "pos"), ("<AUTHOR>", "B_COC", "pos")]


def decode(text, *taggings):
    """Each tagging names the event (E) or a tag for each word, then for AUTHOR and NULL."""
    tree = Tree(find_units(text, "en"))
    rows = [tagging.split() for tagging in taggings]
    is_event = [any(row[unit] == "E" for row in rows) for unit in range(len(tree.units))]
    tree.tag_events(0, np.eye(3)[np.array(is_event, int)])
    predictions = Predictions(tree, Edge(AUTHOR, "prt", 0.0))
    for event, row in zip(tree.events, rows, strict=True):
        tags = np.eye(len(Tag))[[Tag[name.replace("E", "O")] for name in row]]
        labels = np.tile([0, 0, 0, 0, 0, 1, 2], (len(row), 1))  # N/A is best, and then neg.
        predictions.add(event, range(len(tree.units)), tags, labels)
    for event in tree.events:
        tree.attach(event, predictions.best_edge)
    nodes = tree.nodes(text, Calibration())
    return {node.text: (getattr(node.source, "text", node.source), node.strength) for node in nodes}


def test_the_first_of_several_conceivers_is_taken():
    assert decode("Ann Lee Bob left", "B_C I_C B_C E B_C B_COC") == {
        "Ann Lee": ("NULL", "neg"),
        "left": ("Ann Lee", "neg"),
    }


def test_a_conceiver_with_no_conceiver_goes_under_the_author_with_the_majority_label():
    assert decode("Ann Bob left", "B_COC B_C E O O") == {
        "Ann": ("AUTHOR", "prt"),
        "Bob": ("Ann", "neg"),
        "left": ("Bob", "neg"),
    }


def test_a_later_event_can_lengthen_a_chain_but_not_close_it():
    assert decode(
        "Ann Bob Cy left won fell",
        "O B_COC B_C E O O O O",
        "B_COC B_C O O E O O O",
        "B_C O B_COC O O E O O",
    ) == {
        "Ann": ("AUTHOR", "prt"),
        "Bob": ("Ann", "neg"),
        "Cy": ("Bob", "neg"),
        "left": ("Cy", "neg"),
        "won": ("Bob", "neg"),
        "fell": ("Ann", "neg"),
    }


def test_the_majority_label_comes_from_the_training_data(priming_run, tmp_path):
    corpus = tiny.write_corpus(tmp_path / "corpus.jsonl", tiny.DOCUMENTS[2:3])
    train([corpus], [], tmp_path / "out", replace(priming_run.settings, epochs=1), print)
    assert load_checkpoint(tmp_path / "out")[0].layout.majority_strength == "neg"
