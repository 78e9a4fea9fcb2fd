# Model-written. Voice: a small seller new to advertising, using everyday words and sometimes dictating, mostly in Chinese.
- 我昨天打广告一共花了多少钱啊: in 09-16; show spend
  那卖了多少钱: in 09-16; show revenue
  前天的呢: in 09-15; show revenue
- 嗯那个帮我看一下就是上个礼拜广告被点了多少次: in 09-07..09-13; show clicks
  比再上个礼拜多还是少: in 09-07..09-13; vs 08-31..09-06; show clicks
- 这个月哪个计划最费钱: in 09-01..09-17; by campaign; top 1 spend
  它给我带来几单: in 09-01..09-17; only row 1; show orders
- 上个月卖的钱最多的三样东西是啥: in 2026-08; by product; top 3 revenue
  这三样各花了多少广告费: in 2026-08; by product; only those; show spend
- 最近七天别人点一下我的广告平均要花我多少钱: in 7d; show cpc
  每个计划分开给我看看: in 7d; by campaign; show cpc
- 月亮椅这个礼拜卖出去几单了: in 09-14..09-17; only product 月亮椅; show orders
  蛋卷桌嘞: in 09-14..09-17; only product 蛋卷桌; show orders
- 我上个月去掉进货成本到底赚了多少: decline
- 昨天有没有哪些词是花了钱一单都没有的: in 09-16; by keyword; if spend > 0; if orders = 0
- 我想看看最近十天每天都花了多少钱: in 10d; by date; show spend
  只看爆款加速那个: in 10d; by date; only campaign 爆款加速; show spend
  换成每天的订单数吧: in 10d; by date; only campaign 爆款加速; show orders
- 刚开始学不太懂，麻烦问下我八月份的投产比是多少: in 2026-08; show roi
  七月份是多少: in 2026-07; show roi
- 呃那个搪瓷碗啊最近一个月被加进购物车多少次: in 30d; only product 收藏版搪瓷碗; show carts
  收藏呢: in 30d; only product 收藏版搪瓷碗; show favorites
- 上周我的广告一共展示了多少次呀: in 09-07..09-13; show impressions
- 八月比七月多花了多少钱: in 2026-08; vs 2026-07; show spend
- 下个月我大概能卖多少: decline
- 上个月的广告费都花在哪些计划上了，各占百分之几: in 2026-08; by campaign; share spend
- 九月一号到九月十号一共出了多少单: in 09-01..09-10; show orders
  不算老客召回的话呢: in 09-01..09-10; not campaign 老客召回; show orders
- 最近半个月被点得最多的五个关键词: in 15d; by keyword; top 5 clicks
  多给几个吧，要十个: in 15d; by keyword; top 10 clicks
  第三个花了我多少钱: in 15d; only row 3; show spend
- 上星期花了五千块以上的计划都有哪些: in 09-07..09-13; by campaign; if spend >= 5000
  它们分别卖了多少钱: in 09-07..09-13; by campaign; only those; show revenue
- 云顶昨天卖了几单: decline
- 上个月平均成一单要花多少广告费: in 2026-08; show cpa
- 就是那个卡式炉那个词嘛最近三十天花了多少钱然后成交了几单: in 30d; only keyword 卡式炉; show spend, orders
  酒精炉那个呢: in 30d; only keyword 酒精炉; show spend, orders
- 今年哪个月卖的钱最多: in 01-01..09-17; by month; top 1 revenue
- 跟七月比，八月份订单少得最多的是哪个宝贝: in 2026-08; vs 2026-07; by product; bottom 1 orders_change
- 我老公问我今年到现在广告总共花了多少钱了: in 01-01..09-17; show spend
  一个月一个月列给我: in 01-01..09-17; by month; show spend
- 钛杯上个月平均一单卖多少钱: in 2026-08; only product 钛杯450ml; show aov
- 昨天有多少人退货了: decline
- 上周花钱最多的那个商品，它上周每天有多少点击: in 09-07..09-13; by product; top 1 spend >> in 09-07..09-13; only those; by date; show clicks
- 昨天花了多少钱，还有上个月一共出了多少单，都告诉我一下: in 09-16; show spend && in 2026-08; show orders
- 近7天点击率最差的三个宝贝是哪几个，我想换换图: in 7d; by product; bottom 3 ctr
  最好的三个呢: in 7d; by product; top 3 ctr
- 关键词推广和人群推广上个月各花了多少钱: in 2026-08; by scene; only scene 关键词推广, 人群推广; show spend
- 隔壁那家卖帐篷的一天花多少广告费: decline
- 大前天出单了吗，出了几单: in 09-14; show orders
- 除了月亮椅和蛋卷桌，别的东西上周加起来卖了多少钱: in 09-07..09-13; not product 月亮椅, 蛋卷桌; show revenue
- 最近两个星期点击不到三百次的词有哪些: in 14d; by keyword; if clicks < 300
  只看睡袋长尾词里面的: in 14d; by keyword; if clicks < 300; only campaign 睡袋长尾词
