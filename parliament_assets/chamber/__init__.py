"""What the records do not say about a chamber: spellings, colours, lineage, cabinets and elections."""
