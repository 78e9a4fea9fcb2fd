"""An account's figures as they stood at one moment, for replays."""
