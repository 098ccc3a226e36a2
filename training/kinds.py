"""The PyTorch model of each kind."""

from collections.abc import Mapping
from typing import Any

from mdp_training.connectives.model import ConnectiveModel
from mdp_training.encode_once.model import EncodeOnceModel
from mdp_training.model import Model
from mdp_training.paper.priming import PrimingModel
from mdp_training.paper.ranking import RankingModel

MODELS: Mapping[str, type[Model[Any]]] = {
    model.kind.name: model
    for model in (EncodeOnceModel, PrimingModel, RankingModel, ConnectiveModel)
}
