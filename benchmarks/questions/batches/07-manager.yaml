# Model-written. Voice: a brand's marketing manager who writes complete, polite sentences, half in Chinese and half in American English.
- 你好，请帮我查一下上个月的推广总花费和成交金额，下午的经营会要用。: in 2026-08; show spend, revenue
  能否再按推广场景分别列出？: in 2026-08; by scene; show spend, revenue
  谢谢，七月份的也麻烦给我一份。: in 2026-07; by scene; show spend, revenue
- 请问上周投入产出比最高的三个计划分别是哪些？: in 09-07..09-13; by campaign; top 3 roi
  这三个计划各自花了多少钱？: in 09-07..09-13; by campaign; only those; show spend
- 我想了解一下今年以来每个月销售额的变化趋势。: in 01-01..09-17; by month; show revenue
  请把品牌词防守排除在外再看一次。: in 01-01..09-17; by month; show revenue; not campaign 品牌词防守
- 与去年同期相比，今年8月的成交金额增长了多少？: in 2026-08; vs 2025-08; show revenue
  那么花费方面呢？: in 2026-08; vs 2025-08; show spend
- 财务需要核对发票，麻烦提供第二季度的广告花费总额。: in 04-01..06-30; show spend
- 请列出8月份花费超过五千元且投产比低于4的推广计划。: in 2026-08; by campaign; if spend > 5000; if roi < 4
- 人群推广在上个月的总销售额中占多大比例？: in 2026-08; by scene; only scene 人群推广; share revenue
- 能否帮我预估一下今年双十一的成交金额？我需要据此申请预算。: decline
- 秋冬上新这个计划从7月1日至今一共带来了多少笔订单？: in 07-01..09-17; only campaign 秋冬上新; show orders
  可以细分到每款商品吗？: in 07-01..09-17; by product; only campaign 秋冬上新; show orders
- 我在准备选品会的材料，请给出最近三十天销售额排名前五的商品。: in 30d; by product; top 5 revenue
  请扩大到前十名。: in 30d; by product; top 10 revenue
  排在第二位的那款，转化率是多少？: in 30d; only row 2; show cvr
- 和7月相比，8月哪三款商品的销售额下滑得最多？: in 2026-08; vs 2026-07; by product; bottom 3 revenue_change
- 麻烦分别看一下云顶2双人帐篷和云顶4家庭帐篷上周的点击率与转化率。: in 09-07..09-13; by product; only product 云顶2双人帐篷, 云顶4家庭帐篷; show ctr, cvr
- 请问上个月扣除退款之后的净销售额是多少？: decline
- 请问“野岚旗舰店”这个关键词在8月获得了多少次曝光？: in 2026-08; only keyword 野岚旗舰店; show impressions
  较上一个月是上升还是下降？: in 2026-08; vs 2026-07; only keyword 野岚旗舰店; show impressions
- 请先找出上个月销售额最高的计划，再列出该计划下各商品上个月的花费。: in 2026-08; by campaign; top 1 revenue >> in 2026-08; only those; by product; show spend
- 为了做618复盘，我需要6月1日至6月18日每天的花费和投产比。: in 06-01..06-18; by date; show spend, roi
  只保留货品全站推广的部分就好。: in 06-01..06-18; by date; only scene 货品全站推广; show spend, roi
- 除老客召回以外，其余计划上周合计的平均成交成本是多少？: in 09-07..09-13; not campaign 老客召回; show cpa
- 请告诉我昨天的整体花费，另外也请列出本月点击量最高的五个关键词。: in 09-16; show spend && in 09-01..09-17; by keyword; top 5 clicks
- 请问我们上个月的点击率与户外行业的平均水平相比如何？: decline
- 上半年哪一个月的费比最低？: in 01-01..06-30; by month; bottom 1 acos
- 辛苦整理一下上周各计划的花费及其占比，最好用饼图展示。: in 09-07..09-13; by campaign; share spend
- 过去两周里，有哪些商品的加购数不少于400次？: in 14d; by product; if carts >= 400
  这些商品的客单价分别是多少？: in 14d; by product; only those; show aov
- 请问华南的新客拉新计划8月下旬的千次展现成本是多少？: in 08-21..08-31; only campaign 新客拉新-华南; show cpm
  华东的情况又如何呢？: in 08-21..08-31; only campaign 新客拉新-华东; show cpm
