"""From an owner's file to entries, and back."""

from qa_bot.faq.entry import Entry
from qa_bot.faq.exporting import write_faq, write_sheets
from qa_bot.faq.headers import FIELDS
from qa_bot.faq.importing import read_faq, read_rows
from qa_bot.faq.limits import MAX_BYTES, MAX_WORDINGS
from qa_bot.faq.merging import Plan, plan_import
from qa_bot.faq.reading import Column, FaqError, Reading, Remark

__all__ = [
    "FIELDS",
    "MAX_BYTES",
    "MAX_WORDINGS",
    "Column",
    "Entry",
    "FaqError",
    "Plan",
    "Reading",
    "Remark",
    "plan_import",
    "read_faq",
    "read_rows",
    "write_faq",
    "write_sheets",
]
