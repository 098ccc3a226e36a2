"""The kinds of model that a bundle or a checkpoint can hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mdp_cli.connectives.features import WordTokenizer
from mdp_cli.connectives.layout import ConnectiveLayout
from mdp_cli.connectives.pipeline import ConnectivePipeline
from mdp_cli.encode_once.batches import run_batch
from mdp_cli.encode_once.blocks import Layout
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.encode_once.pipeline import EncodeOncePipeline, PronounPipeline
from mdp_cli.network import Feed, Outputs
from mdp_cli.paper.layouts import PrimingLayout, RankingLayout
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.priming import PrimingPipeline
from mdp_cli.paper.ranking import RankingPipeline
from mdp_cli.pipeline import Pipeline
from mdp_cli.tokenizer import Tokenizer

RunBatch = Callable[[Callable[[Feed], Outputs], Sequence[Feed]], list[Outputs]]


@dataclass(frozen=True)
class Kind:
    name: str
    graphs: tuple[str, ...]
    tokenizer: type[Tokenizer]
    layout: Callable[..., Any]
    """The dataclass that says how this kind reads long text."""
    pipeline: type[Pipeline[Any, Any]]
    batching: Mapping[str, RunBatch] = field(default_factory=dict, hash=False)
    """For each graph whose calls a GPU can take several at a time, how."""


ENCODE_ONCE = Kind(
    "encode-once",
    ("event", "prompt"),
    PieceTokenizer,
    Layout,
    EncodeOncePipeline,
    {"event": run_batch},
)
WITH_PRONOUNS = replace(
    ENCODE_ONCE, graphs=(*ENCODE_ONCE.graphs, "pronoun"), pipeline=PronounPipeline
)
"""An encode-once model that has a pronoun head. It goes by the same name."""
PRIMING = Kind("priming", ("event", "prompt"), UnitTokenizer, PrimingLayout, PrimingPipeline)
RANKING = Kind(
    "ranking", ("segment", "node", "pair"), UnitTokenizer, RankingLayout, RankingPipeline
)
CONNECTIVES = Kind(
    "connectives", ("word", "candidate"), WordTokenizer, ConnectiveLayout, ConnectivePipeline
)

KINDS = {kind.name: kind for kind in (ENCODE_ONCE, PRIMING, RANKING, CONNECTIVES)}
