"""What every layer uses: errors, paths, files and trees of rules."""
