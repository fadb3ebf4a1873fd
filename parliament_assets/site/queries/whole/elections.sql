select date from elections order by date
