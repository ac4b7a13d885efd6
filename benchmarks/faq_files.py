"""Time and memory to read each kind of FAQ file, plan its import and export it: python -m benchmarks.faq_files [N]"""

import csv
import json
import resource
import sys
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from io import BytesIO, StringIO
from itertools import cycle
from multiprocessing import get_context

import docx

from benchmarks.markdown import print_table
from qa_bot.faq import plan_import, read_faq, write_faq, write_sheets
from qa_bot.resources import resource as folder


def make_pairs(count):
    """The sample FAQ's questions and answers, each made distinct."""
    sample = cycle(read_faq(folder("faq_data") / "sample.csv").entries)
    return [(f"{n} 号店{e.question}", f"{n} 号店：{e.answer}") for n, e in zip(range(count), sample, strict=False)]


def as_csv(pairs, encoding="utf-8"):
    csv.writer(output := StringIO()).writerows([("问题", "答案"), *pairs])
    return output.getvalue().encode(encoding)


def as_text(template):
    return lambda pairs: "".join(template.format(q=q, a=a) for q, a in pairs).encode()


def as_word(pairs):
    docx.Document().save(empty := BytesIO())
    body = as_text("<w:p><w:r><w:t>问：{q}</w:t></w:r></w:p><w:p><w:r><w:t>答：{a}</w:t></w:r></w:p>")(pairs)
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(output := BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<w:body>", b"<w:body>" + body))
    return output.getvalue()


def quoted(pairs):
    return [(json.dumps(q, ensure_ascii=False), json.dumps(a, ensure_ascii=False)) for q, a in pairs]


FORMATS = {
    "CSV": as_csv,
    "CSV in GBK": lambda pairs: as_csv(pairs, "gb18030"),
    "CSV, HTML answers": lambda pairs: as_csv((q, f"<p>{a}</p>") for q, a in pairs),
    "Excel": lambda pairs: write_sheets({"问答": [("问题", "答案"), *pairs]}),
    "JSON Lines": lambda pairs: as_text('{{"question": {q}, "answer": {a}}}\n')(quoted(pairs)),
    "YAML": lambda pairs: as_text("- question: {q}\n  answer: {a}\n")(quoted(pairs)),
    "text with marks": as_text("问：{q}\n答：{a}\n\n"),
    "Markdown": as_text("## {q}\n{a}\n\n"),
    "web page": as_text("<h2>{q}</h2><p>{a}</p>"),
    "Word": as_word,
}


def cpu():
    """Seconds so far, with those of the workbook parser's process."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(step, data, count):
    """Run in a fresh process, so that its peak memory is this step's."""
    start = cpu()
    reading = read_faq(data)
    assert len(reading.entries) == count, (step, len(reading.entries))
    if step == "plan a merge":
        stored = [replace(entry, question=f"{entry.question}！", answer="旧") for entry in reading.entries]
        start = cpu()
        assert len(plan_import(stored, reading).changed) == count
    elif step.startswith("export"):
        start = cpu()
        write_faq(reading.entries, step.split()[-1], "origin")
    seconds = cpu() - start
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return [step, count, len(data) / 2**20, seconds, peak // 1024]


def main(counts):
    rows = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for count in counts:
            pairs = make_pairs(count)
            steps = {f"read {name}": build for name, build in FORMATS.items()}
            steps |= dict.fromkeys(["plan a merge", "export jsonl", "export xlsx"], as_csv)
            rows += [pool.submit(measure, step, build(pairs), count).result() for step, build in steps.items()]
    print_table(["step", "entries", "input MB", "CPU seconds", "peak MB"], rows, digits=2)


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [10_000])
