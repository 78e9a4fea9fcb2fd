# Model-written. Voice: an agency account planner preparing client updates, half in English and half in Chinese.
- Pulling together the weekly client update. Can I get spend, revenue and ROAS for last week?: in 09-07..09-13; show spend, revenue, roi
  How's that WoW?: in 09-07..09-13; show spend, revenue, roi; vs 08-31..09-06
  Now at campaign level: in 09-07..09-13; by campaign; show spend, revenue, roi; vs 08-31..09-06
- Top 5 keywords by conversions in August: in 2026-08; by keyword; top 5 orders
  What did we pay per click on those?: in 2026-08; by keyword; only those; show cpc
  Daily clicks for the first one: in 2026-08; by date; only row 1; show clicks
- Client's asking about Generic Hiking Search. What's the CTR and CPC MTD?: in 09-01..09-17; only campaign Generic Hiking Search; show ctr, cpc
  Split by keyword pls: in 09-01..09-17; by keyword; only campaign Generic Hiking Search; show ctr, cpc
  Drop rain poncho: in 09-01..09-17; by keyword; only campaign Generic Hiking Search; not keyword rain poncho; show ctr, cpc
- Chart daily impressions for the last 14 days: in 14d; by date; show impressions
  Just Lookalike 3: in 14d; by date; only campaign Lookalike 3; show impressions
  Make it 30 days: in 30d; by date; only campaign Lookalike 3; show impressions
- 'I need a win for the deck: which product grew revenue the most in August vs July?': in 2026-08; by product; vs 2026-07; top 1 revenue_change
- What's the industry benchmark CTR for outdoor gear?: decline
- Share of spend by scene for August, as a pie: in 2026-08; by scene; share spend
- Any keywords with 100+ clicks and a CVR below 2% over the last 30 days?: in 30d; by keyword; if clicks >= 100; if cvr < 0.02
- How many orders did Summer Clearance drive between May 20 and June 30?: in 05-20..06-30; only campaign Summer Clearance; show orders
  At what CPA?: in 05-20..06-30; only campaign Summer Clearance; show cpa
- Ridge 45L vs Ridge 20L on ROAS last month: in 2026-08; by product; only product Ridge 45L Backpack, Ridge 20L Daypack; show roi
- What does last week's ROAS look like if we strip out 品牌词防守?: in 09-07..09-13; not campaign 品牌词防守; show roi
- Which 3 campaigns had the weakest click-through rate last week?: in 09-07..09-13; by campaign; bottom 3 ctr
  And the strongest 3?: in 09-07..09-13; by campaign; top 3 ctr
- For August's top campaign by revenue, show me add-to-carts by product: in 2026-08; by campaign; top 1 revenue >> in 2026-08; by product; only those; show carts
- What were our reach and frequency in August?: decline
- Week by week CPM from Jul 6 to Sep 13: in 07-06..09-13; by week; show cpm
- Are August conversions up on last year?: in 2026-08; show orders; vs 2025-08
- How many clicks did "hiking boots" and "trail runners" each get last week?: in 09-07..09-13; by keyword; only keyword hiking boots, trail runners; show clicks
  Impressions too: in 09-07..09-13; by keyword; only keyword hiking boots, trail runners; show clicks, impressions
- Need last month's total impressions, plus the top 3 products by orders for last week: in 2026-08; show impressions && in 09-07..09-13; by product; top 3 orders
- Which keywords sold the most Pathfinder Shoes last month? Top 5 by orders: decline
- Rank all campaigns by ROAS for the quarter to date: in 07-01..09-17; by campaign; top roi
  Only the ones that spent over 60k: in 07-01..09-17; by campaign; if spend > 60000; top roi
- What's the Daypack's conversion rate been since Aug 15?: in 08-15..09-17; only product Ridge 20L Daypack; show cvr
  And the jacket?: in 08-15..09-17; only product Storm Shell Jacket; show cvr
