"""Tiny, random, real Hugging Face encoders, and a few short documents for them to fit."""

import json
import string

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

from tests.support import labelled

DOCUMENTS = [
    labelled(
        "Police said a witness claimed the driver fled. Nobody was hurt.",
        ("c1", "Police", "AUTHOR", "pos"),
        ("e1", "said", "AUTHOR", "pos"),
        ("c2", "witness", "c1", "pos"),
        ("e2", "claimed", "c1", "pos"),
        ("e3", "fled", "c2", "pos"),
        ("e4", "hurt", "AUTHOR", "neg"),
        sentences=[(0, 46), (47, 63)],
    ),
    labelled(
        'Coach Ana Ruiz spoke on Monday. "We may lose." Two players reportedly quit.',
        ("c1", "Ana Ruiz", "AUTHOR", "pos"),
        ("e1", "spoke", "AUTHOR", "pos"),
        ("e2", "lose", "c1", "neut"),
        ("e3", "quit", "NULL", "pos"),
        sentences=[(0, 31), (32, 46), (47, 75)],
    ),
    labelled(
        "Lee never alleged that prices will probably rise.",
        ("c1", "Lee", "AUTHOR", "neg"),
        ("e1", "alleged", "AUTHOR", "neg"),
        ("e2", "rise", "c1", "prt"),
    ),
    labelled(
        "警方表示，司机没有逃跑。",
        ("c1", "警方", "AUTHOR", "pos"),
        ("e1", "表示", "AUTHOR", "pos"),
        ("e2", "逃跑", "c1", "neg"),
        lang="zh",
    ),
]
_TEXTS = [document.text for document in DOCUMENTS]
_LETTERS = sorted(set(string.ascii_letters + string.punctuation + "".join(_TEXTS)) - {" "})
# Few words are whole, so most units have several pieces.
_WORDS = ["the", "said", "was", "that", "will", "may", "Police", "wit", "play", "report", "prob"]
_ROBERTA_SPECIALS = ["<s>", "<pad>", "</s>", "<unk>"]


def write_corpus(path, documents=DOCUMENTS):
    path.write_text("".join(json.dumps(document.to_dict()) + "\n" for document in documents))
    return path


def wordpiece(words=_WORDS):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *_LETTERS, *(f"##{c}" for c in _LETTERS), *words]
    vocabulary = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    backend = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    backend.normalizer = normalizers.BertNormalizer(lowercase=False)
    backend.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    backend.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return backend


def sentencepiece():
    pieces = [*_ROBERTA_SPECIALS, "▁", *_LETTERS, *(f"▁{word}" for word in _WORDS)]
    backend = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    backend.pre_tokenizer = pre_tokenizers.Metaspace()
    backend.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return backend


def byte_level():
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=320,
        special_tokens=_ROBERTA_SPECIALS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend.train_from_iterator(_TEXTS, trainer)
    backend.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return backend


def save_encoder(folder, model_type, backend, **config):
    import torch
    from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

    torch.manual_seed(0)
    sizes = {
        "vocab_size": backend.get_vocab_size(),
        "hidden_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "intermediate_size": 128,
        "hidden_dropout_prob": 0.0,
    }
    encoder = AutoModel.from_config(AutoConfig.for_model(model_type, **sizes, **config))
    encoder.save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=backend).save_pretrained(folder)
    return str(folder)
