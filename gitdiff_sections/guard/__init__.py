"""The commit guard: settings, rules and approvals."""
