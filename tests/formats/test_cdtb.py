import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp import InputError
from cdp_allennlp.formats.cdtb import read_cdtb
from cdp_allennlp.formats.inputs import read_trees
from tests.trees import documents, tree

ROOT_ROW = """<R ID="1" RelationType="因果关系" Center="2" ParentId="-1" ChildList="2"
 Sentence="起风了，|船靠岸，网收起，人回家。" SentencePosition="1…4|5…16"/>"""
CHILD_ROW = """<R ID="2" RelationType="顺承关系" Center="3" ParentId="1" ChildList=""
 Sentence="船靠岸，|网收起，|人回家。" SentencePosition="5…8|9…12|13…16"/>"""
EXPECTED = tree(
    ("SN", "因果关系", "起风了，", ("NNN", "顺承关系", "船靠岸，", "网收起，", "人回家。")), "001-1"
)


def xml(*paragraphs):
    return (
        "<DOC>\n"
        + "".join(f'<P ID="{n}">\n{p}\n</P>\n' for n, p in enumerate(paragraphs, 1))
        + "</DOC>"
    )


@pytest.mark.parametrize(
    "rows",
    [
        ROOT_ROW + CHILD_ROW,
        CHILD_ROW + ROOT_ROW,
        ROOT_ROW + CHILD_ROW * 2,
        ROOT_ROW + CHILD_ROW.replace("5…8", "6…8"),
    ],
    ids=["plain", "out of order", "repeated row", "wrong offset"],
)
def test_rows(rows):
    assert list(read_cdtb(xml(rows), "001")) == [EXPECTED]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_encodings_and_line_ends(tmp_path, encoding):
    source = '<?xml version="1.0" encoding="gb2312"?>\n' + xml(ROOT_ROW + CHILD_ROW)
    (tmp_path / "001.XML").write_bytes(source.replace("\n", "\r\n").encode(encoding))
    assert list(read_trees(tmp_path / "001.XML")) == [EXPECTED]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("A&T", "A&T"),
        ("a<b", "a<b"),
        ('"风"', '"风"'),
        ("a|b", "a|b"),
        ("&lt;&#39118;&amp;", "<风&"),
    ],
)
def test_characters_that_xml_or_the_format_reserve(written, meant):
    (document,) = read_cdtb(xml(ROOT_ROW.replace("起风了", written) + CHILD_ROW))
    assert [edu.text for edu in document.edus[:2]] == [meant + "，", "船靠岸，"]


@given(documents(st.just("甲，")), st.randoms())
def test_rows_in_any_order_rebuild_a_tree_of_identical_edus(document, chance):
    nodes = [type(n)(n.children, "N" * len(n.children), n.relation) for n in document.nodes]
    rows = []
    for node in nodes:
        spans = [document.characters(child) for child in node.children]
        sentence = "|".join(document.text[start:end] for start, end in spans)
        places = "|".join(f"{start + 1}…{end}" for start, end in spans)
        label = f'RelationType="{node.relation}" Center="3"'
        rows.append(f'<R {label} Sentence="{sentence}" SentencePosition="{places}"/>')
    chance.shuffle(rows)
    if rows:
        assert list(read_cdtb(xml("".join(rows)))) == [document.with_nodes(nodes).with_id("1")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "it has no relation"),
        (ROOT_ROW + CHILD_ROW.replace("网", "帆"), "relation 2 is no child of another relation"),
        (ROOT_ROW + ROOT_ROW.replace("因果", "背景"), "relation 1 covers the same text"),
        (ROOT_ROW.replace('Center="2"', 'Center="9"'), "relation 1: Center is '9'"),
        (ROOT_ROW.replace("起风了，|", ""), "relation 1: Sentence needs two or more parts"),
        (ROOT_ROW.replace("因果关系", ""), "relation 1: RelationType is missing"),
    ],
    ids=["empty", "second root", "conflict", "center", "one part", "no label"],
)
def test_a_bad_paragraph_is_named_and_the_rest_are_read(tmp_path, rows, cause):
    file = tmp_path / "001.xml"
    file.write_text(xml(ROOT_ROW + CHILD_ROW, rows, ROOT_ROW), "utf-8")
    first, failure, last = read_trees(file)
    assert (first, failure.id, last.id) == (EXPECTED, "001-2", "001-3")
    assert str(failure).startswith(f"{file}: paragraph 2: {cause}")


