"""How typed words are read. The site's scripts take the same steps on the same rules, and a browser test holds that."""
