PLAIN = "Date,Campaign,Spend,Clicks\n2026-05-01,A,1.25,3\n2026-05-02,A,2.50,4\n"
GOOGLE = "Day,Campaign,Currency code,Cost,Impr.,Clicks\n2026-05-01,Brand,{},5,100,1\n"
ALL_TIME = "Campaign report\nAll time\nCampaign,Cost,Impr.,Clicks\nA,5,100,1\n"
AMBIGUOUS_DATES = "Date,Campaign,Spend,Clicks\n01/02/2026,A,1,1\n03/04/2026,A,1,1\n"
UNKNOWN = "When,Thing,Outlay,Taps\n2026-05-01,A,5,2\n"
UNKNOWN_COLUMNS = {"date": "When", "campaign": "Thing", "spend": "Outlay", "clicks": "Taps"}
