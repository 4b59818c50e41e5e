import pytest

from cdp_allennlp import Document, InputError
from cdp_allennlp.core.binarise import binary_document
from cdp_allennlp.formats.dis import read_dis
from cdp_allennlp.formats.inputs import TREE_SUFFIXES, find_inputs, read_trees
from cdp_allennlp.formats.rs3 import read_rs3
from tests.trees import chain, tree

EXPECTED = tree(("SN", "cause", "下雨（很大），", ("NNN", "list", "甲&乙，", "丙，", "丁。")))
RS3 = """<rst><header><relations>
<rel name="cause" type="rst"/><rel name="list" type="multinuc"/></relations></header><body>
<segment id="1" parent="5" relname="cause">下雨（很大），</segment>
<segment id="2" parent="5" relname="list">甲&amp;乙，</segment>
<segment id="3" parent="5" relname="list">丙，</segment>
<segment id="4" parent="5" relname="list">丁。</segment>
<group id="5" type="multinuc" parent="6" relname="span"/>
<group id="6" type="span"/>
<signals><signal source="1" type="dm" tokens="1"/></signals></body></rst>"""
DIS = """( Root (span 1 4)
  ( Satellite (leaf 1) (rel2par cause) (text _!下雨（很大），_!) )
  ( Nucleus (span 2 4) (rel2par span)
    ( Nucleus (leaf 2) (rel2par list) (text _!甲&amp;乙，_!) )
    ( Nucleus (leaf 3) (rel2par list) (text _!丙，_!) )//TT_ERR
    ( Nucleus (leaf 4) (rel2par list) (text _!丁。_!) ) ) )"""


def read_all(folder):
    return [item for file in find_inputs([folder], TREE_SUFFIXES) for item in read_trees(file)]


def test_rs3_and_dis_give_the_same_tree():
    assert read_rs3(RS3) == read_dis(DIS) == EXPECTED


@pytest.mark.parametrize(
    "source",
    [
        RS3.replace(' type="rst"', "").replace('"list" type="multinuc"', '"list"'),
        RS3.replace("<relations>", '<relations><rel name="list" type="rst"/>'),
        RS3.replace(' parent="6" relname="span"', ""),
        '<?xml version="1.0" encoding="gb2312"?>' + RS3,
    ],
    ids=["untyped", "both types", "no span group", "declaration"],
)
def test_rs3_as_other_tools_write_it(source):
    assert read_rs3(source) == EXPECTED


def test_several_satellites_nest_and_loose_trees_are_joined(caplog):
    source = """<rst><body><segment id="9">题</segment>
    <segment id="1" parent="2" relname="a">甲</segment><segment id="2">乙</segment>
    <segment id="3" parent="2" relname="b">丙</segment></body></rst>"""
    assert read_rs3(source) == tree(
        ("NN", "unattached", "题", ("SN", "a", "甲", ("NS", "b", "乙", "丙")))
    )
    assert "2 separate trees" in caplog.text


def test_dis_text_may_hold_brackets_marks_and_paragraph_ends():
    document = read_dis(
        "( Root (span 1 2) ( Nucleus (leaf 1) (rel2par span) (text _!a (b _!c_!) d.<P>_!) )"
        "( Satellite (leaf 2) (rel2par x) (text _!e)_!) ))"
    )
    assert [edu.text for edu in document.edus] == ["a (b _!c_!) d.", "e)"]
    assert "\n" in document.text


def test_very_deep_files():
    segments = [
        f'<segment id="{n}" parent="{n - 1}" relname="elaboration">字</segment>'
        for n in range(1, 3000)
    ]
    assert read_rs3(f'<rst><segment id="0">字</segment>{"".join(segments)}</rst>') == chain(3000)
    level = "( Nucleus (rel2par span) (text _!字_!) ) ( Satellite (rel2par elaboration) "
    assert read_dis("( Root " + level * 2999 + "(text _!字_!)" + ")" * 3000) == chain(3000)


@pytest.mark.parametrize(
    ("read", "source", "cause"),
    [
        (read_rs3, RS3[:250], "line 5: ill-formed XML"),
        (
            read_rs3,
            RS3.replace('parent="6"', 'parent="7"'),
            "group 5 has parent 7, and no elements",
        ),
        (read_rs3, RS3.replace('id="6"', 'id="6" parent="5"'), "cycle"),
        (
            read_rs3,
            RS3.replace('id="1" parent="5"', 'id="1" parent="4"'),
            "segment 4: .*not adjacent",
        ),
        (read_rs3, RS3.replace("丙，", " "), "EDU 3 is blank"),
        (read_rs3, '<!DOCTYPE r [<!ENTITY e "x">]>' + RS3, "declares entities"),
        (read_rs3, "<html/>", "not rs3"),
        (read_dis, DIS[:-1], "ends inside"),
        (read_dis, DIS + "\n" + DIS, "line 7: unexpected"),
        (read_dis, DIS.replace("(rel2par cause)", ""), "line 2: a node has no rel2par"),
        (read_dis, DIS.replace("( Nucleus (span", "( Satellite (span"), "line 6: .*nor a nucleus"),
        (read_dis, "", "no tree"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 else "",
)
def test_faults_are_named_with_their_place(read, source, cause):
    with pytest.raises(InputError, match=cause):
        read(source)


def test_gcdt_reads_alike_from_rs3_and_dis(gcdt):
    from_rs3, from_dis = read_all(gcdt / "data/rs3"), read_all(gcdt / "data/dis")
    assert len(from_rs3) == 55
    assert [binary_document(document, "right") for document in from_rs3] == from_dis


def test_every_file_of_gum_reads(gum):
    files = [f for f in find_inputs([gum / "rst"], TREE_SUFFIXES) if f.suffix in (".rs4", ".dis")]
    assert len(files) > 200
    assert [
        item for file in files for item in read_trees(file) if not isinstance(item, Document)
    ] == []
