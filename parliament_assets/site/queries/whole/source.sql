-- When the warehouse last took in the changes of its source. Null for a generated chamber.
select max(state ->> 'read_at') as read_at from internal.source_cursor
