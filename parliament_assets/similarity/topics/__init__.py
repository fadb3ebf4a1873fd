"""Topics of motions, their names, and UMAP maps. Only a fit imports UMAP, SciPy and scikit-learn."""
