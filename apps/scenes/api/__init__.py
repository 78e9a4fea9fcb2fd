"""The routes under /cards/scenes."""
