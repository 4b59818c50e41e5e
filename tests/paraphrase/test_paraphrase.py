import pytest
import torch
from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

from cdp_allennlp import InputError
from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.core.text import visible
from cdp_allennlp.formats.pairs import read_pairs
from cdp_allennlp.paraphrase.back_translation import Translator
from cdp_allennlp.paraphrase.masked_lm import MaskedLmSubstitution
from cdp_allennlp.paraphrase.methods import Method
from cdp_allennlp.paraphrase.writing import choose_pairs, write_paraphrases

PAIRS = [Pair((f"甲{n}", f"乙{n}")) for n in range(5)]
UNITS = ("因为昨夜下了大雪，API 没有变，", "所以班车改走北边的大桥。")


def reversing(seen, name="reversed"):
    def paraphrase(pairs):
        seen.append(len(pairs))
        return [(left[::-1], " ") for left, _ in pairs]

    return Method(name, lambda: paraphrase)


def test_pairs_are_written_in_batches_and_an_empty_side_keeps_its_original(tmp_path):
    seen = []
    write_paraphrases(PAIRS, tmp_path / "out.jsonl", reversing(seen), 2)
    assert seen == [2, 2, 1]
    assert list(read_pairs(tmp_path / "out.jsonl")) == [
        Pair(p.units, (p.units[0][::-1], p.units[1])) for p in PAIRS
    ]


def test_a_run_killed_at_any_byte_resumes_to_the_same_file(tmp_path):
    output = tmp_path / "out.jsonl"
    write_paraphrases(PAIRS, output, reversing([]))
    whole = output.read_bytes()
    for size in range(len(whole) + 1):
        output.write_bytes(whole[:size])
        write_paraphrases(PAIRS, output, reversing(seen := []))
        assert output.read_bytes() == whole
        assert sum(seen) == 5 - whole[:size].count(b"\n")


def test_another_file_is_never_resumed_or_overwritten(tmp_path):
    output, notes = tmp_path / "out.jsonl", tmp_path / "notes.txt"
    write_paraphrases(PAIRS, output, reversing([]))
    notes.write_text("my notes")
    for pairs, file, name in [
        (PAIRS[1:], output, "reversed"),
        (PAIRS, output, "other"),
        (PAIRS, notes, "reversed"),
    ]:
        before = file.read_bytes()
        with pytest.raises(InputError, match="line 1 is not from this input"):
            write_paraphrases(pairs, file, reversing([], name))
        assert file.read_bytes() == before


def test_a_sample_is_seeded_and_distinct():
    assert choose_pairs(PAIRS * 2, None, 0) == PAIRS
    assert choose_pairs(PAIRS, 3, 0) == choose_pairs(PAIRS * 2, 3, 0) != choose_pairs(PAIRS, 3, 1)


@pytest.mark.parametrize("seed", range(5))
def test_substitution_changes_han_characters_and_leaves_connectives_alone(encoder, seed):
    substitute = MaskedLmSubstitution(str(encoder), seed, rate=1.0, threshold=0.0)
    (left, right), (long, _) = substitute([UNITS, ("大雪" * 400, "。")])
    assert (left[:2], left[8:14], right[:2], right[-1]) == ("因为", "，API 没", "所以", "。")
    assert (len(left), len(right), len(long)) == (*map(len, UNITS), 800)
    assert left != UNITS[0]
    assert right != UNITS[1]
    assert long[-20:] != "大雪" * 10
    assert substitute([UNITS]) == [(left, right)]


def make_translator(encoder, folder, seed=0):
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    torch.manual_seed(seed)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = T5Config(len(tokenizer), **sizes, decoder_start_token_id=0, tie_word_embeddings=False)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return tokenizer


def test_a_translation_does_not_depend_on_its_batch(encoder, tmp_path):
    make_translator(encoder, tmp_path)
    translate, texts = Translator(str(tmp_path)), ["雪", "大桥", UNITS[0] * 3]
    assert translate(texts) == [translate([text])[0] for text in texts]


def test_back_translation_chains_two_models_with_their_prompts(encoder, tmp_path, cdp, monkeypatch):
    for seed, name in enumerate(("there", "back")):
        tokenizer = make_translator(encoder, tmp_path / name, seed)
    calls, generate = [], T5ForConditionalGeneration.generate

    def spy(model, **inputs):
        outputs = generate(model, **inputs)
        texts = (
            tokenizer.batch_decode(ids, skip_special_tokens=True)
            for ids in (inputs["input_ids"], outputs)
        )
        calls.append((model.name_or_path, *texts))
        return outputs

    monkeypatch.setattr(T5ForConditionalGeneration, "generate", spy)
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text('{"Sentence": "雨|雪"}', "utf-8")
    models = "--forward", tmp_path / "there", "--backward", tmp_path / "back"
    outcome = cdp(
        "paraphrase",
        source,
        "--output",
        output,
        *models,
        "--forward-prompt",
        "a ",
        "--backward-prompt",
        "b ",
    )
    assert outcome.status == 0
    assert "1/1" in outcome.err
    there, back = calls
    assert there[:2] == (str(tmp_path / "there"), ["a 雨", "a 雪"])
    assert back[0] == str(tmp_path / "back")
    assert list(map(visible, back[1])) == [visible(f"b {text}") for text in there[2]]
    (pair,) = read_pairs(output)
    assert pair.units == ("雨", "雪")
    assert all(map(str.startswith, back[2], pair.paraphrase))  # each is cut at its own limit
