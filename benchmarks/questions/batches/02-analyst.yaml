# Model-written. The voice: an agency analyst typing, terse and full of trade terms, more often in English than Chinese.

- Spend, revenue and ROAS by campaign, last 30 days: in 30d; by campaign; show spend, revenue, roi
  excl. 品牌词防守: in 30d; by campaign; not campaign 品牌词防守; show spend, revenue, roi
  same for last week: in 09-07..09-13; by campaign; not campaign 品牌词防守; show spend, revenue, roi
- MTD spend?: in 2026-09; show spend
  split by scene: in 2026-09; by scene; show spend
- Top 10 keywords by cost in August: in 2026-08; by keyword; top 10 spend
  CPC and CVR for those?: in 2026-08; by keyword; only those; show cpc, cvr
- Weekly CTR trend since July 6: in 07-06..09-17; by week; show ctr
  just Generic Hiking Search: in 07-06..09-17; by week; only campaign Generic Hiking Search; show ctr
- Clicks and conversions last week, WoW: in 09-07..09-13; show clicks, orders; vs 08-31..09-06
- August revenue YoY: in 2026-08; show revenue; vs 2025-08
  by scene please: in 2026-08; by scene; show revenue; vs 2025-08
- keywords with spend > 2k and ROAS < 1.5 in the last 30 days: in 30d; by keyword; if spend > 2000; if roi < 1.5
- Which campaigns had a CPA above ¥100 last month?: in 2026-08; by campaign; if cpa > 100
  How much did they spend?: in 2026-08; by campaign; only those; show spend
- What was the blended ACOS for Q2?: in 04-01..06-30; show acos
  and Q1?: in 01-01..03-31; show acos
- Share of spend by campaign for last month, as a pie: in 2026-08; by campaign; share spend
- Biggest 3 drops in clicks by product, last week vs the week before: in 09-07..09-13; by product; vs 08-31..09-06; bottom 3 clicks_change
- Which campaign's spend rose most in percent, Aug vs Jul?: in 2026-08; by campaign; vs 2026-07; top 1 spend_change_rate
- Daily impressions and CPM for Lookalike 3, Sep 1-14: in 09-01..09-14; by date; only campaign Lookalike 3; show impressions, cpm
- Need AOV by product for July for the client deck: in 2026-07; by product; show aov
  top 5 only: in 2026-07; by product; top 5 aov
  add to carts for the first one?: in 2026-07; only row 1; show carts
- What's our impression share vs competitors?: decline
- Forecast Q4 revenue at the current run rate: decline
- CTR by device, last 14 days: decline
- Click-Lock Carabiner revenue and orders, past month: in 30d; only product Click-Lock Carabiner; show revenue, orders
  what about merino?: in 30d; only product Merino Base Layer; show revenue, orders
  vs the period before: in 30d; only product Merino Base Layer; show revenue, orders; vs 07-19..08-17
- CPC for "low cost camping gear" last week: in 09-07..09-13; only keyword low cost camping gear; show cpc
- Top 3 keywords by revenue in the campaign with the highest CTR last month: in 2026-08; by campaign; top 1 ctr >> in 2026-08; by keyword; only those; top 3 revenue
- Total spend yesterday, and the top 3 products by orders last month: in 09-16; show spend && in 2026-08; by product; top 3 orders
- Monthly spend and ROAS YTD: in 01-01..09-17; by month; show spend, roi
  only 货品全站推广: in 01-01..09-17; by month; only scene 货品全站推广; show spend, roi
- 5 lowest-CTR keywords with at least 10,000 impressions, last 14 days: in 14d; by keyword; if impressions >= 10000; bottom 5 ctr
- Rank the scenes by ROAS for 2026-08-01 to 2026-08-15, best first: in 08-01..08-15; by scene; top roi
- zero-conversion keywords last week: in 09-07..09-13; by keyword; if orders = 0
  what did each of those cost?: in 09-07..09-13; by keyword; only those; show spend
