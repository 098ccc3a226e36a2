"""Checking exported graphs against the PyTorch model that they came from."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from mdp_cli.arrays import Array
from mdp_cli.document import Document
from mdp_cli.encode_once.pronouns import Cue
from mdp_cli.encode_once.scores import PronounScores
from mdp_cli.errors import ModelError
from mdp_cli.network import ROOTS, Network
from mdp_cli.scoring import f1_by_language, scores_by_language
from mdp_cli.speakers.pronouns import NO_PRONOUN
from mdp_cli.tagging import softmax
from mdp_export.probes import Call
from mdp_training.model import Model

# Bounds on the mean distance between the two sides' distributions, from 0 to 1.
FP32_DISTANCE = 1e-4
INT8_DISTANCE = 0.05
LARGEST_F1_LOSS = 1.0
_GUARDED = {"triples": "triple", "connectives": "connective"}

# Nearly every piece of a primed sequence is O and N/A, so a graph that found no conceiver at all
# would be close on average. Each sequence's worst piece is therefore bounded too, more loosely.
_SPARSE_OUTPUTS = ("parent_tags", "edge_labels")
_WORST = "_worst"
_WORST_ALLOWANCE = 5


def check_outputs(calls: Sequence[Call], graphs: Network, limit: float) -> dict[str, float]:
    """Each output's mean distance from PyTorch's on the same inputs. Fails past `limit`."""
    distances: dict[str, list[Array]] = {}
    for call in calls:
        wanted = dict(call.outputs)
        found = dict(zip(wanted, graphs.run(call.graph, **call.inputs), strict=True))
        if "candidates" in wanted:
            _keep_shared_candidates(wanted, found)
        if "links" in wanted:
            wanted, found = (_links_by_unit(side, call) for side in (wanted, found))
        for name in wanted:
            distance = _cosine_distance if name.endswith("states") else _total_variation
            rows = distance(wanted[name], found[name]).ravel()
            distances.setdefault(name, []).append(rows)
            if name in _SPARSE_OUTPUTS:
                distances.setdefault(name + _WORST, []).append(rows.max(keepdims=True))
    means = {name: float(np.concatenate(parts).mean()) for name, parts in distances.items()}
    for name, mean in means.items():
        bound = limit * _WORST_ALLOWANCE if name.endswith(_WORST) else limit
        if not mean <= bound:
            raise ModelError(
                f"export failed: {name} is {mean:.2g} from PyTorch's, past the limit of {bound}"
            )
    return {name: float(f"{mean:.2g}") for name, mean in means.items()}


def check_scores(model: Model[Any], pairs: Sequence[tuple[Document, Document]]) -> dict[str, Any]:
    """Both sides' F1, from (reference, int8's parse) pairs. Fails if int8 loses much of it."""
    pytorch = f1_by_language([reference for reference, _ in pairs], model.pipeline().parse)
    int8 = scores_by_language(pairs)
    for lang, (measure, name) in product(pytorch, _GUARDED.items()):
        loss = round((pytorch[lang].get(measure) or 0) - (int8[lang].get(measure) or 0), 1)
        if loss > LARGEST_F1_LOSS:
            raise ModelError(f"export failed: int8 loses {loss} points of {name} F1 in {lang}")
    return {"pytorch": pytorch, "int8": int8}


def _links_by_unit(outputs: dict[str, Array], call: Call) -> dict[str, Array]:
    """The two sides may pick other mentions, but both have every pronoun."""
    mentions, earlier, links = PronounScores(**outputs)
    is_pronoun = call.inputs["cues"][:, Cue.SERIES] > NO_PRONOUN
    rows = is_pronoun[mentions]
    logits = np.full((rows.sum(), len(is_pronoun) + 1), -np.inf, np.float32)
    logits[:, -1] = links[rows, 0]
    np.put_along_axis(logits, mentions[earlier[rows]], links[rows, 1:], axis=1)
    return {"links": logits}


def _keep_shared_candidates(wanted: dict[str, Array], found: dict[str, Array]) -> None:
    """Encode-once's two sides may rank their candidates differently, and differ in the last few."""
    primes = len(wanted["parents"]) - len(wanted["candidates"])
    _, *places = np.intersect1d(
        wanted.pop("candidates"), found.pop("candidates"), return_indices=True
    )
    for outputs, shared in zip((wanted, found), places, strict=True):
        cells = np.ix_(np.r_[:primes, primes + shared], np.r_[: len(ROOTS), len(ROOTS) + shared])
        for name in ("parents", "strengths"):
            outputs[name] = outputs[name][cells]


def _cosine_distance(wanted: Array, found: Array) -> Array:
    # Squared and halved, this is the cosine distance of vectors of equal length.
    change = np.linalg.norm(wanted - found, axis=-1) / np.linalg.norm(wanted, axis=-1)
    return np.asarray(change**2 / 2)


def _total_variation(wanted: Array, found: Array) -> Array:
    return np.asarray(np.abs(softmax(wanted) - softmax(found)).sum(axis=-1) / 2)
