"""The kinds of model that a bundle or a checkpoint can hold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mdp_cli.encode_once.blocks import Layout
from mdp_cli.encode_once.pieces import PieceTokenizer
from mdp_cli.encode_once.pipeline import EncodeOncePipeline
from mdp_cli.paper.layouts import PrimingLayout, RankingLayout
from mdp_cli.paper.pieces import UnitTokenizer
from mdp_cli.paper.priming import PrimingPipeline
from mdp_cli.paper.ranking import RankingPipeline
from mdp_cli.pipeline import Pipeline
from mdp_cli.tokenizer import Tokenizer


@dataclass(frozen=True)
class Kind:
    name: str
    graphs: tuple[str, ...]
    tokenizer: type[Tokenizer]
    layout: Callable[..., Any]
    """The dataclass that says how this kind reads long text."""
    pipeline: type[Pipeline[Any, Any]]


ENCODE_ONCE = Kind("encode-once", ("event", "prompt"), PieceTokenizer, Layout, EncodeOncePipeline)
PRIMING = Kind("priming", ("event", "prompt"), UnitTokenizer, PrimingLayout, PrimingPipeline)
RANKING = Kind(
    "ranking", ("segment", "node", "pair"), UnitTokenizer, RankingLayout, RankingPipeline
)

KINDS = {kind.name: kind for kind in (ENCODE_ONCE, PRIMING, RANKING)}
