"""Cells, rows and columns."""

from datetime import date, datetime, time, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

from qa_bot.faq import FaqError, read_faq, read_rows


def pairs(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return [(entry.question, entry.answer) for entry in read_faq(data, **options).entries]


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("问题,答案\n几点开门,早上九点", "gbk", ("几点开门", "早上九点")),
        ("營業時間,上午九點", "big5", ("營業時間", "上午九點")),
        ("營業時間,上午九點", "gbk", ("營業時間", "上午九點")),
        ("怎么停车,地下二层", "gbk", ("怎么停车", "地下二层")),
        ("question,answer\nHow much is it?,It is €5 today", "utf-8", ("How much is it?", "It is €5 today")),
        ("Question,Answer\nWhere is the café?,It’s “upstairs”", "cp1252", ("Where is the café?", "It’s “upstairs”")),
    ],
)
def test_a_tiny_file_is_decoded_rightly(text, encoding, expected):
    assert pairs(text.encode(encoding)) == [expected]


def test_a_gbk_file_full_of_symbols_is_decoded_rightly():
    assert pairs("问题,答案\n怎么退款,①打开订单→②点击退款".encode("gbk")) == [("怎么退款", "①打开订单→②点击退款")]


@pytest.mark.parametrize("answer", ["NA", "None", "null", "00420", "1.10", "无", "-", "=1+1", "TRUE", "1e5"])
def test_an_answer_is_text_whatever_it_looks_like(answer):
    assert pairs(f"门店编号是多少,{answer}") == [("门店编号是多少", answer)]


def test_numbers_and_dates_in_a_workbook_read_as_they_are_shown(workbook):
    values = [400, 13800138000, 0.1 + 0.2, date(2024, 1, 5), datetime(2024, 1, 5, 9, 30), 0]
    data = workbook([["问题", "答案"], *([f"问题{'甲' * n}", value] for n, value in enumerate(values, 1))])

    assert [a for _, a in pairs(data)] == ["400", "13800138000", "0.3", "2024-01-05", "2024-01-05 09:30", "0"]


@pytest.mark.parametrize("last", ["七天内可以", '屏幕 27"'])
def test_a_stray_quote_in_a_tab_file_is_text(last):
    assert pairs(f'标语是什么\t"越用越顺手\n能退货吗\t{last}') == [("标语是什么", '"越用越顺手'), ("能退货吗", last)]


@pytest.mark.parametrize("last", ["七天内可以", '屏幕 27"', '"可以"'])
def test_a_stray_quote_in_a_comma_file_is_refused_with_its_line(last):
    with pytest.raises(FaqError, match="第 2 行的英文双引号"):
        pairs(f'问题,答案\n标语是什么,"越用越顺手\n能退货吗,{last}')


def test_quotes_and_commas_that_were_not_escaped_stay_in_the_answer():
    assert pairs('问题,答案\n能退吗,"七天"内可以\n怎么退,先登录, 再申请') == [
        ("能退吗", '"七天"内可以'),
        ("怎么退", "先登录, 再申请"),
    ]


def test_a_row_whose_cells_have_shifted_is_skipped():
    reading = read_faq("问题,答案,分类\n怎么退,先登录,再申请,售后\n运费,八元,配送".encode())

    assert [(s.place, "4 列" in s.reason) for s in reading.skipped] == [("第 2 行", True)]


def test_a_formatted_cell_in_the_far_corner_costs_nothing(workbook):
    def prepare(book):
        book["Sheet1"]["XFD1048576"].number_format = "0.00"

    assert pairs(workbook([["问题", "答案"], ["怎么退", "甲"]], prepare)) == [("怎么退", "甲")]


def test_merged_cells_count_in_each_of_their_rows(workbook):
    def prepare(book):
        for cells in ("A1:C1", "A3:A4", "C3:C4"):
            book["Sheet1"].merge_cells(cells)

    rows = [["酒店问答"], ["分类", "问题", "答案"], ["房卡", "房卡丢了", "联系前台"], [None, "房卡刷不开"]]

    entries = read_faq(workbook(rows, prepare)).entries

    assert [(e.category, e.question, e.answer) for e in entries] == [
        ("房卡", "房卡丢了", "联系前台"),
        ("房卡", "房卡刷不开", "联系前台"),
    ]


def test_a_cells_link_is_kept(workbook):
    def prepare(book):
        book["Sheet1"]["B2"].hyperlink = "https://example.com/a"

    assert pairs(workbook([["问题", "答案"], ["怎么退", "点这里"]], prepare))[0][1] == "点这里\n<https://example.com/a>"


def test_sheets_name_categories_and_hidden_ones_are_reported(workbook):
    def prepare(book):
        book["内部"].sheet_state = "hidden"

    data = workbook(prepare=prepare, 售后=[["怎么退", "甲"]], 配送=[["运费多少", "乙"]], 内部=[["底价多少", "丙"]])

    reading = read_faq(data)

    assert [entry.category for entry in reading.entries] == ["售后", "配送"]
    assert [remark.place for remark in reading.skipped] == ["工作表“内部”"]