def test_a_file_cut_short_does_not_pass_for_a_smaller_tree():
    (failure,) = read_cdtb(xml(ROOT_ROW + CHILD_ROW)[:-60])
    assert "cut short" in failure.cause
    whole, failure = read_cdtb(xml(ROOT_ROW + CHILD_ROW).removesuffix("</DOC>"), "001")
    assert (whole, "cut short" in failure.cause) == (EXPECTED, True)
    with pytest.raises(InputError, match="not CDTB"):
        list(read_cdtb("<html></html>"))


NESTED = """<DOC ID="1" DATE="x"><HEADLINE><TEXT>标题</TEXT></HEADLINE>
<PARAGRAPH><TEXT>（本报讯）</TEXT>
  <RELATION TYPE="因果关系" CTYPE="" NUCLEAR="RIGHT"><SENTENCE ID="1">
    <EDU><TEXT>起风了，</TEXT></EDU>
    <RELATION TYPE="顺承关系" CTYPE="并列类" NUCLEAR="ALL">
      <EDU>
        <CONNECTIVE ID="1">船</CONNECTIVE>
        <TEXT>靠岸</TEXT>
      </EDU><TEXT>，</TEXT>
      <EDU><TEXT>网收起，</TEXT></EDU><EDU><TEXT>人回家。</TEXT></EDU>
    </RELATION>
  </SENTENCE></RELATION>
</PARAGRAPH></DOC>"""
CSV = """p_id,r_id,Connective,RelationType,Sentence,SentencePosition,Center,ChildList,ParentId
1,2,,顺承关系,船靠岸，|网收起，|人回家。,5…8|9…12|13…16,3,,1
1,1,"a,b",因果关系,起风了，|船靠岸，网收起，人回家。,1…4|5…16,2,2,-1
"""
RAW = '<RAW Sentence="起风了，船靠岸，网收起，人回家。" EduPosition="1…4|5…8|9…12|13…16"/>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("001.xml", NESTED),
        ("001.xml", xml(f"{RAW}<Relations>{ROOT_ROW}{CHILD_ROW}</Relations>")),
        ("001.csv", CSV),
        ("001.csv", "sep=;\n" + CSV.replace(",", ";").replace("p_id", "P_ID") + ";;;;;;;;\n"),
        ("001.csv", CSV.replace("\n1,", "\n1.0,").replace(",3,", ",3.0,")),
    ],
    ids=["nested", "with RAW", "csv", "csv from a spreadsheet", "csv from pandas"],
)
def test_every_layout_gives_the_same_tree(tmp_path, name, source, encoding):
    (tmp_path / name).write_bytes(source.replace("\n", "\r\n").encode(encoding))
    assert list(read_trees(tmp_path / name)) == [EXPECTED]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.xml", "<PARAGRAPH><EDU><TEXT>甲</TEXT></EDU></PARAGRAPH>", "paragraph 1: it has no"),
        ("a.xml", NESTED.replace("</PARAGRAPH>", "<EDU>甲</EDU></PARAGRAPH>"), "2 top units"),
        ("a.xml", NESTED.replace('"ALL"', '"BOTH"'), "EDUs 2 to 4 has NUCLEAR 'BOTH'"),
        ("a.xml", f'<DOC><P ID="-1">{RAW}</P></DOC>', "paragraph -1: its ID marks it"),
        (
            "a.csv",
            CSV.replace("Center", "Centre"),
            "line 1: not CDTB's CSV: there is no column Center",
        ),
        ("a.csv", CSV[:-30], "paragraph 1: relation 1: Center is missing"),
    ],
    ids=["no relation", "two tops", "nuclearity", "no tree", "header", "short row"],
)
def test_faults_in_the_other_layouts(tmp_path, name, source, cause):
    (tmp_path / name).write_text(source, "utf-8")
    (failure,) = read_trees(tmp_path / name)
    assert cause in failure.cause