- The 5 keywords with the biggest drop in clicks last week vs the prior week: in 09-07..09-13; by keyword; vs 08-31..09-06; bottom 5 clicks_change
- How much of last week's revenue came from Low CPC Autopilot, as a % of the account?: in 09-07..09-13; only campaign Low CPC Autopilot; share revenue
- Morning! What was our best day for orders in August?: in 2026-08; by date; top 1 orders
- If the client doubles the budget, what ROAS should we promise for October?: decline
- Products with a ROAS of at least 4 in the past month: in 30d; by product; if roi >= 4
  What's their AOV?: in 30d; by product; only those; show aov
- Monthly CPC for best gaiters 2026, March to August: in 03-01..08-31; by month; only keyword best gaiters 2026; show cpc
- 'Topline for Sep 1-15: imps, clicks, CTR': in 09-01..09-15; show impressions, clicks, ctr
  versus Aug 1-15: in 09-01..09-15; show impressions, clicks, ctr; vs 08-01..08-15
- Which campaign has the cheapest cost per conversion this week?: in 09-14..09-17; by campaign; bottom 1 cpa
- How many favourites did the Merino get in the last 7 days?: in 7d; only product Merino Base Layer; show favorites
- 在写客户周报，给我上周的曝光、点击、CTR和消耗: in 09-07..09-13; show impressions, clicks, ctr, spend
  加个环比: in 09-07..09-13; show impressions, clicks, ctr, spend; vs 08-31..09-06
- 8月各场景的ROI拉一下: in 2026-08; by scene; show roi
  人群推广下面各计划的ROI呢: in 2026-08; by campaign; only scene 人群推广; show roi
  换成CPA看看: in 2026-08; by campaign; only scene 人群推广; show cpa
- 近30天GMV top5的单品: in 30d; by product; top 5 revenue
  这几款的加购和收藏: in 30d; by product; only those; show carts, favorites
  第三款的分日GMV: in 30d; by date; only row 3; show revenue
- 客户想看秋冬上新7月1日以来的周度ROI走势: in 07-01..09-17; by week; only campaign 秋冬上新; show roi
- 上周CPC环比涨幅最高的5个关键词: in 09-07..09-13; by keyword; vs 08-31..09-06; top 5 cpc_change_rate
- 帐篷核心词里上个月CTR高于3%的词有哪些: in 2026-08; by keyword; only campaign 帐篷核心词; if ctr > 0.03
  睡袋长尾词里呢: in 2026-08; by keyword; only campaign 睡袋长尾词; if ctr > 0.03
- 8月成交人群的年龄和性别分布给一下: decline
- 复盘要用，6月1日-6月18日的消耗、GMV、ROI: in 06-01..06-18; show spend, revenue, roi
  by计划拆一下: in 06-01..06-18; by campaign; show spend, revenue, roi
- 品牌词防守上个月的成交额在全账户占比多少: in 2026-08; only campaign 品牌词防守; share revenue
- 排除品牌词防守，上周ROI最好的5个关键词是哪些: in 09-07..09-13; by keyword; not campaign 品牌词防守; top 5 roi
  时间拉长到近90天: in 90d; by keyword; not campaign 品牌词防守; top 5 roi
- 华东、华南两个拉新计划近两周的CVR对比下: in 14d; by campaign; only campaign 新客拉新-华东, 新客拉新-华南; show cvr
- 8月曝光量YoY是多少: in 2026-08; show impressions; vs 2025-08
- 上周点击量最大的那个词，帮我看下它每天的CPC: in 09-07..09-13; by keyword; top 1 clicks >> in 09-07..09-13; by date; only those; show cpc
- 云顶帐篷那款上周的ROI是多少: decline
- 复古露营灯近14天点击率趋势，出个折线图: in 14d; by date; only product 复古露营灯; show ctr
  换黑胶天幕: in 14d; by date; only product 黑胶天幕; show ctr
- 本月消耗过千且ROI在4以上的商品，我想放到亮点页: in 09-01..09-17; by product; if spend > 1000; if roi >= 4
- 给我两组数：8月整体CPM，8月各场景的点击量: in 2026-08; show cpm && in 2026-08; by scene; show clicks
- 上周哪些计划的订单量比前一周少了: in 09-07..09-13; by campaign; vs 08-31..09-06; if orders_change < 0
- “围炉煮茶”这个词去年12月有多少展现: in 2025-12; only keyword 围炉煮茶; show impressions
  今年8月呢: in 2026-08; only keyword 围炉煮茶; show impressions
