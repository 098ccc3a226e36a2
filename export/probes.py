"""What the PyTorch model is asked, and answers, on built-in texts: the basis of an export."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mdp_cli.arrays import Array
from mdp_cli.document import Language
from mdp_cli.encode_once.pronouns import pronoun_cues
from mdp_cli.encode_once.windows import WindowMaker
from mdp_cli.kinds import WITH_PRONOUNS
from mdp_cli.network import Network
from mdp_cli.units import find_units
from mdp_training.model import Model
from mdp_training.pronouns.examples import read_states

_ENGLISH = (
    "Officials said on Monday that the bridge may not reopen before June. "
    '"We never promised an earlier date," the mayor told reporters. '
    "A contractor, who reportedly missed two inspections, denied hiding any cracks. "
)
_CHINESE = (
    "交通局周一表示，大桥可能无法在六月前通车。“我们从未承诺提前完工。”市长说。"
    "據悉，承包商曾兩次缺席檢查，但否認隱瞞裂縫。"
)
# Several lengths, up to more than one block, show that no shape was frozen by tracing.
_SHORT: list[tuple[str, Language]] = [(_ENGLISH, "en"), (_CHINESE, "zh"), ("It fell.", "en")]
_PRONOUNS = (
    "Ana Ruiz met the inspectors and their chief, Tom Reed. He told her that they found cracks. "
    '"I warned you," she said. The council denied that it had known. '
)
_LONG = _ENGLISH * 36
_GIVEN_EVENTS = 6


@dataclass(frozen=True)
class Call:
    graph: str
    inputs: dict[str, Array]
    outputs: dict[str, Array]


class Recorder(Network):
    def __init__(self, model: Model[Any]) -> None:
        self._model = model
        self.calls: list[Call] = []

    def run(self, graph: str, **inputs: Array) -> list[Array]:
        outputs = self._model.run(graph, **inputs)
        named = dict(zip(self._model.graph(graph).outputs, outputs, strict=True))
        self.calls.append(Call(graph, inputs, named))
        return outputs


def probe(model: Model[Any]) -> list[Call]:
    """Calls of every graph, whatever the model has learned."""
    recorder = Recorder(model)
    pipeline = model.pipeline(recorder)
    for text, lang in _SHORT:
        pipeline.parse(text, lang)
    # Given events reach the later graphs of a model that finds none, and bound priming's work.
    for text in (_ENGLISH, _LONG):
        units = find_units(text, "en")
        firsts = range(0, len(units), len(units) // _GIVEN_EVENTS)
        pipeline.parse(text, "en", events=[units.to_original(at, at + 1) for at in firsts])
    if model.kind is WITH_PRONOUNS:
        _probe_pronouns(model, recorder)
    return recorder.calls


def _probe_pronouns(model: Model[Any], recorder: Recorder) -> None:
    """Called outright, since the parser only calls this graph for a pronoun that is a source."""
    maker = WindowMaker(model.tokenizer, model.layout.window)
    for text in (_PRONOUNS * 8, _PRONOUNS, "She left."):
        units = find_units(text, "en")
        states, middle = np.hsplit(read_states(units, maker, model).float().numpy(), 2)
        cues = pronoun_cues(units, 0, len(units))
        recorder.run("pronoun", states=states, middle_states=middle, cues=cues)
