"""Django finds the models of each part here."""
