# Model-written. Voice: an experienced shopkeeper typing on the phone, mostly in Chinese.
- 昨天烧了多少: in 09-16; show spend
  出了几单: in 09-16; show orders
  投产呢: in 09-16; show roi
  前天的呢: in 09-15; show roi
- 这礼拜花了多少钱了: in 09-14..09-17; show spend
  哪个计划花最多: in 09-14..09-17; by campaign; top 1 spend
  它投产多少: in 09-14..09-17; by campaign; only those; show roi
- 月亮椅近7天卖了多少钱: in 7d; only product 月亮椅; show revenue
  蛋卷桌呢: in 7d; only product 蛋卷桌; show revenue
  一天一天的看下: in 7d; by date; only product 蛋卷桌; show revenue
- 上周ppc最贵的5个词: in 09-07..09-13; by keyword; top 5 cpc
  这几个出单多少: in 09-07..09-13; by keyword; only those; show orders
- 近7天光花钱没出单的词有哪些: in 7d; by keyword; if spend > 0; if orders = 0
- 上个月哪个宝贝单量最多: in 2026-08; by product; top 1 orders
  前5呢: in 2026-08; by product; top 5 orders
  第2个花了多少: in 2026-08; only row 2; show spend
- 充气垫还有多少库存: decline
- 全站推广 昨天 花费 投产: in 09-16; only scene 货品全站推广; show spend, roi
  人群推广的呢: in 09-16; only scene 人群推广; show spend, roi
- 最近生意有点淡啊 上周成交额比上上周少了没: in 09-07..09-13; show revenue; vs 08-31..09-06
- 这个月投产不到2的宝贝: in 09-01..09-17; by product; if roi < 2
  不到3的呢: in 09-01..09-17; by product; if roi < 3
- 登山杖上月转化率多少: in 2026-08; only product 碳纤维登山杖; show cvr
  跟7月比比: in 2026-08; only product 碳纤维登山杖; show cvr; vs 2026-07
- 卡式炉这个词近半个月点一下多少钱: in 15d; only keyword 卡式炉; show cpc
  酒精炉呢: in 15d; only keyword 酒精炉; show cpc
- 近10天每天花多少 发我看看: in 10d; by date; show spend
  爆款加速不要算: in 10d; by date; not campaign 爆款加速; show spend
- 明天大概能出几单: decline
- 8月份钱都花哪些计划上了 各占几成: in 2026-08; by campaign; share spend
- 老客召回9月1号到10号成交多少笔: in 09-01..09-10; only campaign 老客召回; show orders
  一单成本多少: in 09-01..09-10; only campaign 老客召回; show cpa
- 上周点击环比掉最多的3个词: in 09-07..09-13; by keyword; vs 08-31..09-06; bottom 3 clicks_change
- 去年双11那天花了多少 卖了多少钱: in 2025-11-11; show spend, revenue
  双12呢: in 2025-12-12; show spend, revenue
- 云顶2跟云顶4上个月各卖了几单: in 2026-08; by product; only product 云顶2双人帐篷, 云顶4家庭帐篷; show orders
- 隔壁那家店转化率多少: decline
- 近30天加购最多的三个款: in 30d; by product; top 3 carts
  只看秋冬上新里的: in 30d; by product; only campaign 秋冬上新; top 3 carts
- 睡袋长尾词里头上周哪个词最费钱: in 09-07..09-13; by keyword; only campaign 睡袋长尾词; top 1 spend
- 上个月花了1千以上投产还没到3的词: in 2026-08; by keyword; if spend >= 1000; if roi < 3
- 昨天点击多少 再看下上周花费前三的宝贝: in 09-16; show clicks && in 09-07..09-13; by product; top 3 spend
- 速干袜这个月收藏加购各多少: in 09-01..09-17; only product 7天速干袜; show favorites, carts
- 今年每个月卖多少钱: in 01-01..09-17; by month; show revenue
  光看黑胶天幕: in 01-01..09-17; by month; only product 黑胶天幕; show revenue
- 上周投产最差那个计划 里面每个宝贝花了多少: in 09-07..09-13; by campaign; bottom 1 roi >> in 09-07..09-13; by product; only those; show spend
- 上周六展现多少: in 09-12; show impressions
  上周日呢: in 09-13; show impressions
- 云顶那个昨天花了多少: decline
- 8月单量比去年8月多多少: in 2026-08; show orders; vs 2025-08
- 除了月亮椅 别的宝贝上周一共花了多少: in 09-07..09-13; not product 月亮椅; show spend
- 近3天各计划点击率: in 3d; by campaign; show ctr
  从高到低排下: in 3d; by campaign; top ctr
- 气炉上个月推广费多少: in 2026-08; only product 分体式气炉; show spend
  占全店花费多少: in 2026-08; only product 分体式气炉; share spend
