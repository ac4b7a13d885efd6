"""How large a FAQ file may be."""

MAX_BYTES = 50 * 2**20
MAX_WORDINGS = 200_000
MAX_WORDING_LENGTH = 1_000
MAX_ANSWER_LENGTH = 200_000
MAX_CATEGORY_LENGTH = 200

# These stop a file that is past the limits above, or is no FAQ, before it has cost much time or memory.
MAX_WORKBOOK_BYTES = 300 * 2**20  # unpacked
MAX_DOCUMENT_BYTES = 100 * 2**20  # unpacked
MAX_ROWS = 250_000  # of tables, or records in a list
MAX_LINES = 2_000_000  # of a text; also its tags and opening brackets
MAX_CELLS = 10_000_000
MAX_DEPTH = 32
