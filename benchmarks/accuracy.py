"""Score the default model with the shared scorer, and hold each figure against its target.

python -m benchmarks.accuracy ../shared/forecast/histories
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

BACKTEST = (sys.executable, "-c", "from bot.cli import main; main()", "backtest", "--rows")


class Check(NamedTuple):
    figure: str
    value: float
    least: float
    most: float

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most


def score(histories: Path, command: Sequence[str]) -> dict[str, Any]:
    scorer = [sys.executable, str(histories.parent / "score.py"), "--json", str(histories), "--"]
    done = subprocess.run([*scorer, *command], stdout=subprocess.PIPE, check=True)
    results: dict[str, Any] = json.loads(done.stdout)
    return results


def checks(results: dict[str, Any]) -> Iterator[Check]:
    def against(baseline: str, group: str, figure: str, most: float) -> Check:
        values = results[group][figure]
        return Check(
            f"{group}: {figure} / {baseline}", values["product"] / values[baseline], 0, most
        )

    people = results["people"]
    yield against("straight_line", "people", "error", 0.43)
    yield against("median_of_12", "people", "error", 0.95)
    for group in sorted(results.keys() - {"people"}):
        yield against("median_of_12", group, "error", 1)
    yield against("straight_line", "newcomers", "error", 0.58)
    yield Check("people: coverage", people["coverage"], 0.76, 0.84)
    yield Check("newcomers: coverage", results["newcomers"]["coverage"], 0.72, 0.88)
    yield Check("people: interval score", people["interval_score"], 0, 0.95)
    yield against("straight_line", "people", "false_alarms", 0.65)
    yield Check("people: early_warnings", people["early_warnings"]["product"], 0.75, 1)
    yield Check("projections below spent", sum(r["below_spent"] for r in results.values()), 0, 0)


def report(results: dict[str, Any]) -> None:
    print(f"{'':15}   error  coverage  interval  false alarms  early warnings    bias")
    for group, r in results.items():
        alarms, warnings = (r[name].get("product") for name in ("false_alarms", "early_warnings"))
        settled = f"{r['interval_score']:10.3f}{alarms:14.1%}{warnings:16.1%}" if warnings else ""
        print(
            f"{group:15}{r['error']['product']:8.2%}{r['coverage']:10.1%}{settled:40}{r['bias']:8.1%}"
        )
    print()
    show(list(checks(results)))


def show(found: Sequence[Check]) -> None:
    """Print the checks, and exit with status 1 if one is missed."""
    for check in found:
        verdict = "met" if check.met else "MISSED"
        print(f"{check.figure:42}{check.value:7.3f}   {check.least:g} to {check.most:<6g}{verdict}")
    if not all(check.met for check in found):
        sys.exit(1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("histories", type=Path)
    report(score(parser.parse_args().histories, BACKTEST))
