import pytest

from cdp_allennlp import InputError
from cdp_allennlp.core.words import Word
from cdp_allennlp.formats.conllu import read_conllu, read_conllu_file

SOURCE = """\
# newdoc id = one
# text = It's #1
1-2\tIt's\t_\t_\t_\t_\t_\t_\t_\t_
1\tIt\tit\tPRON\tPRP\t_\t3\tnsubj\t_\t_
2\t's\tbe\tAUX\t_\t_\t3\tcop\t_\t_
2.1\tgone\t_\t_\t_\t_\t_\t_\t_\t_
3\t#1\t_\tNUM\tCD\t_\t0\troot\t_\t_

# newdoc id = two
1\tcafé au lait\t_\t_\tNN\t_\t_\t_\t_\t_
"""
EXPECTED = {
    "one": [
        Word(1, "It", "it", "PRP", 3, "nsubj"),
        Word(2, "'s", "be", "AUX", 3, "cop"),
        Word(3, "#1", "#1", "CD", 0, "root"),
    ],
    "two": [Word(1, "café au lait", "café au lait", "NN")],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \t\n"])
def test_words_are_read_however_the_file_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "a.conllu").write_bytes(SOURCE.replace("\n", line_end).encode(encoding))
    assert read_conllu_file(tmp_path / "a.conllu") == EXPECTED


def test_corenlps_seven_columns_are_read():
    source = "1\tRents\trent\tNNS\tO\t2\tnsubj\n2\tfell\tfall\tVBD\tO\t0\tROOT\n"
    assert read_conllu(source) == {
        None: [
            Word(1, "Rents", "rent", "NNS", 2, "nsubj"),
            Word(2, "fell", "fall", "VBD", 0, "ROOT"),
        ]
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tPRP\t", " PRP ", "line 4: expected 10 columns"),
        ("3\t#1", "4\t#1", "line 7: expected word 3, not 4"),
        ("3\t#1", "x\t#1", "line 7: 'x' is not a word's number"),
        ("3\tcop", "9\tcop", "line 5: the head 9 is past"),
        ("3\tcop", "-1\tcop", "line 5: the head is a number"),
        ("= two", "= one", "line 9: a second document is called one"),
        (SOURCE, "# nothing\n", "there are no words"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(tmp_path, old, new, message):
    (tmp_path / "a.conllu").write_text(SOURCE.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"a.conllu: {message}"):
        read_conllu_file(tmp_path / "a.conllu")
