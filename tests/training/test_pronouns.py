"""The pronoun head: its labels, its training on the tiny parser, and its export."""

import json
import random
import shutil

import pytest
import torch

from mdp_cli import Parser
from mdp_cli.bundle import read_manifest
from mdp_cli.encode_once.pronouns import pronoun_cues
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.errors import ModelError
from mdp_cli.sessions import CpuNetwork
from mdp_export.exporter import export_bundle
from mdp_export.parity import INT8_DISTANCE, check_outputs
from mdp_export.probes import probe
from mdp_training.checkpoint import load_checkpoint, save_checkpoint
from mdp_training.pronouns.corpus import NOBODY, read_gum, read_offsets, read_tagged
from mdp_training.pronouns.examples import example_of, read_states
from mdp_training.pronouns.trainer import train_head
from tests.support import LABELLED, ROOT, labelled

TAGGED = (
    "==\nAna Ruiz#1 met Tom#2's pilots#3. She#1 said they#3 fled.\nThey#0 say it fell.\n"
    "==\nThe pilots#1 met Tom#2. He#2 said they#1'd won.\n"
)


def heads(document):
    words = document.units.words(0, len(document.units))
    return [(words[unit], entity) for unit, entity in sorted(document.entities.items())]


def tagged(folder, text=TAGGED):
    (folder / "tagged.txt").write_text(text, encoding="utf-8")
    return list(read_tagged(folder / "tagged.txt"))


def test_tags_land_on_their_words_and_leave_the_text(tmp_path):
    first, second = tagged(tmp_path)
    assert (
        first.units.spelling == "Ana Ruiz met Tom's pilots. She said they fled. They say it fell."
    )
    expected = [("Ruiz", 1), ("Tom", 2), ("pilots", 3), ("She", 1), ("they", 3), ("They", NOBODY)]
    assert heads(first) == expected
    assert heads(second) == [("pilots", 1), ("Tom", 2), ("He", 2), ("they", 1)]


def test_any_tagged_words_are_read_back(tmp_path):
    rng = random.Random(1)
    for _ in range(30):
        words = rng.choices(["she", "José", "co-pilot", "U.S.", "42"], k=20)
        tags = {at: rng.randrange(12) for at in sorted(rng.sample(range(20), 6))}
        parts = [
            word + (f"#{tags[at]}" if at in tags else "") + rng.choice([" ", ", ", "'s ", "\n"])
            for at, word in enumerate(words)
        ]
        [document] = tagged(tmp_path, "==\n" + "".join(parts))
        assert heads(document) == [(words[at], entity) for at, entity in tags.items()]


def test_offsets_are_joined_to_their_text(tmp_path):
    document = labelled("Ana Ruiz left. They say she quit.")
    record = {"id": document.id, "entities": [[[4, 8], [24, 27]]], "nobody": [[15, 19]]}
    (tmp_path / "labels.jsonl").write_text(json.dumps(record))
    [read] = read_offsets(tmp_path / "labels.jsonl", [document])
    assert heads(read) == [("Ruiz", 1), ("They", NOBODY), ("she", 1)]


def test_a_mention_of_gum_is_on_the_last_word_of_its_name(tmp_path):
    rows = [
        ("Ana", "Entity=(1-person-new-s-cf1-1,2-coref"),
        ("Ruiz", "Entity=1)"),
        ("left", "_"),
        ("her", "Entity=(2-organization-new-s-cf2-2,4-sgl(1-person-giv-s-cf1-1-ana)"),
        ("Bank", "_"),
        ("of", "_"),
        ("Norland", "Entity=2)"),
    ]
    lines = ["\t".join([str(n), word, *"_" * 7, misc]) for n, (word, misc) in enumerate(rows, 1)]
    (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n\n")
    document = read_gum(tmp_path / "a.conllu")
    assert heads(document) == [("Ruiz", 1), ("her", 1), ("Bank", 2)]
    assert document.types == {1: "person", 2: "organization"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("data/speakers/written/*")), ids=lambda p: p.stem)
def test_every_written_document_has_labels(path):
    documents = list(read_tagged(path))
    assert len(documents) > 50
    assert all(document.entities for document in documents)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_checkpoint):
    """The tiny parser with a head that has learned `TAGGED`, those documents, and its bundle."""
    folder = tmp_path_factory.mktemp("pronouns")
    model, training = load_checkpoint(tiny_checkpoint)
    maker, documents = WindowMaker(model.eval().tokenizer, model.layout.window), tagged(folder)
    examples = [example_of(own, read_states(own.units, maker, model)) for own in documents]
    model.set_pronoun_head(train_head(examples, 60, lambda line: None))
    save_checkpoint(folder / "checkpoint", model, training)
    export_bundle(folder / "checkpoint", folder / "bundle", "tiny", "8", [LABELLED])
    return folder, documents, examples


def test_the_exported_head_has_learned_its_labels(trained):
    folder, documents, examples = trained
    network = CpuNetwork(folder / "bundle", ["pronoun"])
    found = []
    for document, example in zip(documents, examples, strict=True):
        states, middle = example.states.float().chunk(2, 1)
        cues = pronoun_cues(document.units, 0, len(states))
        mentions, earlier, links = network.run(
            "pronoun", states=states.numpy(), middle_states=middle.numpy(), cues=cues
        )
        words = document.units.words(0, len(states))
        for unit, options, best in zip(mentions, earlier, links.argmax(1), strict=True):
            if words[unit] in ("She", "He", "they", "They"):
                found.append(words[mentions[options[best - 1]]] if best else None)
    assert found == ["Ruiz", "pilots", None, "Tom", "pilots"]


def test_a_head_changes_nothing_but_speakers(trained, tiny_bundle):
    text = "Police said a witness claimed the driver fled."
    with_head, without = (Parser(own).parse(text) for own in (trained[0] / "bundle", tiny_bundle))
    assert with_head.nodes == without.nodes != ()


def test_a_head_that_differs_from_pytorch_fails(trained):
    model, _ = load_checkpoint(trained[0] / "checkpoint")
    with torch.no_grad():
        model.pronoun_model.linker.leanings.weight.mul_(-20)
    network = CpuNetwork(trained[0] / "bundle", model.kind.graphs)
    with pytest.raises(ModelError, match="export failed: links"):
        check_outputs(probe(model), network, INT8_DISTANCE)


def test_a_bundle_without_a_head_replaces_one_with_it(trained, tiny_checkpoint, tmp_path):
    folder = shutil.copytree(trained[0] / "bundle", tmp_path / "bundle")
    assert read_manifest(folder).kind.graphs == ("event", "prompt", "pronoun")
    export_bundle(tiny_checkpoint, folder, "tiny", "9")
    assert read_manifest(folder).kind.graphs == ("event", "prompt")
    assert not list(folder.glob("pronoun*"))
