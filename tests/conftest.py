import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from tokenizers import Tokenizer

from mdp_cli import Parser
from mdp_cli.bundle import read_tokenizer, shipped_bundle
from mdp_cli.kinds import ENCODE_ONCE
from mdp_training.recipe import read_recipe
from mdp_training.settings import Settings
from tests import tiny
from tests.support import LABELLED


@pytest.fixture(scope="session")
def parser():
    return Parser()


@pytest.fixture(scope="session")
def tokenizer():
    return read_tokenizer(shipped_bundle(), ENCODE_ONCE)


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, which must raise no error and ask for nothing else."""
    problems = []
    page = browser.new_page()
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.endswith("a.html") or problems.append(request))

    def visit(html):
        (tmp_path / "a.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "a.html").as_uri())
        return page

    yield visit
    page.close()
    assert problems == []


@pytest.fixture(scope="session")
def tiny_settings(tmp_path_factory, tokenizer):
    """Settings around a small, random, real BERT that is saved as a Hugging Face model."""
    backend = Tokenizer.from_str(tokenizer.description)
    return read_recipe(
        "encode-once",
        encoder=tiny.save_encoder(tmp_path_factory.mktemp("encoder"), "bert", backend),
        word_list="",
        vocabulary_size=1000,
        epochs=60,
        encoder_rate=2e-3,
        head_rate=6e-3,
    )


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory, tiny_settings):
    """The tiny model, trained until it fits the four labelled documents."""
    from mdp_training.train import train

    folder = tmp_path_factory.mktemp("checkpoint")
    train([LABELLED], [], folder, tiny_settings, report=lambda line: None)
    return folder


@pytest.fixture(scope="session")
def tiny_bundle(tmp_path_factory, tiny_checkpoint):
    from mdp_export.exporter import export_bundle

    folder = tmp_path_factory.mktemp("bundle")
    export_bundle(tiny_checkpoint, folder, "tiny", "7", [LABELLED])
    return folder


@dataclass(frozen=True)
class PaperRun:
    """One of the paper's recipes, trained until it fits `tiny.DOCUMENTS`, and exported."""

    settings: Settings
    corpus: Path
    checkpoint: Path
    bundle: Path


def _paper_run(folder, recipe, model_type, backend, **overrides):
    from mdp_export.exporter import export_bundle
    from mdp_training.train import train

    encoder = tiny.save_encoder(folder / "encoder", model_type, backend)
    # So short that two of the documents are read in several segments.
    settings = read_recipe(
        recipe, encoder=encoder, max_length=64, encoder_rate=1e-3, head_rate=1e-3, **overrides
    )
    corpus = tiny.write_corpus(folder / "corpus.jsonl")
    run = PaperRun(settings, corpus, folder / "checkpoint", folder / "bundle")
    train([corpus], [], run.checkpoint, settings, report=lambda line: None)
    export_bundle(run.checkpoint, run.bundle, recipe, "1", [corpus])
    return run


@pytest.fixture(scope="session")
def priming_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("priming")
    return _paper_run(folder, "priming", "bert", tiny.wordpiece(), epochs=120, stride=24)


@pytest.fixture(scope="session")
def ranking_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranking")
    return _paper_run(folder, "ranking", "xlm-roberta", tiny.sentencepiece(), epochs=60)


@pytest.fixture(params=["priming_run", "ranking_run"])
def paper_run(request):
    return request.getfixturevalue(request.param)
