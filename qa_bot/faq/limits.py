"""How large a FAQ file may be."""

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 300 * 2**20  # of the text inside a workbook or a Word document
MAX_WORDINGS = 200_000
MAX_WORDING_LENGTH = 1_000
MAX_ANSWER_LENGTH = 200_000
MAX_LINES = 2_000_000  # or records
MAX_CELLS = 10_000_000
MAX_DEPTH = 32
