# The usual main days of each sale, model-written. Platforms announce their own every year, and an account can enter
# those. A sale runs from `days[0]` to `days[1]` after a festival of apps/phrases/dates/festivals.py, or on the dates
# listed under `years`. Questions may call it by its names, by any name of its festival, or by one under `also`.
# `before` dates it by a festival without lending it that name.

# An account of any other platform, or of none, is in China if its currency is CNY or unknown.
markets:
  china: [zhitongche, wanxiangtai, qianchuan, jingzhuntong, baidu]
  world: [google, meta, microsoft, tiktok, amazon]

sales:
  new-year-goods: {zh: 年货节, en: New Year Goods Festival, for: china, before: 春节, days: [-20, -10]}
  womens-day: {zh: 38节, en: "Women's Day", for: china, festival: 38节, days: [-4, 0]}
  "618": {zh: "618", en: "618", for: china, festival: "618", days: [-17, 0], also: [年中大促]}
  "99": {zh: 99大促, en: 99 Sale, for: china, festival: 99大促, days: [0, 2]}
  double-11: {zh: 双11, en: Double 11, for: china, festival: 双11, days: [-10, 0]}
  double-12: {zh: 双12, en: Double 12, for: china, festival: 双12, days: [-2, 0]}
  black-friday: {zh: 黑五, en: Black Friday, for: world, festival: 黑五, days: [0, 3], also: [bfcm, 黑五网一, cyber weekend]}
  # Amazon picks its dates a few weeks ahead, so no rule gives them.
  prime-day:
    zh: Prime 会员日
    en: Prime Day
    for: amazon
    also: [亚马逊会员日, prime会员日, primeday, amazon prime day]
    years:
      2019: [2019-07-15, 2019-07-16]
      2020: [2020-10-13, 2020-10-14]
      2021: [2021-06-21, 2021-06-22]
      2022: [2022-07-12, 2022-07-13]
      2023: [2023-07-11, 2023-07-12]
      2024: [2024-07-16, 2024-07-17]
      2025: [2025-07-08, 2025-07-11]
