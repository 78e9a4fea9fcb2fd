# Model-written. Voice: an e-commerce director dictating between meetings, mostly in Chinese.
- 我马上进会了你先告诉我昨天一共花了多少钱: in 09-16; show spend
  卖了多少钱: in 09-16; show revenue
  那前天呢: in 09-15; show revenue
- 嗯上周整个店的花费成交金额还有投产给我报一下: in 09-07..09-13; show spend, revenue, roi
  分场景看一下: in 09-07..09-13; by scene; show spend, revenue, roi
  换成八月份的: in 2026-08; by scene; show spend, revenue, roi
- 这个月到现在GMV做到多少了: in 09-01..09-17; show revenue
  跟上个月同期比呢: in 09-01..09-17; show revenue; vs 08-01..08-17
- 那个上周最烧钱的三个计划是哪三个: in 09-07..09-13; by campaign; top 3 spend
  这三个投产分别是多少: in 09-07..09-13; by campaign; only those; show roi
  第一个按天给我拉一下花费: in 09-07..09-13; by date; only row 1; show spend
- 八月份成交金额排前五的商品给我列一下等会儿要跟供应链碰: in 2026-08; by product; top 5 revenue
  看前十吧: in 2026-08; by product; top 10 revenue
  月亮椅先不算: in 2026-08; by product; not product 月亮椅; top 10 revenue
- 秋冬上新那个计划九月份以来投产跑到多少了: in 09-01..09-17; only campaign 秋冬上新; show roi
  爆款加速呢: in 09-01..09-17; only campaign 爆款加速; show roi
- 最近三十天有哪些计划投产是不到三的: in 30d; by campaign; if roi < 3
  它们各花了多少钱: in 30d; by campaign; only those; show spend
- 呃华东那个计划上礼拜带来了多少单: in 09-07..09-13; only campaign 新客拉新-华东; show orders
  华南那个呢: in 09-07..09-13; only campaign 新客拉新-华南; show orders
- 去年双十一当天我们成交额做了多少: in 2025-11-11; show revenue
  今年618那天呢: in 06-18; show revenue
- 老板问八月的销售额比去年同期是涨了还是跌了: in 2026-08; show revenue; vs 2025-08
- 上周跟上上周比成交金额掉得最多的是哪个计划: in 09-07..09-13; by campaign; vs 08-31..09-06; bottom 1 revenue_change
- 人群推广上个月的花费占整个盘子多少: in 2026-08; only scene 人群推广; share spend
- 把今年每个月的投产比给我拉出来我看看走势: in 01-01..09-17; by month; show roi
  只看关键词推广的: in 01-01..09-17; by month; only scene 关键词推广; show roi
- 照现在这个节奏国庆能卖多少: decline
- 不算品牌词防守的话上个月整体ROI还有多少: in 2026-08; not campaign 品牌词防守; show roi
- 上个月花钱最多的那个计划里面成交金额最高的两个商品是什么: in 2026-08; by campaign; top 1 spend >> in 2026-08; by product; only those; top 2 revenue
- 两个事啊昨天的成交金额是多少还有上周投产最高的计划是哪个: in 09-16; show revenue && in 09-07..09-13; by campaign; top 1 roi
- 云顶4最近半个月出了多少单: in 15d; only product 云顶4家庭帐篷; show orders
  客单价呢: in 15d; only product 云顶4家庭帐篷; show aov
- 牧高笛他们上个月投了多少钱: decline
- 就是说近七天点击单价最贵的五个词是哪些: in 7d; by keyword; top 5 cpc
  这几个词转化率怎么样: in 7d; by keyword; only those; show cvr
- 二季度总共消耗了多少费比是多少: in 04-01..06-30; show spend, acos
  一季度呢: in 01-01..03-31; show spend, acos
- 八月份花了三万块以上的计划都有谁: in 2026-08; by campaign; if spend >= 30000
- 最近两周哪一天的成交金额最高: in 14d; by date; top 1 revenue
  最低的是哪天: in 14d; by date; bottom 1 revenue
- 老客召回跟爆款加速这两个上个月的成交成本各是多少: in 2026-08; by campaign; only campaign 老客召回, 爆款加速; show cpa
- 拉新那个计划昨天花了多少: decline
- 八月销售额环比涨幅最大的三个商品: in 2026-08; by product; vs 2026-07; top 3 revenue_change_rate
- 喂帮我看下这周一到周三每天的订单数: in 09-14..09-16; by date; show orders
  再加上花费: in 09-14..09-16; by date; show orders, spend
- 三个场景上个月各贡献了百分之多少的成交金额: in 2026-08; by scene; share revenue
- 高点击率测款这个计划最近一个月加购有多少: in 30d; only campaign 高点击率测款; show carts
  拆到商品: in 30d; by product; only campaign 高点击率测款; show carts
- 上个月扣掉退货以后净利润是多少: decline
- 我想砍一批词你把近三十天花费超过三百投产又低于二的关键词找出来: in 30d; by keyword; if spend > 300; if roi < 2
- 全站推广上周的投产环比有没有好一点: in 09-07..09-13; only scene 货品全站推广; show roi; vs 08-31..09-06
- 鹅绒睡袋从七月份到现在每个月的成交金额: in 07-01..09-17; by month; only product 鹅绒睡袋800FP; show revenue
- 上周转化率垫底的三个商品: in 09-07..09-13; by product; bottom 3 cvr
  上个月呢: in 2026-08; by product; bottom 3 cvr
