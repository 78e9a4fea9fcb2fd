"""Turns that came back from production: frozen, masked for annotators, and grouped."""
