"""Draw the home screen's icons from the page's icon.svg. Needs Chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).parents[1] / "src/guesstree/web/static/icons"
SIZES = 180, 192, 512
# A phone may crop an icon to the circle of 80% of its width.
FRAME = '<body style="margin: 22vh; background: #f6f5f1">'


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(FRAME + (ICONS / "icon.svg").read_text("utf-8"))
            page.screenshot(path=ICONS / f"icon-{size}.png")


if __name__ == "__main__":
    main()
