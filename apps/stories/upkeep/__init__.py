"""What keeps live stories sound: withdrawal, proposed revisions, and the replay of edits."""