- Products with CVR between 2% and 4% in August: in 2026-08; by product; if cvr >= 0.02; if cvr <= 0.04
- Did CPC go up this week vs the same days last week?: in 09-14..09-17; show cpc; vs 09-07..09-10
- autopilot ROAS last 7d: in 7d; only campaign Low CPC Autopilot; show roi
  daily: in 7d; by date; only campaign Low CPC Autopilot; show roi
- Ridge CTR last week: decline
- Which day had the highest spend in June?: in 2026-06; by date; top 1 spend
  How many orders did we get on June 18?: in 06-18; show orders
- Compare Pathfinder Shoes and Storm Shell Jacket on spend and ROAS, last month: in 2026-08; by product; only product Pathfinder Shoes, Storm Shell Jacket; show spend, roi
- Spend by scene by month, June through August: in 06-01..08-31; by scene, month; show spend
- What % of August revenue came from Generic Hiking Search?: in 2026-08; by campaign; only campaign Generic Hiking Search; share revenue
- Quality score for hiking boots: decline
- Top 3 campaigns by conversions this quarter: in 07-01..09-17; by campaign; top 3 orders
  by clicks instead: in 07-01..09-17; by campaign; top 3 clicks
  and last quarter?: in 04-01..06-30; by campaign; top 3 clicks
- Summer Clearance spend and sales, May 20 – Jun 30: in 05-20..06-30; only campaign Summer Clearance; show spend, revenue
- Hi, could you pull impressions, clicks and CTR for last Friday? Thanks!: in 09-11; show impressions, clicks, ctr
  What was the CPC by campaign?: in 09-11; by campaign; show cpc
- best gaiters 2026 clicks in July: in 2026-07; only keyword best gaiters 2026; show clicks
- Account ROAS in August excluding Lookalike 3 and Low CPC Autopilot: in 2026-08; not campaign Lookalike 3, Low CPC Autopilot; show roi
- Spend in May 2025: in 2025-05; show spend
- Cheapest 3 products by CPA: in 7d; by product; bottom 3 cpa
- How much revenue did 钛杯450ml generate last month?: in 2026-08; only product 钛杯450ml; show revenue
  MoM?: in 2026-08; only product 钛杯450ml; show revenue; vs 2026-07
- Bottom 3 campaigns by conversion rate over the past 4 weeks: in 28d; by campaign; bottom 3 cvr
  show their spend and clicks: in 28d; by campaign; only those; show spend, clicks
  daily CVR for the second one: in 28d; by date; only row 2; show cvr
- Plot spend vs revenue by day for the last 21 days: in 21d; by date; show spend, revenue
  weekly instead: in 21d; by week; show spend, revenue
- List campaigns that spent less than 5,000 last week: in 09-07..09-13; by campaign; if spend < 5000
  and in the last 7 days?: in 7d; by campaign; if spend < 5000
- Keyword-level clicks, CPC and orders in Generic Hiking Search, Sept 1 to Sept 13: in 09-01..09-13; by keyword; only campaign Generic Hiking Search; show clicks, cpc, orders
  drop trail runners: in 09-01..09-13; by keyword; only campaign Generic Hiking Search; not keyword trail runners; show clicks, cpc, orders
- Favorites and carts by scene yesterday: in 09-16; by scene; show favorites, carts
  impressions?: in 09-16; by scene; show impressions
- Highest-revenue month this year?: in 01-01..09-17; by month; top 1 revenue
- Top 5 products by spend in November 2025: in 2025-11; by product; top 5 spend
  Dec?: in 2025-12; by product; top 5 spend

- 近14天各计划的消耗、CTR、PPC: in 14d; by campaign; show spend, ctr, cpc
  只看关键词推广: in 14d; by campaign; only scene 关键词推广; show spend, ctr, cpc
