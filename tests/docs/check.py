"""Checks the README and docs/: every C++ snippet is code that compiles, and every local link leads somewhere.

A snippet must be consecutive lines of one source file under examples/ or tests/. Indentation and blank lines do not
count, and a line that is just `// ...` stands for any number of lines.
"""

import re
import sys
from pathlib import Path
from typing import Iterator, List

ROOT = Path(__file__).resolve().parents[2]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def significant(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"


def is_excerpt(snippet: str, source: str) -> bool:
    position = 0
    for piece in re.split(r"^\s*// \.\.\.$", snippet, flags=re.MULTILINE):
        lines = significant(piece)
        position = source.find(lines, position)
        if position < 0:
            return False
        position += len(lines) - 1
    return True


def anchors(page: Path) -> List[str]:
    headings = re.findall(r"^#+ (.*)", read(page), flags=re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings]


def faults(page: Path, sources: List[str]) -> Iterator[str]:
    text = read(page)
    for snippet in re.findall(r"^ *```cpp\n(.*?)^ *```", text, flags=re.MULTILINE | re.DOTALL):
        if not any(is_excerpt(snippet, source) for source in sources):
            yield f"no source file has the snippet that starts: {snippet.splitlines()[0].strip()}"
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {name}#{anchor} leads nowhere"


def main() -> int:
    sources = [
        significant(read(path)) for folder in ("examples", "tests") for path in (ROOT / folder).rglob("*.[ch]pp")
    ]
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    found = [f"{page.relative_to(ROOT)}: {fault}" for page in pages for fault in faults(page, sources)]
    print("\n".join(found) or f"{len(pages)} pages are sound")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
