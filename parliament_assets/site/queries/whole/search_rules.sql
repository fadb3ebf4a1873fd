select rules::json as rules, parties::json as parties from search_rules