def test_every_row_left_out_has_its_place_and_reason():
    text = '门店问答\n问题,答案,启用\n怎么退,"甲\n乙",\n运费多少,,\n\n,丙,\n几点开门,九点,也许\n,,是'

    assert [(s.place, s.reason) for s in read_faq(text.encode()).skipped] == [
        ("第 1 行", "表头上方的标题或说明"),
        ("第 5 行", "没有答案"),
        ("第 7 行", "没有问题"),
        ("第 8 行", "“启用”的值“也许”应填“是”或“否”"),
        ("第 9 行", "没有问题，也没有答案"),
    ]


def test_a_question_with_two_answers_keeps_both():
    reading = read_faq("问题,答案\n怎么退款,甲\n怎麼退款？,乙\n怎么退款,甲".encode())

    assert [(e.answer, e.other_answers) for e in reading.entries] == [("甲", ("乙",))]
    assert [note.place for note in reading.notes] == ["第 3 行", "第 4 行"]


def test_a_shared_answer_or_a_repeated_number_joins_nothing():
    entries = read_faq("编号,问题,答案\n1,能退吗,可以\n2,能换吗,可以\n1,运费多少,八元".encode()).entries

    assert [(e.id, e.question) for e in entries] == [("1", "能退吗"), ("2", "能换吗"), ("3", "运费多少")]


def test_a_first_row_that_only_resembles_a_header_is_an_entry():
    assert len(pairs("账号问题,请等待回复\n怎么退款,在订单页申请")) == 2


@pytest.mark.parametrize(
    "written",
    [
        "2024-01-05",
        "2024/1/5",
        "2024.1.5",
        "2024年1月5日",
        "20240105",
        "2024/1/5 0:00",
        "2024-01-05T23:59:59+08:00",
        "45296",
        "1704384000",
    ],
)
def test_a_date_is_read_in_its_usual_forms(written):
    (entry,) = read_faq(f"问题,答案,生效时间,过期时间\n怎么退,甲,{written},0".encode()).entries

    assert (entry.valid_from, entry.valid_until) == (date(2024, 1, 5), None)


def test_a_period_in_one_cell_gives_both_dates(workbook):
    rows = [
        ["问题", "答案", "有效期"],
        ["甲", "乙", "2024/1/5-2024/2/1"],
        ["丙", "丁", date(2024, 3, 1)],
        ["戊", "己", "永久"],
    ]

    assert [(e.valid_from, e.valid_until) for e in read_faq(workbook(rows)).entries] == [
        (date(2024, 1, 5), date(2024, 2, 1)),
        (None, date(2024, 3, 1)),
        (None, None),
    ]


@pytest.mark.parametrize(
    ("written", "reason"), [("01/02/2024", "分不清"), ("2024-02-30", "不是有效的"), ("下周", "不是有效的")]
)
def test_a_doubtful_date_is_not_guessed(written, reason):
    with pytest.raises(FaqError, match=f"第 2 行.*{written}.*{reason}"):
        read_faq(f"问题,答案,失效日期\n怎么退,甲,{written}".encode())


def test_a_status_column_counts_only_if_it_is_a_switch():
    assert not read_faq("问题,答案,状态\n怎么退,甲,停用".encode()).entries[0].enabled
    assert read_faq("问题,答案,状态\n怎么退,甲,张三已审".encode()).entries[0].enabled


def test_levels_of_category_make_a_path():
    assert read_faq("一级分类,二级分类,问题,答案\n售后,退款,怎么退,甲".encode()).entries[0].category == "售后/退款"


def test_the_owner_can_change_what_a_column_is_taken_for():
    data = "问题,答案,对外说法\n怎么退,找财务,在订单页申请".encode()
    assert [(c.key, c.field, c.examples) for c in read_faq(data).columns] == [
        ("问题", "question", ("怎么退",)),
        ("答案", "answer", ("找财务",)),
        ("对外说法", "ignore", ("在订单页申请",)),
    ]

    assert pairs(data, columns={"答案": "ignore", "对外说法": "answer"}) == [("怎么退", "在订单页申请")]


def test_a_refused_table_offers_its_columns_to_choose_from():
    data = b"A1,100,x\nB2,200,y"
    with pytest.raises(FaqError) as refusal:
        read_faq(data)
    first, second, _ = (column.key for column in refusal.value.columns)

    assert pairs(data, columns={first: "question", second: "answer"}) == [("A1", "100"), ("B2", "200")]


