load_from:
  - python_module: parliament_assets.definitions
