"""Redraw the README's pictures from real output. Needs Chromium and a Chinese font."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import SVG_EXPORT_THEME
from rich.text import Text

PROJECT = Path(__file__).parent.parent
TERMINAL = (
    '<body style="margin:0;background:{background};color:{foreground}">'
    '<pre style="margin:0;padding:16px;width:80ch;font:16px/1.2 monospace">{code}'
)


def parse(*arguments: str) -> str:
    command = [str(Path(sys.executable).with_name("mdp")), "parse", *arguments]
    environment = {**os.environ, "FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "80"}
    return subprocess.check_output(command, cwd=PROJECT / "examples", env=environment).decode()


def main() -> None:
    console = Console(record=True, width=80)
    console.print(Text.from_ansi(parse("bridge.zh.txt").rstrip()), soft_wrap=True)
    tree = console.export_html(theme=SVG_EXPORT_THEME, code_format=TERMINAL, inline_styles=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 640})
        page.set_content(tree)
        page.locator("pre").screenshot(path=PROJECT / "docs/images/tree.png")
        page.set_content(parse("bridge.en.txt", "--format=html"))
        page.locator(".text mark", has_text="hit").hover()
        page.screenshot(path=PROJECT / "docs/images/page.png")


if __name__ == "__main__":
    main()
