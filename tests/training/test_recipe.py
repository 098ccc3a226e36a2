import pytest

from mdp_cli import InputError
from mdp_cli.bundle import shipped_bundle
from mdp_training.recipe import read_recipe, recipe_of_bundle

ENGLISH = {"max_length": 384, "before": 5, "after": 5}
CHINESE = {"max_length": 512, "before": "all", "after": 3}


def test_the_default_recipe_is_the_one_that_the_shipped_model_goes_on_with():
    assert recipe_of_bundle(shipped_bundle()) == read_recipe("encode-once")


@pytest.mark.parametrize(
    ("name", "encoder", "batch_size", "layout"),
    [
        ("paper-en", "bert-large-cased", 6, {**ENGLISH, "stride": 64}),
        ("paper-zh", "xlm-roberta-base", 12, {**CHINESE, "stride": 64}),
        ("paper-en-ranking", "bert-large-cased", 1, {**ENGLISH, "candidates": 16}),
        ("paper-zh-ranking", "xlm-roberta-base", 1, {**CHINESE, "candidates": 40}),
    ],
)
def test_presets_carry_the_papers_settings(name, encoder, batch_size, layout):
    settings = read_recipe(name)
    assert settings.encoder.endswith(encoder)
    assert (settings.batch_size, settings.layout) == (batch_size, layout)
    assert (settings.epochs, settings.warmup) == (30, 0.1)
    assert settings.encoder_rate == settings.head_rate == 2e-5


def test_flags_override_a_file_which_overrides_its_base(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "paper-zh"\nepochs = 3\nstride = 32\n')
    settings = read_recipe(str(tmp_path / "mine.toml"), epochs=2, after=1)
    assert (settings.epochs, settings.batch_size) == (2, 12)
    assert settings.layout == {**CHINESE, "stride": 32, "after": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("epochs = ", "Invalid value"),
        ("format = 2", "needs a newer mdp"),
        ("epochs = 1", "needs a base, or a kind"),
        ('base = "mine.toml"', "base must be one of"),
        ('kind = "ranking"', "the setting encoder is missing"),
        ('base = "ranking"\nstride = 8', "stride is not a setting of ranking"),
        ('base = "encode-once"\nepochs = 1.5', "epochs must be a whole number"),
        ('base = "priming"\nbefore = "some"', 'before must be a whole number or "all"'),
        ('base = "priming"\nwarmup = 1', "warmup must be at least 0 and under 1"),
        ('base = "priming"\nhead_rate = nan', "head_rate must be at least 0"),
        ('base = "priming"\nstride = 0', "stride must be at least 1"),
        ('base = "ranking"\ncandidates = 2', "candidates must be more than 2"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, content, cause):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(InputError, match=rf"mine\.toml: .*{cause}"):
        read_recipe(str(tmp_path / "mine.toml"))
