"""The static site, and the compass as one self-contained chart."""
