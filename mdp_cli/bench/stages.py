"""Where one thread's time goes, stage by stage."""

import io
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mdp_cli.arrays import Array
from mdp_cli.bundle import read_manifest, read_tokenizer
from mdp_cli.devices import Device, place
from mdp_cli.errors import ignore
from mdp_cli.language import detect_language
from mdp_cli.network import Network, Outputs
from mdp_cli.readers.raw import RawDocument
from mdp_cli.speakers import link_speakers
from mdp_cli.units import find_units
from mdp_cli.writers import write_documents

_SEGMENTING, _REST = "sentences and words", "word pieces and decoding"


class _Clock(Network):
    def __init__(self, network: Network) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._network = network

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        """Charge a stage with its own time, less that of the stages inside it."""
        started, charged = time.perf_counter(), sum(self.seconds.values())
        yield
        inside = sum(self.seconds.values()) - charged
        self.seconds[stage] += time.perf_counter() - started - inside

    def run(self, graph: str, **inputs: Array) -> Outputs:
        with self.timing(f"{graph} graph"):
            return self._network.run(graph, **inputs)


def stage_shares(
    documents: Iterable[RawDocument], folder: Path, device: Device, workload: int, discourse: bool
) -> dict[str, float]:
    """Each stage's percent of the time after start-up. `documents` should be read lazily."""
    manifest = read_manifest(folder)
    kind = manifest.kind
    clock = _Clock(place(folder, kind, device, 1, workload).network)
    pipeline = kind.pipeline(clock, read_tokenizer(folder, kind), manifest.layout, discourse)
    with clock.timing("reading"):
        for raw in documents:
            with clock.timing(_SEGMENTING):
                lang = raw.lang or detect_language(raw.text)
                units = find_units(raw.text, lang, raw.sentences, raw.tokens)
            with clock.timing(_REST):
                document, antecedents = pipeline.parse_units(raw.text, lang, units)
            with clock.timing("speakers"):
                document = link_speakers(document, units, antecedents)
            with clock.timing("writing"):
                write_documents([document], "json", io.StringIO(), ignore)
    total = sum(clock.seconds.values())
    return {stage: round(100 * seconds / total, 1) for stage, seconds in clock.seconds.items()}
