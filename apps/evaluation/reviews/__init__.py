"""Answers put before annotators. It lies below runs and tickets, which both ask for reviews."""
