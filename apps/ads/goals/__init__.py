"""What an advertiser aims at and reports do not say: a target ROI, and plans' daily budgets and bids."""
