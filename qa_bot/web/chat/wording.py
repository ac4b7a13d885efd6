"""The chat's own words, in each language."""

from dataclasses import replace
from typing import Any

from qa_bot.ranking.question import MAX_QUESTION_LENGTH
from qa_bot.store.bot_settings import BotSettings

TEXT: dict[str, dict[str, Any]] = {
    "zh": {
        "locale": "zh-CN",
        "tagline": "自动回复，随时在线",
        "open": "打开对话",
        "close": "关闭对话",
        "restart": "清空对话",
        "back": "返回对话",
        "conversation": "对话记录",
        "you": "您：",
        "assistant": "客服：",
        "placeholder": "请输入您的问题",
        "completions": "猜您想问",
        "send": "发送",
        "popular": "大家都在问",
        "related": "您可能还想问",
        "didYouMean": "您是不是想问：",
        "noneOfThese": "都不是",
        "helpful": "有用",
        "unhelpful": "没用",
        "sorry": "抱歉没能帮到您。您可以换个说法再问一次。",
        "handoff": "转人工",
        "contact": "联系人工客服",
        "noContact": "这里暂时不能直接转接人工。请通过网站上的联系方式找到我们。",
        "whyAnswer": "为什么是这个答案",
        "whyChoices": "为什么是这几个",
        "whyMiss": "为什么没有答案",
        "pleasantries": {
            "hello": "您好！请直接说出您的问题，我来帮您查。",
            "thanks": "不客气！还有问题随时问我。",
            "goodbye": "再见，祝您一切顺利！",
        },
        "tooLong": f"问题最多 {MAX_QUESTION_LENGTH} 个字，请缩短后再发送。",
        "offline": "网络不太顺畅，消息没有发出去。",
        "tooFast": "提问太频繁了，请稍等片刻再试。",
        "unavailable": "服务暂时不可用，请稍后再试。",
        "refusals": {"404": "这条内容已经下线，请换个问题试试。", "422": "这条消息是空的或太长了，请修改后再发送。"},
        "retry": "重试",
        "noPictures": "图示没有加载出来，请刷新页面后再试。",
        "noScript": "请在浏览器中启用 JavaScript 后再提问。",
    },
    "en": {
        "locale": "en",
        "tagline": "Automatic replies, at any hour",
        "open": "Open the chat",
        "close": "Close the chat",
        "restart": "Clear the conversation",
        "back": "Back to the conversation",
        "conversation": "Conversation",
        "you": "You: ",
        "assistant": "Assistant: ",
        "placeholder": "Type your question",
        "completions": "Suggested questions",
        "send": "Send",
        "popular": "Often asked",
        "related": "Related questions",
        "didYouMean": "Did you mean:",
        "noneOfThese": "None of these",
        "helpful": "Helpful",
        "unhelpful": "Not helpful",
        "sorry": "Sorry that this didn’t help. You could try other words.",
        "handoff": "Talk to a person",
        "contact": "Contact a person",
        "noContact": "This chat cannot put you through. Please use the contact details on our site.",
        "whyAnswer": "Why this answer?",
        "whyChoices": "Why these?",
        "whyMiss": "Why no answer?",
        "pleasantries": {
            "hello": "Hello! Tell me your question and I’ll look it up.",
            "thanks": "You’re welcome! Ask me any time.",
            "goodbye": "Goodbye, and have a good day!",
        },
        "tooLong": f"A question can have {MAX_QUESTION_LENGTH} characters at most. Please shorten it.",
        "offline": "The network failed, and your message was not sent.",
        "tooFast": "That was a lot of questions. Please wait a moment.",
        "unavailable": "The service is unavailable. Please try again shortly.",
        "refusals": {"404": "That entry has been taken down.", "422": "That message is empty or too long."},
        "retry": "Try again",
        "noPictures": "The pictures did not load. Please reload the page.",
        "noScript": "Please turn on JavaScript to ask a question.",
    },
}

_ENGLISH_DEFAULTS: dict[str, Any] = {
    "title": "Help",
    "greeting": "Hello! How can I help?",
    "fallback": "Sorry, I don’t know that one yet. You could try other words.",
}


def in_english(settings: BotSettings) -> BotSettings:
    """Return the settings with English texts wherever the owner has not written their own."""
    stock = BotSettings()
    untouched = (name for name in _ENGLISH_DEFAULTS if getattr(settings, name) == getattr(stock, name))
    return replace(settings, **{name: _ENGLISH_DEFAULTS[name] for name in untouched})
