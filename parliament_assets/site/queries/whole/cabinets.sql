select cabinet, party, first_day, last_day from cabinet_parties order by first_day, cabinet, party
