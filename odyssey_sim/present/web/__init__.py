"""The script and the style that the replay page and the app share."""

from pathlib import Path

DOM, THEME = Path(__file__).with_name("dom.js"), Path(__file__).with_name("theme.css")