- 8月GMV Top5商品: in 2026-08; by product; top 5 revenue
  它们的费比？: in 2026-08; by product; only those; show acos
  第4个按周看下GMV: in 2026-08; by week; only row 4; show revenue
- 上周分场景ROI及环比: in 09-07..09-13; by scene; show roi; vs 08-31..09-06
- 本月花费环比: in 2026-09; show spend; vs 08-01..08-17
  同比呢？: in 2026-09; show spend; vs 2025-09-01..2025-09-17
- 近30天点击量≥2000且转化率低于1%的关键词: in 30d; by keyword; if clicks >= 2000; if cvr < 0.01
- 炉具Top10冲量 9/1-9/15 分日花费和成交笔数: in 09-01..09-15; by date; only campaign 炉具Top10冲量; show spend, orders
- 写周报用，上周整体展现、点击、花费、成交金额、ROI: in 09-07..09-13; show impressions, clicks, spend, revenue, roi
  上上周的也给一下: in 08-31..09-06; show impressions, clicks, spend, revenue, roi
- 收藏版搪瓷碗8月的加购数: in 2026-08; only product 收藏版搪瓷碗; show carts
- 上月各商品成交金额占比: in 2026-08; by product; share revenue
- 上周点击量环比增长最多的5个关键词: in 09-07..09-13; by keyword; vs 08-31..09-06; top 5 clicks_change
- 8月ROI降幅最大的计划是哪个？对比7月: in 2026-08; by campaign; vs 2026-07; bottom 1 roi_change_rate
- 睡袋长尾词里近一个月ROI最高的3个词: in 30d; by keyword; only campaign 睡袋长尾词; top 3 roi
  换成帐篷核心词: in 30d; by keyword; only campaign 帐篷核心词; top 3 roi
  前5: in 30d; by keyword; only campaign 帐篷核心词; top 5 roi
- 云顶上周的ROI: decline
- 8月退款率最高的商品: decline
- 近７天ＣＰＭ是多少？: in 7d; show cpm
  分計劃看一下: in 7d; by campaign; show cpm
- 7月上旬人群推广的千次展现花费和点击单价: in 07-01..07-10; only scene 人群推广; show cpm, cpc
- 上月消耗1.5万以上的商品，按ROI从低到高排: in 2026-08; by product; if spend >= 15000; bottom roi
- 近三个月ROI最低的计划，它的各商品花费是多少: in 90d; by campaign; bottom 1 roi >> in 90d; by product; only those; show spend
- 昨日ROI多少？另外8月各场景花费也拉一下: in 09-16; show roi && in 2026-08; by scene; show spend
- 剔除月亮椅后，上周花费前三的宝贝: in 09-07..09-13; by product; not product 月亮椅; top 3 spend
- 去年12月的客单价: in 2025-12; show aov
  端午节呢: in 06-19; show aov
- 2026年1月花费同比: decline
- 秋冬上新上线以来的ROI达标了吗: decline
- 新客拉新-华东 vs 新客拉新-华南，近两周成交成本: in 14d; by campaign; only campaign 新客拉新-华东, 新客拉新-华南; show cpa
- 月亮椅上个月在各计划的花费: in 2026-08; by campaign; only product 月亮椅; show spend
- 8月哪几天ROI低于2.5？: in 2026-08; by date; if roi < 2.5
- 本季度关键词花费前8名: in 07-01..09-17; by keyword; top 8 spend
  这些词的转化率和成交成本: in 07-01..09-17; by keyword; only those; show cvr, cpa
- 过去60天货品全站推广的投产比: in 60d; only scene 货品全站推广; show roi
  按计划拆: in 60d; by campaign; only scene 货品全站推广; show roi
  排除秋冬上新: in 60d; by campaign; only scene 货品全站推广; not campaign 秋冬上新; show roi
- 销量王马灯近7日点击量、花费: in 7d; only keyword 销量王马灯; show clicks, spend
  头灯呢: in 7d; only keyword 头灯; show clicks, spend
