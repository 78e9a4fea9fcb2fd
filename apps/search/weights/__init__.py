"""Getting a model onto this machine. Nothing here imports Django."""

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