def test_rows_of_any_table_can_be_read(workbook):
    rows = [["测试问题", "编号"], [], ["怎么退", 7]]
    expected = [("第 1 行", ["测试问题", "编号"]), ("第 3 行", ["怎么退", "7"])]

    assert read_rows(workbook(rows)) == read_rows("测试问题;编号\n\n怎么退;7".encode("gbk")) == expected


def test_other_dates_in_the_column_settle_the_order_of_day_and_month():
    for later, expected in (("25/12/2024", date(2024, 2, 1)), ("12/25/2024", date(2024, 1, 2))):
        entries = read_faq(f"问题,答案,失效日期\n甲,乙,01/02/2024\n丙,丁,{later}\n戊,己,5 Jan 2025".encode()).entries

        assert [entry.valid_until for entry in entries] == [expected, date(2024, 12, 25), date(2025, 1, 5)]


def test_numbered_questions_and_categories_written_once_are_only_layout():
    text = "分类,问题,答案\n售后,1.怎么退,甲\n,2.怎么换,乙\n配送,3、运费,丙\n,4. 几天到,丁"

    assert [(e.category, e.question) for e in read_faq(text.encode()).entries] == [
        ("售后", "怎么退"),
        ("售后", "怎么换"),
        ("配送", "运费"),
        ("配送", "几天到"),
    ]


def test_similar_questions_may_have_a_sheet_of_their_own(workbook):
    data = workbook(问答=[["问题", "答案"], ["怎么退", "甲"]], 相似问=[["标准问", "相似问"], ["怎么退", "退钱"]])

    assert [(e.category, e.wordings) for e in read_faq(data).entries] == [("", ("怎么退", "退钱"))]


def test_an_opendocument_sheet_is_read():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    content = f"""<office:document-content><office:body><office:spreadsheet><table:table table:name="问答">
        <table:table-row>{cell("怎么退")}{cell("甲")}</table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"""
    with ZipFile(output := BytesIO(), "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", content)

    assert pairs(output.getvalue()) == [("怎么退", "甲")]


def test_a_number_keeps_the_unit_and_the_zeros_that_its_format_shows(workbook):
    cases = [
        (0.15, "0%", "15%"),
        (0.125, "0%", "13%"),
        (0.006, "0.00%", "0.60%"),
        (-0.05, "0.0%", "-5.0%"),
        (15, '0"%"', "15%"),
        (1200, '"¥"#,##0.00;[Red]\\-#,##0.00', "¥1,200.00"),
        (8, "[$¥-804]#,##0_ ", "¥8"),
        (2.5, 'General"元"', "2.5元"),
        (420, "00000", "00420"),
        (13800138000, "0.00E+00", "13800138000"),
        ("免费", "0%", "免费"),
        (time(9), "h:mm", "09:00"),
        (timedelta(hours=36), "[h]:mm", "36:00"),
    ]

    def prepare(book):
        for row, (_, code, _) in enumerate(cases, 2):
            book["费用"].cell(row, 2).number_format = code

    rows = [["问题", "答案"], *([f"第{n}项多少", case[0]] for n, case in enumerate(cases))]

    assert [a for _, a in pairs(workbook(prepare=prepare, 封面=[], 费用=rows))] == [shown for *_, shown in cases]


@pytest.mark.parametrize("question", ["客户常问", "来电内容"])
def test_a_header_is_found_under_the_author_and_the_date(workbook, question):
    rows = [
        ["客服话术"],
        ["制表人：小王", None, None, "更新日期：2024-03-01"],
        ["序号", "场景", question, "参考话术"],
        [1, "售前", "有货吗", "能拍就是有货"],
        [2, "售后", "怎么退货", "在订单页申请"],
    ]

    assert [(e.category, e.question, e.answer) for e in read_faq(workbook(rows)).entries] == [
        ("售前", "有货吗", "能拍就是有货"),
        ("售后", "怎么退货", "在订单页申请"),
    ]


def test_an_answer_may_take_a_row_for_each_step():
    reading = read_faq("问题,答案\n怎么退,1. 打开订单\n,2. 点击退款\n几点开门,九点".encode())

    assert [entry.answer for entry in reading.entries] == ["1. 打开订单\n2. 点击退款", "九点"]
    assert [note.place for note in reading.notes] == ["第 3 行"]


def test_ditto_is_the_answer_of_the_row_above():
    reading = read_faq("问题,答案\n有早餐吗,同上\n房卡丢了,联系前台\n房卡刷不开,同上\n没带卡,（同上）".encode())

    assert [entry.answer for entry in reading.entries] == ["联系前台"] * 3
    assert [remark.place for remark in reading.skipped] == ["第 2 行"]


@pytest.mark.parametrize(("kind", "category"), [("Question", ""), ("text", ""), ("billing", "billing")])
def test_the_type_of_a_record_is_no_category(kind, category):
    (entry,) = read_faq(f'[{{"@type": "{kind}", "question": "怎么退", "answer": "甲"}}]'.encode()).entries

    assert entry.category == category
