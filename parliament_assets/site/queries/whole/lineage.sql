select date, kind, predecessor, successor from party_lineage order by all
