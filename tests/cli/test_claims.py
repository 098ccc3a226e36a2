"""`mdp claims`, as installed."""

import json

import pytest

from tests.support import DENIAL, EXAMPLES, assert_one_line_error, records, run_mdp


def test_what_anyone_denied_is_one_command():
    result = run_mdp("claims", *EXAMPLES.values(), "--verb", "deny", "--format", "json")
    assert (result.returncode, result.stderr) == (0, "")
    found = [(claim["speaker"], claim["verb"], claim["schema"]) for claim in records(result)]
    assert found == [("owner", "denied", 1), ("船主", "否认", 1)]


def test_a_name_finds_the_claims_of_its_pronoun():
    table = run_mdp("claims", EXAMPLES["en"], "--speaker", "okafor").stdout
    assert "(2 claims)" in table
    assert "“she” told" in table


def test_a_saved_parse_is_linked_without_a_model():
    options = "--input", "parsed", "--model", "missing", "--format", "json"
    result = run_mdp("claims", *options, stdin=DENIAL.to_json())
    found = [(claim["speaker"], claim["identified"]) for claim in records(result)]
    assert found == [("Police", True), ("witness", True), ("NULL", False)]


def test_a_folder_is_cited_and_a_bad_file_fails_alone(tmp_path):
    folder, text = tmp_path / "articles", "Police said he fled."
    folder.mkdir()
    cited = {"title": "Chase", "date": "2031-05-09", "url": "https://example.org/a"}
    front = "".join(f"{key}: '{value}'\n" for key, value in cited.items())
    (folder / "a.md").write_text(f"---\n{front}---\n{text}")
    (folder / "b.jsonl").write_text(json.dumps({"text": text, **cited}) + "\n{broken\n")
    result = run_mdp("claims", folder, "-o", tmp_path / "claims.jsonl")
    assert_one_line_error(result, "b.jsonl:2")
    claims = map(json.loads, (tmp_path / "claims.jsonl").read_text().splitlines())
    assert [{key: claim[key] for key in cited} for claim in claims] == [cited, cited]


@pytest.mark.parametrize("option", ["--speaker", "--verb", "--contains", "--strength"])
def test_an_empty_filter_is_misuse(option):
    result = run_mdp("claims", option, " ")
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
