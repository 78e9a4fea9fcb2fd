"""An organisation's own words, which operators teach to the question planner."""
