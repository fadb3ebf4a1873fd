"""The voting guide: which motions it asks, how the parties voted on them, and what an answer weighs."""
