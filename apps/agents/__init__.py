"""The turn: envelope, workflow, controller and executable agents."""
