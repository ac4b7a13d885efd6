"""Files that are too large, broken or no FAQ at all."""

import random
import zipfile
from io import BytesIO

import pytest

from qa_bot.faq import MAX_BYTES, MAX_WORDINGS, FaqError, read_faq


def archive(name, chunks):
    output = BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file, file.open(name, "w") as member:
        member.writelines(chunks)
    return output.getvalue()


LAUGHS = "a0: &a0 [哈哈]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
REFUSED = {
    "empty": (b"", "空的"),
    "blank": (b"\xef\xbb\xbf \r\n", "空的"),
    "header only": ("问题,答案\n", "只有表头"),
    "no answers": ("问题,答案\n怎么退款,\n", "第 2 行.*没有答案"),
    "only questions": ("怎么退款？\n运费多少？\n几点开门？", "没有找到问答"),
    "address book": ("姓名,电话\n张三,13800138000\n李四,13900139000", "哪一列是问题"),
    "sales": ("日期,商品,数量,金额\n2024-01-05,苹果,3,15\n2024-01-06,香蕉,2,8", "哪一列是问题"),
    "staff": ("编号,姓名,部门,城市\n1,张三,财务部,北京\n2,李四,市场部,上海", "哪一列是问题"),
    "products": ("id,name,price,description\n1,Pen,2,Blue\n2,Cup,5,White", "哪一列是问题"),
    "package.json": ('{"name": "app", "version": "1.0", "description": "An app", "scripts": {"test": "jest"}}', "问题"),
    "settings": ("server:\n  port: 80\n  host: example.com\n", "问题"),
    "essay": ("春天来了，小草绿了。\n我们去公园玩，看见很多花。\n大家都很高兴。", "问题"),
    "program": ("import os\n\n# read it\ndef main(a, b):\n    return a\n\n# run it\nmain(1, 2)\n", "问题"),
    "toml": ('[project]\nname = "app"\n\n[tool.ruff]\nline-length = 120\n', "配置"),
    "toml list": ('[[servers]]\nname = "a"\nport = 80\n', "配置"),
    "settings with comments": ("# 数据库\nhost=localhost\n\n# 端口\nport=80\n", "配置"),
    "script": ("// util\nfunction a(x) {\n  return x;\n}\n\nfunction b(y) {\n  return y;\n}\n", "代码"),
    "style sheet": ("body {\n  color: red;\n}\n\nh1 {\n  margin: 0;\n}\n", "代码"),
    "sql": ("INSERT INTO faq VALUES (1,'怎么退？','甲');\nINSERT INTO faq VALUES (2,'几点开？','乙');", "代码"),
    "too many questions": ("问：甲\n答：乙\n" * 500_001, "250,000 行"),
    "log": ("2024-01-05 10:00:01,123 INFO started the server\n2024-01-05 10:00:02,456 INFO got a request", "问题"),
    "noise": (random.Random(0).randbytes(5000), "编码"),
    "zeros": (bytes(5000), "空的|编码"),
    "cut inside a character": ("问题,答案\n怎么退款,在订单页申请退款\n运费多少,八元".encode()[:-1], "编码"),
    "lost characters": ("question,answer\n????,????", "乱码"),
    "pdf": (b"%PDF-1.7\n", "PDF"),
    "picture": (b"\x89PNG\r\n\x1a\n", "图片"),
    "archive": (archive("faq.csv", [b"q,a"]), "先解压"),
    "old word": (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "另存为 .docx"),
    "broken workbook": (archive("xl/workbook.xml", [b"<"]), "损坏"),
    "broken document": (archive("word/document.xml", [b"<"]), "损坏"),
    "half a download": (archive("xl/workbook.xml", [b"<"])[:40], "不完整"),
    "broken json": ('[\n{"q": "怎么退", "a": "甲"},\n{"q": "运费" "a": "乙"}\n]', "JSON.*第 3 行"),
    "deep json": ("[" * 100_000, "嵌套"),
    "deep valid json": ("[" * 100 + "{}" + "]" * 100, "嵌套"),
    "deep yaml": ("faq: " + "[" * 500 + "]" * 500, "嵌套"),
    "deep xml": ("<x>" * 5000 + "</x>" * 5000, "嵌套"),
    "deep html": ("<div>" * 5000, "嵌套"),
    "yaml aliases": (LAUGHS, "别名"),
    "excel 2003 xml": ('<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"/>', "另存"),
    "empty objects": ("[{}, {}] {}", "问题"),
    "too many rows": ("问题,答案\n" + "甲,乙\n" * 250_000, "250,000 行"),
    "too many brackets": ("[" + "[]," * 2_000_000, "括号"),
    "xml entities": ('<?xml version="1.0"?><!DOCTYPE x [<!ENTITY a "b">]><x>&a;</x>', "ENTITY"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_is_one_line_that_names_the_cause(kind):
    data, cause = REFUSED[kind]

    with pytest.raises(FaqError, match=cause) as refusal:
        read_faq(data.encode() if isinstance(data, str) else data)

    assert "\n" not in str(refusal.value)


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(FaqError, match="50 MB"):
        read_faq(b"a" * (MAX_BYTES + 1))


def test_too_many_wordings_are_refused():
    similar = "##".join(f"问法{n}" for n in range(MAX_WORDINGS))

    with pytest.raises(FaqError, match="200,001 条问法"):
        read_faq(f"问题,答案,相似问\n怎么退,甲,{similar}".encode())


@pytest.mark.parametrize("name", ["xl/sharedStrings.xml", "word/document.xml"])
def test_a_zip_bomb_is_refused_unopened(name):
    with pytest.raises(FaqError, match="解压后"):
        read_faq(archive(name, [bytes(2**20)] * 301))


def test_far_apart_cells_do_not_take_the_process_down(workbook):
    def prepare(book):
        book["Sheet1"]["XFD1048576"] = "x"

    with pytest.raises(FaqError, match="很远的行或列"):
        read_faq(workbook([["问题", "答案"], ["怎么退", "甲"]], prepare))


def test_broken_yaml_is_named_if_the_file_says_it_is_yaml():
    with pytest.raises(FaqError, match=r"YAML.*第 3 行"):
        read_faq("faq:\n- q: 怎么退\n a: [甲".encode(), "faq.yml")


def test_a_broken_json_line_is_skipped_with_its_number():
    reading = read_faq('{"q": "甲", "a": "乙"}\n{"q": "丙", "a"\n{"q": "丁", "a": "戊"}\n{"q": "己"}'.encode())

    assert [entry.question for entry in reading.entries] == ["甲", "丁"]
    assert [remark.place for remark in reading.skipped] == ["第 2 行", "第 4 行"]


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(FaqError, match=r"找不到文件.*faq\.csv"):
        read_faq(tmp_path / "faq.csv")
    with pytest.raises(FaqError, match="无法读取"):
        read_faq(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "怎么改端口？\n[web]\nport = 80\n\n怎么连数据库？\n[db]\nhost = localhost",
        "## 修改端口\n```\n[web]\nport = 80\n```\n\n## 连接数据库\n```\n[db]\nhost = localhost\n```",
    ],
)
def test_a_faq_whose_answers_are_code_is_not_taken_for_code(text):
    assert len(read_faq(text.encode()).entries) == 2
