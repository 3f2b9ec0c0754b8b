"""The parts of `audit`: what each component is worth, luck against skill, and mirror matches."""
