select body from motion_numbers left join motion_texts using (motion_id) order by n
