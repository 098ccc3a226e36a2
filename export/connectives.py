"""Probes for a connective classifier, which runs only where a text holds one of its patterns."""

from mdp_cli.connectives.patterns import GAP
from mdp_cli.document import Language
from mdp_cli.language import detect_language
from mdp_export.probes import Call, Recorder
from mdp_training.connectives.model import ConnectiveModel

_CLAUSES: dict[Language, tuple[str, ...]] = {
    "en": ("The bridge stayed shut", "the cables were mended", "nobody complained."),
    "zh": ("大桥仍未通车，", "钢索已经修好", "没有人抱怨。"),
}
_MOST_PATTERNS = 100


def probe_patterns(model: ConnectiveModel) -> list[Call]:
    """Calls of both graphs, on a sentence around each of a spread of the model's patterns."""
    recorder = Recorder(model)
    patterns = model.layout.patterns
    sentences: dict[Language, list[str]] = {}
    for pattern in patterns[:: 1 + len(patterns) // _MOST_PATTERNS]:
        lang = detect_language(pattern)
        before, between, after = _CLAUSES[lang]
        sentence = f"{before} {pattern.replace(GAP, f' {between} ')} {after}"
        sentences.setdefault(lang, []).append(sentence)
    pipeline = model.pipeline(recorder)
    for lang, own in sentences.items():
        # One alone as well, which shows that no shape was frozen by tracing.
        for text in ("\n\n".join(own), own[0]):
            pipeline.parse(text, lang)
    return recorder.calls
