"""One question to a module or folder, and the study in which it is answered."""
