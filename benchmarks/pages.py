"""Opens every kind of page of a site in both languages, themes and widths, and lists what is wrong with each.

    uv run python -m benchmarks.pages data/site [--firefox] [--pictures FOLDER]

It uses `chromium` from the PATH, or with --firefox `firefox-esr`, and runs axe-core where that is installed.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from parliament_assets_tests.support.browser import CHROMIUM, DESKTOP, PHONE, Reader, chromium
from parliament_assets_tests.support.firefox import FIREFOX, FirefoxReader, firefox_reader
from parliament_assets_tests.support.pages import AXE, AXE_MISSING, axe_violations, every_page, faults

SAVED = {"png": ("savePng", b"\x89PNG"), "svg": ("saveSvg", b"<svg")}  # the script's function, and how a file starts
VIEWS = {  # each two of language, theme and width meet in every way
    "nl-light-desktop": DESKTOP,
    "en-dark-desktop": DESKTOP,
    "nl-dark-phone": PHONE,
    "en-light-phone": PHONE,
}


@contextmanager
def chromium_reader() -> Iterator[Reader]:
    with chromium() as browser:
        yield Reader(browser)


def picture_faults(reader: Reader | FirefoxReader, keep: Callable[[str, bytes], None]) -> Iterator[str]:
    charts = "document.querySelectorAll('chart-figure')"
    for index in range(reader.evaluate(f"{charts}.length")):
        for extension, (function, start) in SAVED.items():
            content = reader.saved(f"{function}({charts}[{index}].chart)", extension)
            keep(f"chart-{index}.{extension}", content)
            if not content.startswith(start):
                yield f"chart {index} is not saved as {extension}"


def check_pages(reader: Reader | FirefoxReader, site: Path, folder: Path | None) -> Iterator[list[str]]:
    def keep(name: str, content: bytes) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{address.split('/')[0]}-{name}").write_bytes(content)

    for view, viewport in VIEWS.items():
        language, theme, _ = view.split("-")
        reader.resize(viewport)
        for address in every_page(reader, site, f"lang={language}&theme={theme}"):
            keep(f"{view}.png", reader.screenshot())
            found = faults(reader) + (axe_violations(reader) if AXE.exists() else [])
            found += picture_faults(reader, keep) if view == next(iter(VIEWS)) else []
            yield [f"{address}, {view}: {fault}" for fault in found + reader.problems]
            reader.problems.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("--firefox", action="store_true")
    parser.add_argument("--pictures", type=Path, help="keep the screenshots and saved charts in this folder")
    arguments = parser.parse_args()
    if not (arguments.site / "index.html").is_file() or not (FIREFOX if arguments.firefox else CHROMIUM):
        sys.exit(f"This needs a site in {arguments.site}, and the browser on the PATH.")
    if not AXE.exists():
        print(f"No accessibility check, which {AXE_MISSING}")
    with firefox_reader() if arguments.firefox else chromium_reader() as reader:
        pages = list(check_pages(reader, arguments.site.resolve(), arguments.pictures))
    found = [fault for page in pages for fault in page]
    print(*found, f"{len(pages)} pages in {reader.browser}: {len(found)} faults", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
