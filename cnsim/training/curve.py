"""The picture by which to judge the number of topics."""

from pathlib import Path

from matplotlib.figure import Figure


def plot_curve(perplexities: dict[int, float], path: Path) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(perplexities), list(perplexities.values()), marker="o")
    axes.set(xlabel="topics (K)", ylabel="held-out perplexity", xticks=list(perplexities))
    axes.grid(alpha=0.3)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=150)