- 黑胶天幕八月份卖的钱占全店的几成: in 2026-08; by product; only product 黑胶天幕; share revenue
- 五一那天广告花了多少: in 05-01; show spend
- 啊我问一下啊今年八月份跟去年八月份比订单是多了还是少了: in 2026-08; vs 2025-08; show orders
- 秋冬上新里面那几个商品上周各卖了多少钱: in 09-07..09-13; by product; only campaign 秋冬上新; show revenue
  这周的呢: in 09-14..09-17; by product; only campaign 秋冬上新; show revenue
- 我账户里还剩多少钱: decline
- 速干袜最近20天的转化率咋样啊: in 20d; only product 7天速干袜; show cvr
  能画个每天的图不: in 20d; by date; only product 7天速干袜; show cvr
- 上个月投产比连3都不到的商品帮我找出来: in 2026-08; by product; if roi < 3
- 上周六跟上周日每天各花了多少: in 09-12..09-13; by date; show spend
- 昨天比前天多花钱最多的两个计划是哪俩: in 09-16; vs 09-15; by campaign; top 2 spend_change
- 从9月5号开始到现在充气垫花了多少推广费: in 09-05..09-17; only product 自动充气垫; show spend
- 保温杯上周卖了多少钱: decline
- 把我所有的计划按上周出单多少排个队，多的放前面: in 09-07..09-13; by campaign; top orders
  就看前三个: in 09-07..09-13; by campaign; top 3 orders
- 这个月花钱在两百到五百之间的关键词有哪些: in 09-01..09-17; by keyword; if spend >= 200; if spend <= 500
- hi, how much did my ads cost me yesterday: in 09-16; show spend
  and how many orders did i get: in 09-16; show orders
  what about the day before yesterday: in 09-15; show orders
- um so like how many times did people click on my ads last week: in 09-07..09-13; show clicks
  is that more than the week before: in 09-07..09-13; vs 08-31..09-06; show clicks
- which 3 items got me the most orders last month: in 2026-08; by product; top 3 orders
  how much did i spend on those: in 2026-08; by product; only those; show spend
- how much am i paying per click this month: in 09-01..09-17; show cpc
  can i see it for each campaign: in 09-01..09-17; by campaign; show cpc
- how many times were my ads shown in the past 10 days: in 10d; show impressions
  day by day please: in 10d; by date; show impressions
- will i get more orders next week: decline
- which campaign is eating the most money this week: in 09-14..09-17; by campaign; top 1 spend
  whats its roi: in 09-14..09-17; only row 1; show roi
- sorry im new to this, what were my sales from the carabiner in august: in 2026-08; only product Click-Lock Carabiner; show revenue
  and the pathfinder shoes?: in 2026-08; only product Pathfinder Shoes; show revenue
- any keywords that cost me over 100 last week: in 09-07..09-13; by keyword; if spend > 100
  just the ones in generic hiking search: in 09-07..09-13; by keyword; if spend > 100; only campaign Generic Hiking Search
- did my sales go up or down from july to august: in 2026-08; vs 2026-07; show revenue
- how many people left a bad review last month: decline
- okay so not counting lookalike 3 how much did i spend in the last thirty days: in 30d; not campaign Lookalike 3; show spend
- how much of my total sales last month came from the storm shell jacket, as a percent: in 2026-08; by product; only product Storm Shell Jacket; share revenue
- what are the 5 keywords that got the fewest clicks in august: in 2026-08; by keyword; bottom 5 clicks
  make it 8: in 2026-08; by keyword; bottom 8 clicks
- tell me what i spent on monday and also which product had the most clicks last week: in 09-14; show spend && in 09-07..09-13; by product; top 1 clicks
- how much does it cost me on average to get one order from rain poncho, past 3 months: in 90d; only keyword rain poncho; show cpa
- which products sales dropped the most last week compared to the week before, just the one: in 09-07..09-13; vs 08-31..09-06; by product; bottom 1 revenue_change
- show me my sales for each month since march: in 03-01..09-17; by month; show revenue
  can you add what i spent too: in 03-01..09-17; by month; show revenue, spend
- 那个露营灯哈上个月光广告费就花了多少: in 2026-08; only product 复古露营灯; show spend
  卖回来多少钱: in 2026-08; only product 复古露营灯; show revenue
- 这三天加起来一共几单，就是14号到16号: in 09-14..09-16; show orders
- 上个月哪天花的钱最少: in 2026-08; by date; bottom 1 spend
- 请问儿童睡袋这个词上礼拜被点了几下: in 09-07..09-13; only keyword 儿童睡袋; show clicks
  上个月呢: in 2026-08; only keyword 儿童睡袋; show clicks
- 昨天哪些宝贝出了十单以上: in 09-16; by product; if orders >= 10
- 上礼拜三广告带来多少销售额: in 09-09; show revenue
- 最近一周点一次最便宜的五个词是什么: in 7d; by keyword; bottom 5 cpc
  这几个词都出了几单: in 7d; by keyword; only those; show orders
- 老客召回这个月花了多少了，我怕花超了: in 09-01..09-17; only campaign 老客召回; show spend
- how many times did my stuff get added to cart yesterday: in 09-16; show carts
  which product got the most: in 09-16; by product; top 1 carts
- whats my click rate been for the last 2 weeks: in 14d; show ctr
- how much have i spent on the merino base layer since sept 1st: in 09-01..09-17; only product Merino Base Layer; show spend
