"""Turns rulings into the tables and the plot in docs/fairness.md."""

import json
from collections import Counter

import numpy as np
from rooms import shared
from scipy.stats import binomtest

# set: (announced rulings right, settled without asking), at least
WINNER_TARGETS = {
    "alone": (99, 90),
    "race": (99, 80),
    "crossed": (98, 80),
    "echo": (99, 85),
    "room": (98, 75),
    "seats": (99.5, 95),
    "phrase": (98, 80),
    "child": (97, 75),
}
# set: (false awards, asked), at most
NOBODY_TARGETS = {"wrong": (0.5, 5), "silent": (0.5, 1), "near": (3, 25), "stranger": (10, 50)}


class Result:
    """One referee on one set."""

    def __init__(self, truth_path, result_path):
        saved = json.loads(result_path.read_text())
        self.rulings = {ruling["id"]: ruling for ruling in saved["rulings"]}
        self.cost = saved["cost"]
        scorer = shared("score_rulings")
        self.truths = {key: row for key, row in scorer["read"](truth_path).items() if key in self.rulings}
        self.grades = {key: scorer["grade"](truth, self.rulings[key]) for key, truth in self.truths.items()}
        self.figures = scorer["score"](self.truths, self.rulings)
        self.counts, self.cases = Counter(self.grades.values()), len(self.grades)
        self.has_winner = "right" in self.figures

    def shares(self):
        right, wrong, asked = (self.counts[grade] for grade in ("right", "wrong", "asked"))
        if self.has_winner:
            return (right, right + wrong), (right + wrong, self.cases)
        return (wrong, self.cases), (asked, self.cases)

    def onset_errors(self):
        return [
            1000 * (min(claims) - self.truths[key]["onset"])
            for key, grade in self.grades.items()
            if grade == "right"
            and (claims := [h["start"] for h in self.rulings[key].get("heard", []) if h["match"] == "right"])
        ]


def interval(part, whole):
    if not whole:
        return "-"
    low, high = binomtest(part, whole).proportion_ci(method="wilson")
    return f"{100 * part / whole:.1f} ({100 * low:.1f}-{100 * high:.1f})"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines) + "\n"


def accuracy(results, has_winner):
    rows = []
    for name, result in results.items():
        if result.has_winner != has_winner:
            continue
        cells, targets = [], (WINNER_TARGETS | NOBODY_TARGETS).get(name, (None, None))
        for (part, whole), target in zip(result.shares(), targets, strict=True):
            share = 100 * part / max(whole, 1)
            met = target is None or (share >= target if has_winner else share <= target)
            cells += [
                interval(part, whole),
                "" if target is None else f"{target}" + " **missed**" * (not met),
            ]
        delay = [f"{result.figures.get('median_ms', '-')} / {result.figures.get('p95_ms', '-')}"]
        rows.append([f"`{name}`", result.cases, *cells, *delay * has_winner])
    if has_winner:
        return table(["Set", "Cases", "Right %", "Target", "Settled %", "Target", "Delay, ms"], rows)
    return table(["Set", "Cases", "False awards %", "Target", "Asked %", "Target"], rows)


def costs(referees):
    rows = []
    for referee, results in referees.items():
        alone, spent = results["alone"], [result.cost for result in results.values()]
        rows.append(
            [
                referee,
                f"{alone.figures.get('median_ms', '-')} / {alone.figures.get('p95_ms', '-')}",
                f"{alone.cost['seconds'] / alone.cases:.2f}",
                f"{max(cost['megabytes'] for cost in spent):.0f}",
                f"{np.median([cost['start_seconds'] for cost in spent]):.1f}",
            ]
        )
    return table(["Referee", "Delay on `alone`, ms", "CPU s a case", "Peak MB", "CPU s to start"], rows)


def onsets(results):
    rows = [
        [f"`{name}`", *np.percentile(results[name].onset_errors(), [5, 25, 50, 75, 95]).round().astype(int)]
        for name in ("synthetic", "alone", "race", "seats", "phrase", "child")
        if name in results and results[name].onset_errors()
    ]
    return table(["Onset error, ms", "5%", "25%", "Median", "75%", "95%"], rows)


def markdown(referees):
    parts = []
    for referee, results in referees.items():
        parts += [f"### {referee}\n", accuracy(results, True), accuracy(results, False)]
    return "\n".join([*parts, costs(referees), onsets(next(iter(referees.values())))])


def plot(referees, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    axes = figure.subplots()
    for n, ((referee, results), marker) in enumerate(zip(referees.items(), "o^xs+", strict=False)):
        points = {
            name: [100 * results[name].counts[grade] / results[name].cases for grade in ("asked", "wrong")]
            for name in WINNER_TARGETS | NOBODY_TARGETS
            if name in results
        }
        axes.scatter(*zip(*points.values(), strict=True), marker=marker, label=referee, clip_on=False)
        # Labels go above and below by turns, so that neighbours do not collide.
        for turn, name in enumerate(sorted(points, key=points.get) if n == 0 else ()):
            above = turn % 2 or not points[name][1]
            offset = (5, 4 if above else -10)
            axes.annotate(name, points[name], xytext=offset, textcoords="offset points", fontsize=8)
    axes.set_yscale("symlog", linthresh=5, linscale=1.5)
    ticks = [0, 1, 2, 3, 4, 5, 10, 20, 50, 100]
    axes.set_yticks(ticks, map(str, ticks))
    axes.set(xlabel="Questions asked, % of cases", ylabel="Wrong rulings, % of cases", ylim=(0, 100))
    axes.set_title("One point for each set. Lower and further left is better.")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=100)
