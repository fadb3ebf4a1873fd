-- The days with votes for which the source lists nobody's seat: one row, or none.
from days_without_seats
