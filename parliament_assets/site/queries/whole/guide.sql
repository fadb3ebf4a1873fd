-- One row: all of the voting guide, as guide/page.py makes it.
select guide::json as guide from voting_guide
