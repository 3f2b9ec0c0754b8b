"""The local app behind `serve`: the game in a browser, and a workbench for its rules. See docs/app.md."""
