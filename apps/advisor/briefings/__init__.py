"""Morning, evening and weekly briefings, and answers that are sent again and again."""
