# Model-written. Voice: a company accountant checking ad costs in ordinary office language, mostly in Chinese.
- 你好，请帮我查一下8月份的推广费合计是多少。: in 2026-08; show spend
  请按推广场景分别列示。: in 2026-08; by scene; show spend
  7月份的也查一下。: in 2026-07; by scene; show spend
- 月底对账用，麻烦提供2026年8月1日至8月31日每日的花费明细。: in 2026-08; by date; show spend
  只要人群推广的。: in 2026-08; by date; only scene 人群推广; show spend
- 今年截至目前累计发生的广告费是多少？: in 01-01..09-17; show spend
  分月列一下。: in 01-01..09-17; by month; show spend
  把成交金额也带上。: in 01-01..09-17; by month; show spend, revenue
- 第二季度各推广计划的花费分别是多少？: in 04-01..06-30; by campaign; show spend
  剔除Summer Clearance。: in 04-01..06-30; by campaign; not campaign Summer Clearance; show spend
- 上月广告费占成交金额的比例是多少？: in 2026-08; show acos
  去年8月是多少？: in 2025-08; show acos
- 8月广告支出较7月增加了多少？: in 2026-08; show spend; vs 2026-07
  按计划分别看呢？: in 2026-08; by campaign; show spend; vs 2026-07
- 请列出上个月花费超过30,000元的计划。: in 2026-08; by campaign; if spend > 30000
  这些计划对应的成交金额是多少？: in 2026-08; by campaign; only those; show revenue
- 8月份的推广费发票开了多少金额？: decline
- 2025年第四季度的广告费用总额: in 2025-10-01..2025-12-31; show spend
  其中“双11蓄水”花了多少？: in 2025-10-01..2025-12-31; only campaign 双11蓄水; show spend
- 我要做费用分摊，需要8月各商品的花费及其占比。: in 2026-08; by product; show spend; share spend
- 上半年费用最高的前三个计划是哪些？: in 01-01..06-30; by campaign; top 3 spend
  第三个每个月各花了多少？: in 01-01..06-30; by month; only row 3; show spend
- 核对一下，9月15日当天的消耗是多少？: in 09-15; show spend
  9月14日呢？: in 09-14; show spend
- 推广账户现在还剩多少余额？: decline
- 请问“品牌词防守”7月份的花费和点击量各是多少？: in 2026-07; only campaign 品牌词防守; show spend, clicks
  平均每次点击多少钱？: in 2026-07; only campaign 品牌词防守; show cpc
- 8月份费比高于25%的商品有哪些？: in 2026-08; by product; if acos > 0.25
  改成30%以上的。: in 2026-08; by product; if acos >= 0.3
- 除货品全站推广以外，本月的花费一共多少？: in 09-01..09-17; not scene 货品全站推广; show spend
- 8月推广费同比变动情况如何？: in 2026-08; show spend; vs 2025-08
- 与7月相比，8月花费增加最多的三个计划是哪几个？: in 2026-08; by campaign; vs 2026-07; top 3 spend_change
  减少最多的三个呢？: in 2026-08; by campaign; vs 2026-07; bottom 3 spend_change
- 上周有没有产生了花费但成交笔数为0的关键词？: in 09-07..09-13; by keyword; if spend > 0; if orders = 0
- 麻烦查下7月26日到8月25日这个结算周期的总花费，谢谢。: in 07-26..08-25; show spend
- 关键词推广在上季度总花费中占多大比重？: in 04-01..06-30; only scene 关键词推广; share spend
- 请分别告诉我7月的总花费，以及8月花费最高的商品。: in 2026-07; show spend && in 2026-08; by product; top 1 spend
- 8月份不含税的广告费是多少？: decline
- 上个月花费在2万元到3万元之间的计划请列一下。: in 2026-08; by campaign; if spend >= 20000; if spend <= 30000
- 今年哪个月的广告费最高？: in 01-01..09-17; by month; top 1 spend
- 新客拉新-华东和新客拉新-华南8月的费用请分开列。: in 2026-08; by campaign; only campaign 新客拉新-华东, 新客拉新-华南; show spend
  投入产出比呢？: in 2026-08; by campaign; only campaign 新客拉新-华东, 新客拉新-华南; show roi
- 8月平均每笔订单的广告成本是多少？: in 2026-08; show cpa
  哪个计划最高？: in 2026-08; by campaign; top 1 cpa
- 炉具那个计划本季度累计消耗多少？: in 07-01..09-17; only campaign 炉具Top10冲量; show spend
  按商品拆分一下。: in 07-01..09-17; by product; only campaign 炉具Top10冲量; show spend
- 请估算一下10月份需要计提多少推广费。: decline
- 先找出8月费比最高的计划，再列出它下面各商品的花费。: in 2026-08; by campaign; top 1 acos >> in 2026-08; by product; only those; show spend
- 8月份单日花费超过12000元的是哪几天？: in 2026-08; by date; if spend > 12000
- 钛杯上个月的推广费和销售额分别是多少: in 2026-08; only product 钛杯450ml; show spend, revenue
  搪瓷碗的呢: in 2026-08; only product 收藏版搪瓷碗; show spend, revenue
- 本月花费与上月同期对比一下。: in 09-01..09-17; show spend; vs 08-01..08-17
- 2026/6/1-2026/6/20各场景的花费、成交金额、投产比: in 06-01..06-20; by scene; show spend, revenue, roi
- 审计要抽样，请给我今年以来花费最大的10个关键词。: in 01-01..09-17; by keyword; top 10 spend
  前5个就够了。: in 01-01..09-17; by keyword; top 5 spend
  它们的点击次数是多少？: in 01-01..09-17; by keyword; only those; show clicks
