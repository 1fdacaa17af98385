//! Search algorithms with budgets, statistics and honest answers.
