"""Two example tools, and the simulated service that one of them calls."""
