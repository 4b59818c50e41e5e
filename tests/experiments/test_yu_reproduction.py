import json

from tests.trees import ENGLISH

CHANGES = "{size: 16, word_size: 8, epochs: 1, biaffine_epochs: 1}"


def test_one_command_gives_the_table_and_the_plots(cdp, tmp_path):
    command = "reproduce-yu", ENGLISH, "--output", tmp_path, "--changes", CHANGES, "--alphas", 0.25
    status, out, err = cdp(*command, "--split", "validation")
    assert status == 0, err
    rows = {
        cells[1].strip(): cells[2:-1]
        for cells in (x.split("|") for x in out.split("\n") if "|" in x)
    }
    for name in ("baseline", "dynamic", "syntax_lstm", "syntax_mlp", "tree_lstm"):
        trained = json.loads((tmp_path / name / "metrics.json").read_text())
        keys = [f"best_validation_{x}gold_edus_{y}" for x in ("rst_", "") for y in ("span", "full")]
        assert [rows[name][n].strip() for n in (0, 3, 4, 7)] == [f"{trained[k]:.2f}" for k in keys]
    config = json.loads((tmp_path / "alpha-0.25/config.json").read_text())
    assert config["trainer"]["callbacks"][0]["alpha"] == 0.25
    assert ">α<" in (tmp_path / "alpha.svg").read_text("utf-8")
    for unit in ("edus", "words"):
        assert ">tree_lstm<" in (tmp_path / f"length-{unit}.svg").read_text("utf-8")

    trained = (tmp_path / "baseline/best.th").stat().st_mtime_ns
    assert " on test, " in cdp(*command).out
    assert (tmp_path / "baseline/best.th").stat().st_mtime_ns == trained
