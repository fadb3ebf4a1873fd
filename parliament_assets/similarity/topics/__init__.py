"""Thematic clusters of motions, their names, and UMAP maps. Only a fit imports UMAP and scikit-learn."""