- 请帮我查一下“春季踏青”计划四月份的花费。: decline
- 上周订单量环比增幅最大的两个计划是哪两个？: in 09-07..09-13; vs 08-31..09-06; by campaign; top 2 orders_change_rate
- 请将帐篷核心词计划里的关键词按上月花费由高到低排列。: in 2026-08; by keyword; only campaign 帐篷核心词; top spend
  如果改为按成交金额排序呢？: in 2026-08; by keyword; only campaign 帐篷核心词; top revenue
- 总监想知道去年双十二当天的销售额和订单数，麻烦查一下。: in 2025-12-12; show revenue, orders
- 复古露营灯本季度累计被收藏了多少次？: in 07-01..09-17; only product 复古露营灯; show favorites
  请按月份展开。: in 07-01..09-17; by month; only product 复古露营灯; show favorites
- 能否按年龄和性别分析一下上周的成交金额？: decline
- 近30天有哪几天的整体花费超过了一万二千元？: in 30d; by date; if spend > 12000
- 打扰一下，想确认上周的平均点击成本是否比前一周更高。: in 09-07..09-13; vs 08-31..09-06; show cpc
- 请问登山杖这款产品九月一日到九月十五日的推广投产比是多少？: in 09-01..09-15; only product 碳纤维登山杖; show roi
- Good morning! Could you tell me how much we spent on advertising last month?: in 2026-08; show spend
  How does that compare with July?: in 2026-08; vs 2026-07; show spend
  Would you mind breaking that down by campaign?: in 2026-08; vs 2026-07; by campaign; show spend
- I'm putting together the board deck and need our monthly revenue and ROAS for the year to date.: in 01-01..09-17; by month; show revenue, roi
- Which five products generated the most revenue in August?: in 2026-08; by product; top 5 revenue
  Thank you. What was the conversion rate for each of them?: in 2026-08; by product; only those; show cvr
- Please list the campaigns whose return on ad spend fell below 3 last week.: in 09-07..09-13; by campaign; if roi < 3
  Could you run the same check for the past 30 days?: in 30d; by campaign; if roi < 3
- What percentage of our August spend went to Generic Hiking Search?: in 2026-08; by campaign; only campaign Generic Hiking Search; share spend
- Could you project what our revenue will be in the fourth quarter?: decline
- For our post-mortem, I'd like the total spend, orders, and revenue for Summer Clearance from May 20 through June 30.: in 05-20..06-30; only campaign Summer Clearance; show spend, orders, revenue
  May I see that for each product?: in 05-20..06-30; by product; only campaign Summer Clearance; show spend, orders, revenue
- Can you show me how the click-through rate for Pathfinder Shoes has trended day by day over the last two weeks?: in 14d; by date; only product Pathfinder Shoes; show ctr
  Please do the same for the Merino Base Layer.: in 14d; by date; only product Merino Base Layer; show ctr
- Was our August revenue higher than it was in the same month last year?: in 2026-08; vs 2025-08; show revenue
- Which three campaigns saw the largest increase in spend last week compared with the week before?: in 09-07..09-13; vs 08-31..09-06; by campaign; top 3 spend_change
- Leaving out Lookalike 3 and Low CPC Autopilot, what was our overall cost per order in July?: in 2026-07; not campaign Lookalike 3, Low CPC Autopilot; show cpa
- I'd appreciate a list of the ten keywords with the highest cost per click so far this month.: in 09-01..09-17; by keyword; top 10 cpc
  Actually, the top three will be enough.: in 09-01..09-17; by keyword; top 3 cpc
  How many orders did the first one bring in?: in 09-01..09-17; only row 1; show orders
- What was our profit margin on the Storm Shell Jacket last month?: decline
- Finance has asked for our Q1 ad spend by scene. Could you pull that for me?: in 01-01..03-31; by scene; show spend
  And for Q2 as well, please.: in 04-01..06-30; by scene; show spend
- Within the campaign that had the highest ROAS in August, which two products received the most clicks that month?: in 2026-08; by campaign; top 1 roi >> in 2026-08; only those; by product; top 2 clicks
- Are there any keywords that had at least 300 clicks but a conversion rate under 2% in the last 30 days?: in 30d; by keyword; if clicks >= 300; if cvr < 0.02
- Please give me yesterday's revenue, and also show me last week's impressions by campaign.: in 09-16; show revenue && in 09-07..09-13; by campaign; show impressions
- How many clicks did the Ridge product get last week?: decline
- On which day in August did we record our highest sales?: in 2026-08; by date; top 1 revenue
  And which day was the lowest?: in 2026-08; by date; bottom 1 revenue
