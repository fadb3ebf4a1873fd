"""SQL models and checks. Each file is one select; see parliament_assets.warehouse.sql_models."""
