"""Holds docs/figures.md to what the figures' programs print.

check.py names [PREFIX]   lists the figures
check.py fixed            lists those that are not times, and so are the same on every run
check.py compare FILE     fails unless those have their documented values in FILE
"""

import re
import sys
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Dict, Iterator, List

PAGE = Path(__file__).resolve().parents[2] / "docs" / "figures.md"
ROW = re.compile(r"^\| `([a-z]+\.\w+)` \| ([≤≥]) ([\d.]+) \| (\*\*)?(about )?([\d.]+)(?:\*\*)? \|")

# The referees use the C library's maths, whose last digit differs between machines.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Figure:
    name: str
    value: Decimal
    is_time: bool
    is_bold: bool
    is_upper_bound: bool
    target: float

    def misses(self, value: float) -> bool:
        return value > self.target if self.is_upper_bound else value < self.target

    def agrees(self, value: float) -> bool:
        last_digit = 10.0 ** int(self.value.as_tuple().exponent) if self.value else 0.0
        return abs(value - float(self.value)) <= max(0.51 * last_digit, TOLERANCE * float(self.value))


def documented() -> List[Figure]:
    figures = []
    for line in PAGE.read_text(encoding="utf-8").splitlines():
        if row := ROW.match(line):
            name, bound, target, bold, about, value = row.groups()
            figures.append(Figure(name, Decimal(value), bool(about), bool(bold), bound == "≤", float(target)))
        elif re.match(r"\| `[a-z]+\.\w+` \|", line):
            sys.exit(f"{PAGE.name} has a row that cannot be read: {line[:80]}")
    return figures


def faults(printed: Dict[str, str]) -> Iterator[str]:
    for figure in documented():
        if figure.is_time:
            continue
        word, _, detail = printed.get(figure.name, "skipped no program printed it").partition(" ")
        if word == "skipped":
            if "WHIPCORD_" not in detail:  # Only a missing folder of assets excuses a figure.
                yield f"{figure.name} was not measured: {detail}"
        elif not figure.agrees(float(word)):
            yield f"{figure.name} is {word}, but {PAGE.name} says {figure.value}"
        elif figure.misses(float(word)) != figure.is_bold:
            yield f"{figure.name} is {word}, and must be in bold exactly when it misses {figure.target:g}"


def main(command: str, argument: str = "") -> int:
    if command == "compare":
        lines = Path(argument).read_text(encoding="utf-8").splitlines()
        found = list(faults({name: rest for name, _, rest in (line.partition(" ") for line in lines)}))
        print("\n".join(found) or f"{PAGE.name} agrees with the programs", file=sys.stderr)
        return 1 if found else 0
    for figure in documented():
        if figure.name.startswith(argument) and not (command == "fixed" and figure.is_time):
            print(figure.name)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
