import pytest

from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.prompts import MARKERS
from tests import tiny


@pytest.fixture(scope="session", params=[tiny.wordpiece, tiny.sentencepiece, tiny.byte_level])
def backend(request):
    backend = request.param()
    backend.add_special_tokens(list(MARKERS))
    return backend


@pytest.fixture(scope="session")
def unit_tokenizer(backend):
    return UnitTokenizer(backend.to_str())
