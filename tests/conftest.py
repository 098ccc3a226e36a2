import pytest

from mdp_cli import Parser
from mdp_cli.bundle import read_tokenizer, shipped_bundle
from tests.support import LABELLED


@pytest.fixture(scope="session")
def parser():
    return Parser()


@pytest.fixture(scope="session")
def tokenizer():
    return read_tokenizer(shipped_bundle())


@pytest.fixture(scope="session")
def tiny_settings(tmp_path_factory, tokenizer):
    """Settings around a small, random, real BERT that is saved as a Hugging Face model."""
    import torch
    from tokenizers import Tokenizer
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    from mdp_training.settings import Settings

    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokenizer),
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=128,
        hidden_dropout_prob=0.0,
    )
    BertModel(config).save_pretrained(folder)
    backend = Tokenizer.from_str(tokenizer.description)
    PreTrainedTokenizerFast(tokenizer_object=backend).save_pretrained(folder)
    return Settings(
        encoder=str(folder),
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
