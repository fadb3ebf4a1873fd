"""The client of the Tweede Kamer's OData API. It knows the protocol and nothing of the warehouse."""
