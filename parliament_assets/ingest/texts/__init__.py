"""From official files and titles to clean text."""
