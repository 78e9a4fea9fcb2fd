"""The record of each turn's steps."""
