"""The replay page, and the script and the style that it shares with the app."""

from pathlib import Path

DOM, THEME = Path(__file__).with_name("dom.js"), Path(__file__).with_name("theme.css")