- 看一下昨天的曝光哦不对是点击量: in 09-16; show clicks
- 八月下旬帐篷核心词的点击率和点击单价是多少: in 08-21..08-31; only campaign 帐篷核心词; show ctr, cpc
  这个计划里点击最多的三个词呢: in 08-21..08-31; by keyword; only campaign 帐篷核心词; top 3 clicks
- 昨天晚上八点到十点成交了多少: decline
- 本季度所有计划按成交金额从高到低排一下: in 07-01..09-17; by campaign; top revenue
  第二名的费比是多少: in 07-01..09-17; only row 2; show acos
- 今年上半年广告一共带了多少销售额: in 01-01..06-30; show revenue
- 上周五花了多少成交了几单: in 09-11; show spend, orders
- 蛋卷桌上个月在各个计划里分别花了多少: in 2026-08; by campaign; only product 蛋卷桌; show spend
- 好下一个问题九月上旬收藏最多的宝贝是哪一个: in 09-01..09-10; by product; top 1 favorites
- 抖音那边上周的投产是多少: decline
- 八月三号到九月十三号按周看一下消耗: in 08-03..09-13; by week; show spend
  把人群推广去掉: in 08-03..09-13; by week; not scene 人群推广; show spend
- 野岚旗舰店这个词上个月带来多少点击: in 2026-08; only keyword 野岚旗舰店; show clicks
- 昨天比前天多花了多少: in 09-16; show spend; vs 09-15
- Okay quick one before my next call how much did we sell yesterday: in 09-16; show revenue
  and what did we spend: in 09-16; show spend
  break that down by campaign: in 09-16; by campaign; show spend
- Give me our five biggest products by revenue last month: in 2026-08; by product; top 5 revenue
  what's the ROAS on those: in 2026-08; by product; only those; show roi
  and how many orders did the second one get: in 2026-08; only row 2; show orders
- Um did sales go up last week compared to the week before: in 09-07..09-13; show revenue; vs 08-31..09-06
- How much have we put into Lookalike 3 so far this month: in 09-01..09-17; only campaign Lookalike 3; show spend
  same thing for Autopilot: in 09-01..09-17; only campaign Low CPC Autopilot; show spend
- I need monthly revenue for this year for the board deck: in 01-01..09-17; by month; show revenue
  add spend to that: in 01-01..09-17; by month; show revenue, spend
- Which campaigns came in under a 3 ROAS in August: in 2026-08; by campaign; if roi < 3
  what about July: in 2026-07; by campaign; if roi < 3
- Where are we going to land on revenue by the end of the quarter: decline
- What percent of August sales came from the Storm Shell Jacket: in 2026-08; only product Storm Shell Jacket; share revenue
- Which three products lost the most revenue in August versus July: in 2026-08; by product; vs 2026-07; bottom 3 revenue_change
- Take last week's highest spending campaign and show me its daily clicks: in 09-07..09-13; by campaign; top 1 spend >> in 09-07..09-13; by date; only those; show clicks
- So the Pathfinder shoes what's the conversion rate over the last thirty days: in 30d; only product Pathfinder Shoes; show cvr
  how does that compare with the thirty days before: in 30d; only product Pathfinder Shoes; show cvr; vs 07-19..08-17
- What was our cost per order in June not counting Summer Clearance: in 2026-06; not campaign Summer Clearance; show cpa
- Tell me yesterday's order count and also the top three keywords by revenue last week: in 09-16; show orders && in 09-07..09-13; by keyword; top 3 revenue
- How many of last month's buyers were first time customers: decline
- Which keyword did we spend the most on in the past two weeks: in 14d; by keyword; top 1 spend
  give me the top five instead: in 14d; by keyword; top 5 spend
- August ad spend year over year please: in 2026-08; show spend; vs 2025-08
- What did the Ridge bring in last week in revenue: decline
- Right and what's our average order value been since September first: in 09-01..09-17; show aov
- 我在车上呢你帮我看一下上个月销售额最高的关键词是哪个: in 2026-08; by keyword; top 1 revenue
  这个词花了多少: in 2026-08; by keyword; only those; show spend
  它七月份花了多少: in 2026-07; by keyword; only those; show spend
- 然后那个黑胶天幕六月七月八月每个月卖了多少钱: in 06-01..08-31; by month; only product 黑胶天幕; show revenue
  订单数也一起给我: in 06-01..08-31; by month; only product 黑胶天幕; show revenue, orders
- 上个月有几款商品销售额是过了五万的都是哪些: in 2026-08; by product; if revenue > 50000
  里面投产最高的是哪款: in 2026-08; by product; only those; top 1 roi
- 货品全站推广底下的计划这个月各自消耗了多少: in 09-01..09-17; by campaign; only scene 货品全站推广; show spend
  关键词推广那边呢: in 09-01..09-17; by campaign; only scene 关键词推广; show spend
- 八月份哪些计划的投产比七月份下滑了: in 2026-08; by campaign; vs 2026-07; if roi_change < 0
- 行那再说一下过去九十天哪个场景的转化率最高: in 90d; by scene; top 1 cvr
- 十二号那天的成交金额是多少来着九月十二号: in 09-12; show revenue
- Before I forget how many clicks did Generic Hiking get last Tuesday: in 09-08; only campaign Generic Hiking Search; show clicks
  and the whole of last week: in 09-07..09-13; only campaign Generic Hiking Search; show clicks
- Just give me the two campaigns with the worst return on ad spend this month: in 09-01..09-17; by campaign; bottom 2 roi
  how much have they spent: in 09-01..09-17; by campaign; only those; show spend