- What has the average order value been for the Daypack since August 15th?: in 08-15..09-17; only product Ridge 20L Daypack; show aov
- I have a call with the agency at three. Could you rank all of our campaigns by last week's ACoS, from lowest to highest?: in 09-07..09-13; by campaign; bottom acos
  Please leave 品牌词防守 out of the ranking.: in 09-07..09-13; by campaign; bottom acos; not campaign 品牌词防守
- How much did we pay for the keyword "low cost camping gear" between September 1 and September 10?: in 09-01..09-10; only keyword low cost camping gear; show spend
- Which four products had the steepest percentage decline in orders from July to August?: in 2026-08; vs 2026-07; by product; bottom 4 orders_change_rate
- Could you tell me how much our main competitor spent on search ads in August?: decline
- I would like to see each campaign's share of total revenue for last quarter.: in 04-01..06-30; by campaign; share revenue
- Could you chart our weekly clicks from July 6 to August 30?: in 07-06..08-30; by week; show clicks
  Let's limit that to the Lookalike campaign.: in 07-06..08-30; by week; only campaign Lookalike 3; show clicks
  Could we look at impressions instead?: in 07-06..08-30; by week; only campaign Lookalike 3; show impressions
- How many times was the Click-Lock Carabiner added to a cart last Friday?: in 09-11; only product Click-Lock Carabiner; show carts
- Which products brought in more than 60,000 yuan in sales last month?: in 2026-08; by product; if revenue > 60000
  What did we spend on each of those?: in 2026-08; by product; only those; show spend
- 我们正在评估品牌词的投放，请提供品牌词防守计划最近三个月的花费和投产比。: in 90d; only campaign 品牌词防守; show spend, roi
  请进一步拆分到关键词。: in 90d; by keyword; only campaign 品牌词防守; show spend, roi
  其中花费最高的三个是哪些？: in 90d; by keyword; only campaign 品牌词防守; top 3 spend
- 请问7月份转化率达到5%以上的商品有哪些？: in 2026-07; by product; if cvr >= 0.05
  8月份的情况是怎样的？: in 2026-08; by product; if cvr >= 0.05
- 今年七夕当天，全店通过推广成交了多少金额？: in 08-19; show revenue
- 烦请对比一下各推广场景上周与上上周的曝光量。: in 09-07..09-13; vs 08-31..09-06; by scene; show impressions
- 供应链的同事想了解鹅绒睡袋自8月以来的成交笔数，请帮忙查询。: in 08-01..09-17; only product 鹅绒睡袋800FP; show orders
- 请问本月截至目前，花费介于两千元至八千元之间的计划有哪些？: in 09-01..09-17; by campaign; if spend >= 2000; if spend <= 8000
- 请列出上个月获得曝光最少的五个关键词，我想让团队重点检查一下。: in 2026-08; by keyword; bottom 5 impressions
  它们的点击率分别是多少？: in 2026-08; by keyword; only those; show ctr
- Before I approve next month's budget, could you confirm what we have spent so far this month?: in 09-01..09-17; show spend
  How is that split across campaigns?: in 09-01..09-17; by campaign; show spend
- Could you tell me how many orders we received on Black Friday last year?: in 2025-11-28; show orders
- Please compare the cost per click for "hiking boots" and "trail runners" over the past month, one line for each.: in 30d; by keyword; only keyword hiking boots, trail runners; show cpc
- Our CMO would like to know whether the ROAS for Low CPC Autopilot improved in August relative to July.: in 2026-08; vs 2026-07; only campaign Low CPC Autopilot; show roi
  What about its conversion rate?: in 2026-08; vs 2026-07; only campaign Low CPC Autopilot; show cvr
- What was our average CPM during the first half of this year?: in 01-01..06-30; show cpm
  Could you show that month by month?: in 01-01..06-30; by month; show cpm
- Which keyword in Generic Hiking Search earned the most revenue last week?: in 09-07..09-13; by keyword; only campaign Generic Hiking Search; top 1 revenue
- For the merchandising team, please list the three products that were favorited most often in the last 14 days.: in 14d; by product; top 3 favorites
- Would you please send me the total impressions and clicks for yesterday? Thanks so much.: in 09-16; show impressions, clicks
- How much revenue did the Ridge 45L Backpack generate through Lookalike 3 in July?: in 2026-07; only product Ridge 45L Backpack; only campaign Lookalike 3; show revenue
- Please show me each product's spend last week, excluding the Storm Shell Jacket.: in 09-07..09-13; by product; not product Storm Shell Jacket; show spend
