"""The names that owners and other products give to their columns and keys."""

import re
from functools import lru_cache
from typing import NamedTuple

from cnsim.text import normalise

FIELDS = {
    "question": "标准问题",
    "answer": "答案",
    "similar": "相似问题",
    "counter_examples": "反例问题",
    "other_answers": "其他答案",
    "category": "分类",
    "related": "关联问题",
    "enabled": "是否启用",
    "disabled": "是否停用",
    "valid_from": "生效日期",
    "valid_until": "失效日期",
    "id": "编号",
    "all_answers": "是否全部回复",
    "origin": "导出标记",
    "ignore": "不导入",
}

CONTINUED = "（续）"  # ends the header of a column that holds what did not fit in the cell on its left

# Best first. A name after the slash is vague: it counts only if no column has a better one for that field.
_NAMES = {
    "question": """标准问题 标准问 标准问法 标准问句 标问 主问题 主问 知识标题 分段标题 standardquestion mainquestion
        问题 问 question q 问题标题 问题名称 常见问题 faq问题 questiontext questiontitle 问题内容 问题描述 提问 问句
        用户问题 客户问题 顾客问题 买家问题 用户提问 客户提问 咨询问题 咨询内容
        疑问 故障现象 问题现象 query post ask wenti
        / 题目 知识点 知识名称 faq 标题 title prompt instruction input 用户 user human 意图 意图名称 intent name 名称
        subject 主题 key""",
    "answer": """标准答案 标准回答 标准回复 standardanswer 答案 答 answer a 回答 回复 答复 解答 机器人回答 机器人回复
        分段内容 答案内容 回答内容 回复内容 答复内容 问题答案 问题解答 参考答案 默认答案 客服回复 客服回答 回复话术
        话术 解决方案 解决方法 解决办法 处理方法 处理办法 排除方法 处理方式
        answertext acceptedanswer answers reply replies response responses ans daan
        / solution 知识内容 内容 content 正文 body output completion 客服 assistant bot 默认 text value 说明
        description""",
    "similar": """相似问题 相似问 相似问法 相似问句 扩展问 扩展问题 扩展问法 扩充问 类似问题 类似问法 同义问 同义问法
        同义句 其他问法 其它问法 问法 用户问法 常见问法 similar similars similarquestion similarquestions questions
        alternatequestions alternativequestions alternatives variants variations paraphrases phrasings utterances
        examples patterns aliases indexes / index""",
    "counter_examples": """反例问题 反例 反例问 反例问法 负例 排除问法 counterexamples counterexample negativequestions
        negativeexamples negatives""",
    "other_answers": "其他答案 其它答案 备选答案 备用答案 otheranswers",
    "category": """分类 类别 类目 问题分类 问题类别 问题类型 所属分类 知识分类 业务分类 分类名称 分类路径 类目路径
        类目名称 一级分类 二级分类 三级分类 一级类目 二级类目 三级类目 大类 小类 子类 子分类 category categories
        categoryname subcategory
        / 标签 tagname typename 业务类型 类型 模块 板块 栏目 目录 分组 场景 场景标签 skill topic section group tag tags
        metadata type""",
    "related": """关联问题 关联问 相关问题 推荐问题 关联 related relatedquestions relatedids seealso prompts""",
    "enabled": """是否启用 启用 是否开启 开启 是否有效 是否生效 是否上线 启用状态 enabled isenabled enable active
        isactive / 状态 status""",
    "disabled": "是否停用 停用 是否禁用 禁用 disabled disable isdisabled",
    "valid_from": """生效日期 生效时间 有效期开始 有效期起 validfrom effectivedate effectivefrom
        / 开始日期 开始时间 起始日期 startdate starttime start""",
    "valid_until": """失效日期 失效时间 过期日期 过期时间 到期日期 到期时间 有效期至 有效期止 有效期结束 有效期
        validuntil validto expires expiry expirydate expiresat expirationdate
        / 结束日期 结束时间 截止日期 截止时间 enddate endtime end""",
    "id": "编号 id qnaid qaid faqid qid questionid 问题编号 问题id 知识id 知识编号 docid",
    "all_answers": "是否全部回复 answerstrategy",
    "origin": "导出标记 origin",
    "ignore": "/ 序号 备注 负责人 更新时间 创建时间 no remark notes",
}

# A header in no list may still end as one of that kind does.
_ENDINGS = {
    "similar": re.compile(r"(相似|扩展|类似|同义).{0,4}问.{0,3}$"),
    "question": re.compile(
        r"^.{1,6}(问题|提问|问法|疑问)$|^(用户|客户|顾客|买家|访客)(常?问|说|输入)$|^[a-z]{1,12}questions?$"
    ),
    "answer": re.compile(
        r"^[^请]{1,6}(答案|回答|回复|答复|解答|话术|口径)$|^(客服|机器人)(答|说)$|^[a-z]{1,12}(answer|response|reply)s?$"
    ),
    "category": re.compile(r"^.{1,4}(分类|类别|类目)$"),
}
_REMARKS = re.compile(r"(?<=\S)\s*[(\[【\n].*|必填|选填", re.DOTALL)
_DECORATION = re.compile(r"[\W_]|(?<=\D)[\d一二三四五六七八九十]+$")
_TWO_LANGUAGES = re.compile(r"[a-z]+|[^a-z]+")


class Name(NamedTuple):
    """The field that a header names; of two headers for one field, that of the lower rank is the better."""

    field: str
    rank: int
    vague: bool

    @property
    def role(self) -> str:
        """The field, with similar questions counted as questions: some files have no others."""
        return "question" if self.field == "similar" else self.field


def _known() -> dict[str, Name]:
    known: dict[str, Name] = {}
    for field, text in _NAMES.items():
        clear, _, vague = (part.split() for part in text.partition("/"))
        known |= {name: Name(field, rank, rank >= len(clear)) for rank, name in enumerate(clear + vague)}
    return known


_KNOWN = _known()


@lru_cache(maxsize=4096)
def recognise(header: str) -> Name | None:
    """Return what a header names, whatever its case, script, numbering, second language or bracketed remark."""
    bare = _DECORATION.sub("", _REMARKS.sub("", normalise(header[:200].strip().replace("\n", "("))))
    if bare in _KNOWN:
        return _KNOWN[bare]
    halves = [_KNOWN.get(half) for half in _TWO_LANGUAGES.findall(bare)]
    if len(halves) == 2 and halves[0] and halves[1] and halves[0].field == halves[1].field:
        return halves[0]
    return next((Name(field, 999, True) for field, ending in _ENDINGS.items() if ending.search(bare)), None)