- 销量王马灯近30天有多少点击: in 30d; only keyword 销量王马灯; show clicks
- 冲浪板上周卖了几单: decline
- 8月哪天花钱最多: in 2026-08; by date; top 1 spend
- 上个月成交额过四万的宝贝有哪些: in 2026-08; by product; if revenue > 40000
  这些的费比多少: in 2026-08; by product; only those; show acos
- 天凉了 鹅绒睡袋上周成交额环比涨了没: in 09-07..09-13; only product 鹅绒睡袋800FP; show revenue; vs 08-31..09-06
- 5.1到5.5一共卖了多少钱: in 05-01..05-05; show revenue
  分场景: in 05-01..05-05; by scene; show revenue
- 炉具计划近一个月投产最高的3个词: in 30d; by keyword; only campaign 炉具Top10冲量; top 3 roi
  最低的3个呢: in 30d; by keyword; only campaign 炉具Top10冲量; bottom 3 roi
- 昨天自然流量进来多少人: decline
- 这个月客单多少: in 09-01..09-17; show aov
- 8月比7月单量涨最多的是哪个宝贝: in 2026-08; by product; vs 2026-07; top 1 orders_change
- 上周点击率5个点以上的词: in 09-07..09-13; by keyword; if ctr >= 0.05
- 华南那计划这两周不咋地 看下近14天每天投产: in 14d; by date; only campaign 新客拉新-华南; show roi
- how much did i spend yday: in 09-16; show spend
  orders?: in 09-16; show orders
  and last week: in 09-07..09-13; show orders
- top 3 products by sales this month: in 09-01..09-17; by product; top 3 revenue
  roi on them: in 09-01..09-17; by product; only those; show roi
- storm shell orders last 30 days: in 30d; only product Storm Shell Jacket; show orders
  pathfinder?: in 30d; only product Pathfinder Shoes; show orders
- which keywords cost over 200 last wk: in 09-07..09-13; by keyword; if spend > 200
- sales aug vs july: in 2026-08; show revenue; vs 2026-07
- whats my profit on the carabiner this month: decline
- clicks per day past week: in 7d; by date; show clicks
  without lookalike: in 7d; by date; not campaign Lookalike 3; show clicks
- worst campaign for roi last month: in 2026-08; by campaign; bottom 1 roi
  worst 3: in 2026-08; by campaign; bottom 3 roi
- cpc on trekking poles keyword since sept 1 thx: in 09-01..09-17; only keyword trekking poles; show cpc
- what % of my spend was autopilot in aug: in 2026-08; only campaign Low CPC Autopilot; share spend
- how many bad reviews last week: decline
- spend n sales by campaign yesterday: in 09-16; by campaign; show spend, revenue
- did ctr drop last week vs week before: in 09-07..09-13; show ctr; vs 08-31..09-06
- which product got the most add to carts monday: in 09-14; by product; top 1 carts
- 早 昨天哪个宝贝花钱最多: in 09-16; by product; top 1 spend
  它出了几单: in 09-16; by product; only those; show orders
- 露营灯近两周投产咋样: in 14d; only product 复古露营灯; show roi
  搪瓷碗呢: in 14d; only product 收藏版搪瓷碗; show roi
- 品牌词防守里每个词上月花了多少: in 2026-08; by keyword; only campaign 品牌词防守; show spend
  野岚官网去掉: in 2026-08; by keyword; only campaign 品牌词防守; not keyword 野岚官网; show spend
- 上礼拜一单成本超过100块的计划: in 09-07..09-13; by campaign; if cpa > 100
- 7月到现在总共砸进去多少广告费: in 07-01..09-17; show spend
  卖回来多少钱: in 07-01..09-17; show revenue
- 近30天展现最少的5个词 准备删了: in 30d; by keyword; bottom 5 impressions
  10个吧: in 30d; by keyword; bottom 10 impressions
- 头灯和煤油灯这俩词上周点击率各多少: in 09-07..09-13; by keyword; only keyword 头灯, 煤油灯; show ctr
- 昨天ppc比前天贵了吗: in 09-16; show cpc; vs 09-15
- 爆款加速上个月手机端花了多少: decline
- 月亮椅上周在哪个计划里投产最高: in 09-07..09-13; by campaign; only product 月亮椅; top 1 roi
- 上周卖得金额最高的宝贝 看下它每天几单: in 09-07..09-13; by product; top 1 revenue >> in 09-07..09-13; by date; only those; show orders
- 这个月几个场景的成交额各占多少: in 09-01..09-17; by scene; share revenue
- 上个月ppc在1块到1块5之间的计划: in 2026-08; by campaign; if cpc >= 1; if cpc <= 1.5
- merino sales last month pls: in 2026-08; only product Merino Base Layer; show revenue
  by campaign: in 2026-08; by campaign; only product Merino Base Layer; show revenue
- 防潮垫这个词8月出了多少单: in 2026-08; only keyword 防潮垫; show orders
  花了多少: in 2026-08; only keyword 防潮垫; show spend