- “春节年货节”这个计划2月份花了多少？: decline
- 8月中旬的千次展现费用是多少？: in 08-11..08-20; show cpm
- 上个月各计划花费请按从小到大排序。: in 2026-08; by campaign; bottom spend
- 7月份的花费，不包括老客召回和爆款加速，合计多少？: in 2026-07; not campaign 老客召回, 爆款加速; show spend
- 8月花费环比增幅超过10%的商品有哪些？: in 2026-08; by product; vs 2026-07; if spend_change_rate > 0.1
- 今年3月的广告费比去年3月多了多少？: decline
- 6月至8月每个月各场景的花费请列个表。: in 06-01..08-31; by month, scene; show spend
- 昨日推广带来的成交金额及成交笔数: in 09-16; show revenue, orders
- Could you confirm the total advertising cost for August 2026?: in 2026-08; show spend
  Please itemise it by campaign.: in 2026-08; by campaign; show spend
  And the same for July, please.: in 2026-07; by campaign; show spend
- I'm reconciling the statement. What were we charged each day from 1 to 10 September?: in 09-01..09-10; by date; show spend
- What is our year-to-date ad spend?: in 01-01..09-17; show spend
  Excluding Summer Clearance?: in 01-01..09-17; not campaign Summer Clearance; show spend
- Please list any campaigns whose spend exceeded 80,000 in Q2.: in 04-01..06-30; by campaign; if spend > 80000
  What revenue did they generate?: in 04-01..06-30; by campaign; only those; show revenue
- How much did August spend differ from July's?: in 2026-08; show spend; vs 2026-07
- What proportion of last month's spend went to Generic Hiking Search?: in 2026-08; only campaign Generic Hiking Search; share spend
- What is August's spend in US dollars?: decline
- Which four products had the highest ACOS last month?: in 2026-08; by product; top 4 acos
  How much was spent on the first one?: in 2026-08; only row 1; show spend
- Monthly ad costs and sales for January through June, please.: in 01-01..06-30; by month; show spend, revenue
- How much did we spend advertising the Merino Base Layer in July?: in 2026-07; only product Merino Base Layer; show spend
  And the Carabiner?: in 2026-07; only product Click-Lock Carabiner; show spend
  Now for August.: in 2026-08; only product Click-Lock Carabiner; show spend
- 'I need two figures: total spend for last week and total revenue for August.': in 09-07..09-13; show spend && in 2026-08; show revenue
- Which campaigns went over their approved budget in August?: decline
- On which day in July was spend the lowest?: in 2026-07; by date; bottom 1 spend
- What was the average cost per click for Low CPC Autopilot last quarter?: in 04-01..06-30; only campaign Low CPC Autopilot; show cpc
- Which campaign had the largest percentage increase in spend last week over the previous week?: in 09-07..09-13; by campaign; vs 08-31..09-06; top 1 spend_change_rate
- For the audit file, what was the spend on 31 December 2025?: in 2025-12-31; show spend
- What did the keyword "low cost camping gear" cost us in August?: in 2026-08; only keyword low cost camping gear; show spend
  Compared with the same month last year?: in 2026-08; only keyword low cost camping gear; show spend; vs 2025-08
- Show products with no more than 10,000 in spend last month.: in 2026-08; by product; if spend <= 10000
- 7月1日至9月15日，“秋冬上新”累计投入多少钱？: in 07-01..09-15; only campaign 秋冬上新; show spend
  带来的销售额是多少？: in 07-01..09-15; only campaign 秋冬上新; show revenue
  按月分开。: in 07-01..09-15; by month; only campaign 秋冬上新; show revenue
- 领导要看一季度各场景的费用占比，麻烦出一下。: in 01-01..03-31; by scene; share spend
  二季度的呢？: in 04-01..06-30; by scene; share spend
- 上月有哪些商品的投产比低于1.5？: in 2026-08; by product; if roi < 1.5
  上述商品各花费了多少？: in 2026-08; by product; only those; show spend
- 8月份月亮椅的广告费分别记在哪几个计划下，各多少？: in 2026-08; by campaign; only product 月亮椅; show spend
- 请核实上周的总消耗是否比前一周有所下降。: in 09-07..09-13; show spend; vs 08-31..09-06
- 蛋卷桌和月亮椅7月份的推广费加起来一共多少？: in 2026-07; only product 蛋卷桌, 月亮椅; show spend
- 付给代运营公司的服务费上个月是多少？: decline
- 8月花费最少的五个商品及金额: in 2026-08; by product; bottom 5 spend
  再补一列成交笔数。: in 2026-08; by product; bottom 5 spend; show orders
- 去年11月的广告费和广告成交额麻烦报一下。: in 2025-11; show spend, revenue
  12月的呢？: in 2025-12; show spend, revenue
- 8月31日至9月13日的花费请按周汇总。: in 08-31..09-13; by week; show spend
- 本月哪个推广场景的费比最低？: in 09-01..09-17; by scene; bottom 1 acos
- Kindly give me the total spent on Summer Clearance in June.: in 2026-06; only campaign Summer Clearance; show spend
  Broken down by product, please.: in 2026-06; by product; only campaign Summer Clearance; show spend
- What was advertising cost as a percentage of sales in the first quarter?: in 01-01..03-31; show acos
- For the campaign that cost the most in July, please list the daily spend.: in 2026-07; by campaign; top 1 spend >> in 2026-07; by date; only those; show spend
- How many clicks did we pay for in August, and at what average CPC?: in 2026-08; show clicks, cpc
