"""Why nothing is shown, how to improve, and the shipped help that remedies link to."""