- 小红书种草上个月带了多少成交: decline
- 爆款加速里三个品上周的消耗各是多少: in 09-07..09-13; by product; only campaign 爆款加速; show spend
- 测款计划9月以来加购量最高的是哪个品: in 09-01..09-17; by product; only campaign 高点击率测款; top 1 carts
- 8月成交成本最高的3个计划，客户肯定会问: in 2026-08; by campaign; top 3 cpa
  这三个7月的成交成本是多少: in 2026-07; by campaign; only those; show cpa
- 上周各计划的点击占比: in 09-07..09-13; by campaign; share clicks
- 去年10月15到11月12双11蓄水一共攒了多少加购: in 2025-10-15..2025-11-12; only campaign 双11蓄水; show carts
  分商品看: in 2025-10-15..2025-11-12; by product; only campaign 双11蓄水; show carts
- 客户催了，昨天ROI多少，比前天高还是低: in 09-16; show roi; vs 09-15
- Q2每个月的客单价: in 04-01..06-30; by month; show aov
- 上周曝光不足2000的关键词列一下: in 09-07..09-13; by keyword; if impressions < 2000
- 竞品上周在露营帐篷这个词上出价多少: decline
- For the QBR, what were Q2 revenue and orders by campaign?: in 04-01..06-30; by campaign; show revenue, orders
  Leave out Summer Clearance, that was a one-off: in 04-01..06-30; by campaign; not campaign Summer Clearance; show revenue, orders
- Did Lookalike's CPA improve in August compared with July?: in 2026-08; only campaign Lookalike 3; show cpa; vs 2026-07
  What about its CVR?: in 2026-08; only campaign Lookalike 3; show cvr; vs 2026-07
- Ten most-clicked keywords over the past week, please: in 7d; by keyword; top 10 clicks
  Which of those has the lowest CPC?: in 7d; by keyword; only those; bottom 1 cpc
- How much traffic did yelan outdoor bring in July, in clicks?: in 2026-07; only keyword yelan outdoor; show clicks
  Same for yelan tent: in 2026-07; only keyword yelan tent; show clicks
- Which campaigns were running the Storm Shell Jacket last month and what did each spend on it?: in 2026-08; by campaign; only product Storm Shell Jacket; show spend
- Were there any days in August when ROAS dipped below 2.5?: in 2026-08; by date; if roi < 2.5
- What's the video completion rate on last week's ads?: decline
- Top 3 products by impressions yesterday: in 09-16; by product; top 3 impressions
  By clicks instead: in 09-16; by product; top 3 clicks
- 月报最后一页，8月投产最低的5个单品: in 2026-08; by product; bottom 5 roi
  它们的消耗分别多少: in 2026-08; by product; only those; show spend
- 老客召回今年的月度转化率给我拉一版: in 01-01..09-17; by month; only campaign 老客召回; show cvr
  补上客单价: in 01-01..09-17; by month; only campaign 老客召回; show cvr, aov
- 8月GMV同比增量最大的是哪个场景: in 2026-08; by scene; vs 2025-08; top 1 revenue_change
- 关键词推广上周的PPC是多少呀: in 09-07..09-13; only scene 关键词推广; show cpc
  上上周呢: in 08-31..09-06; only scene 关键词推广; show cpc
- 近7天分天分场景的消耗，我贴到日报里: in 7d; by date, scene; show spend
- 上月消耗3w以上的计划里，CTR最高的是哪个: in 2026-08; by campaign; if spend >= 30000; top 1 ctr
- 信封棉睡袋8月上旬的订单数和成交额: in 08-01..08-10; only product 信封棉睡袋; show orders, revenue
  中旬的呢: in 08-11..08-20; only product 信封棉睡袋; show orders, revenue
- 本周到目前为止总曝光多少了: in 09-14..09-17; show impressions
