"""Entries from the .qna form: `# ? question`, `- similar question`, `**Filters:**`, then the answer between fences."""

import re
from collections.abc import Sequence

from qa_bot.faq.readers.lines import Line
from qa_bot.faq.readers.markers import QUESTION, after
from qa_bot.faq.reading import Draft, Findings


def is_qna(lines: Sequence[Line]) -> bool:
    """Whether a text is in this form."""
    return any(re.match(r"#+ ?\?", text) for _, text in lines)


def read_qna(lines: Sequence[Line], findings: Findings) -> None:
    """Add the entries of lines whose fenced blocks have been folded."""
    draft, listing = None, ""
    for place, text in lines:
        text = text.strip()
        if marker := QUESTION.match(text):
            findings.drafts.append(draft := Draft(place, [after(marker)]))
            listing = ""
        elif draft and text.startswith("```"):
            draft.answers.append(re.sub(r"^```(?:\w*\n)?|```$", "", text))
        elif text.lower() in ("**filters:**", "**prompts:**"):
            listing = text
        elif draft and text.startswith("- "):
            draft.wordings += [] if listing else [text[2:]]
            draft.related += [name.replace("-", " ") for name in re.findall(r"\]\(#\?([^)]+)\)", text)]
            draft.category += "".join(re.findall(r"(?i)^- (?:category|分类) ?=(.*)", text))
        elif text and not text.startswith(">"):
            findings.skip(place, "不属于任何问题的文字", text)
