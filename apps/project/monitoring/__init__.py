"""What an instance tells whatever watches it: probes, metrics, logs and spans."""
