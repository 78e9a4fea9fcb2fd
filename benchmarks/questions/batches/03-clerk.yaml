# Model-written. Voice: a finance clerk; formal, wordy written Chinese, with some formal English.
- 因月末结账需要，烦请提供二〇二六年八月份全店推广费用的发生额合计。: in 2026-08; show spend
  另请按推广场景分别列示，以便分摊入账。: in 2026-08; by scene; show spend
  七月份的亦请照此口径出具一份。: in 2026-07; by scene; show spend
- 您好，现正核对平台账单，请问2026年9月16日当日实际消耗的广告费为多少元？: in 09-16; show spend
  同日的成交金额亦请一并告知，谢谢。: in 09-16; show revenue
- 兹因编制费用分析表，请将二〇二六年八月一日起至八月三十一日止花费金额居前五位的推广计划由高至低予以列示。: in 2026-08; by campaign; top 5 spend
  上述五个计划同期的投入产出比各为多少？: in 2026-08; by campaign; only those; show roi
  该五个计划各自的成交笔数，亦请告知。: in 2026-08; by campaign; only those; show orders
- 请查明“帐篷核心词”计划在本年度第二季度累计发生的推广支出。: in 04-01..06-30; only campaign 帐篷核心词; show spend
  请细化至各月。: in 04-01..06-30; only campaign 帐篷核心词; by month; show spend
- 审计方面索要资料：2025年10月15日至2025年11月12日期间，双11蓄水计划的花费、成交金额及投产比。: in 2025-10-15..2025-11-12; only campaign 双11蓄水; show spend, revenue, roi
- 请协助筛查上月花费在人民币叁万元（含）以上的推广计划，此类支出须另附审批单。: in 2026-08; by campaign; if spend >= 30000
- 为测算费用率，敬请告知本年初至今全店的费比。: in 01-01..09-17; show acos
  如将人群推广剔除在外，该比率为多少？: in 01-01..09-17; not scene 人群推广; show acos
- 请列示八月份各推广场景的花费及其占推广费总额的比重，附注披露之用。: in 2026-08; by scene; share spend
- 请问二〇二六年八月的成交金额较上年同期增减几何？: in 2026-08; vs 2025-08; show revenue
  推广费用方面呢？: in 2026-08; vs 2025-08; show spend
- 请预估第四季度所需的推广费用，以便财务部提前安排资金。: decline
- 领导要求说明费用变动情况，故请找出八月份较七月份花费增加额最大的三个计划。: in 2026-08; vs 2026-07; by campaign; top 3 spend_change
- 本人正在登记日记账，需要九月一日至九月十日逐日的广告花费，劳烦。: in 09-01..09-10; by date; show spend
  仅保留货品全站推广部分即可。: in 09-01..09-10; by date; only scene 货品全站推广; show spend
- 请汇总八月下旬“月亮椅”一品的成交金额与成交笔数（用于同仓库出库单核对）。: in 08-21..08-31; only product 月亮椅; show revenue, orders
  蛋卷桌亦请照此办理。: in 08-21..08-31; only product 蛋卷桌; show revenue, orders
- 请提供上月推广费对应的增值税进项税额。: decline
- 凡上周投产比不足三的推广计划，请悉数列出。: in 09-07..09-13; by campaign; if roi < 3
  这些计划在该周分别耗用了多少推广费？: in 09-07..09-13; by campaign; only those; show spend
- 除品牌词防守与老客召回两项计划之外，其余计划七月份的花费总计为多少？只需一个合计数。: in 2026-07; not campaign 品牌词防守, 老客召回; show spend
- 现需了解上月成交金额最高的那一个计划项下，成交金额排名前两位的商品。: in 2026-08; by campaign; top 1 revenue >> in 2026-08; only those; by product; top 2 revenue
- 有两项数据需要核实：一是昨日全店花费；二是上周成交金额最高的三款商品。: in 09-16; show spend && in 09-07..09-13; by product; top 3 revenue
- 请按月列报二〇二六年一月至六月的推广花费和成交金额，半年报底稿要用。: in 01-01..06-30; by month; show spend, revenue
- 新客拉新那个计划八月份的花费是多少？我这边凭证摘要写得不全。: decline
- 烦请查询华南那个计划自七月一日以来的累计花费。: in 07-01..09-17; only campaign 新客拉新-华南; show spend
  华东的呢？: in 07-01..09-17; only campaign 新客拉新-华东; show spend
- 请就最近三十日的数据，列出平均每次点击费用最高的十个关键词。: in 30d; by keyword; top 10 cpc
  篇幅所限，保留前四个即可。: in 30d; by keyword; top 4 cpc
  统计期间请变更为上一个自然月。: in 2026-08; by keyword; top 4 cpc
- 八月份花费介于五千元与二万元之间的计划有哪些？请开列清单。: in 2026-08; by campaign; if spend >= 5000; if spend <= 20000
- 打扰了，想确认一下去年“双十一”当天的销售额，年度审计抽凭抽到了这一天。: in 2025-11-11; show revenue
- 请将“炉具Top10冲量”与“高点击率测款”两计划上月的花费及成交成本分别列明。: in 2026-08; by campaign; only campaign 炉具Top10冲量, 高点击率测款; show spend, cpa
- 关键词推广在二〇二六年七月全店成交金额中所占的份额是百分之几？: in 2026-07; by scene; only scene 关键词推广; share revenue
- 请计算各商品八月份扣除采购成本后的毛利。: decline
- 上周推广费用与再前一周相比，究竟是有所上升还是有所下降？: in 09-07..09-13; vs 08-31..09-06; show spend
  请分计划列示其变动情况。: in 09-07..09-13; vs 08-31..09-06; by campaign; show spend
- 为评估是否存在无效支出，请列出九月上旬花费超过一百元而成交笔数为零的关键词。: in 09-01..09-10; by keyword; if spend > 100; if orders = 0
- 请按周汇总2026年8月3日至2026年8月30日的点击量及花费。: in 08-03..08-30; by week; show clicks, spend
- 经办人反映部分商品销售下滑，请核实八月成交金额环比减少额最多的三款商品。: in 2026-08; vs 2026-07; by product; bottom 3 revenue_change
- 收藏版搪瓷碗于本季度内实现的成交金额，请予查复。: in 07-01..09-17; only product 收藏版搪瓷碗; show revenue
  其客单价又是多少？: in 07-01..09-17; only product 收藏版搪瓷碗; show aov
- 在不考虑品牌词防守计划的前提下，上月投产比最高的五个关键词分别为何？: in 2026-08; not campaign 品牌词防守; by keyword; top 5 roi
- 请问八月份哪一日的推广支出为全月之最？: in 2026-08; by date; top 1 spend
  最低的一日呢？: in 2026-08; by date; bottom 1 spend
- 请提供“春节年货节”计划二月份的花费，以便冲销暂估。: decline
- 本月截至今日，各场景的花费、成交金额、投产比三项，请制成一表。: in 09-01..09-17; by scene; show spend, revenue, roi
- 关于关键词“零下20度睡袋”，请告知其二〇二五年十二月的点击量和花费。: in 2025-12; only keyword 零下20度睡袋; show clicks, spend
  二〇二六年一月的也请提供。: in 2026-01; only keyword 零下20度睡袋; show clicks, spend
- 请将八月份花费同比增幅最大的两个推广场景报我，按百分比计。: in 2026-08; vs 2025-08; by scene; top 2 spend_change_rate
- 上月费比高于百分之四十五，且花费不低于两万元的计划，烦请逐一列出。: in 2026-08; by campaign; if acos > 0.45; if spend >= 20000
- 请先确定上周花费最多的一个计划，再列出该计划上周每日的成交金额。: in 09-07..09-13; by campaign; top 1 spend >> in 09-07..09-13; only those; by date; show revenue
- 上周五的广告费尚未入账，请告知金额，不胜感激。: in 09-11; show spend
  另，请列出花费最高的三款商品。: in 09-11; by product; top 3 spend
- 请告知推广账户目前的预存款余额及最近一次充值日期。: decline
- 爆款加速计划项下各商品七月中旬的花费，请分别列出，以便归集至单品成本。: in 07-11..07-20; only campaign 爆款加速; by product; show spend
  月亮椅已另行核算，请予剔除。: in 07-11..07-20; only campaign 爆款加速; not product 月亮椅; by product; show spend
- 请分别提供七月份的花费合计，以及八月份的成交笔数合计。: in 2026-07; show spend && in 2026-08; show orders
- 二〇二六年八月的花费较二〇二四年八月增长了多少？: decline
- 登山杖这件商品近十五日的加购数与收藏数，业务部门托我代为查询。: in 15d; only product 碳纤维登山杖; show carts, favorites
- For the purposes of the month-end accrual, kindly confirm total advertising expenditure for August 2026.: in 2026-08; show spend
  I should be grateful if this could be itemised by campaign.: in 2026-08; by campaign; show spend
  Please omit Lookalike 3, which is invoiced separately.: in 2026-08; by campaign; not campaign Lookalike 3; show spend
- Please furnish the four products with the highest revenue for the period 1 July 2026 to 31 August 2026 inclusive.: in 07-01..08-31; by product; top 4 revenue
  In respect of the third, please state the number of orders.: in 07-01..08-31; only row 3; show orders
  And the advertising spend on that same product?: in 07-01..08-31; only product Pathfinder Shoes; show spend
- Our auditors have enquired as to the amount spent on Summer Clearance between 20 May and 30 June 2026.: in 05-20..06-30; only campaign Summer Clearance; show spend
  And the corresponding ROAS, if you would.: in 05-20..06-30; only campaign Summer Clearance; show roi
- Kindly identify any campaigns whose spend last month was in excess of 15,000.: in 2026-08; by campaign; if spend > 15000
- Please set out the variance in revenue between August 2026 and the preceding month, scene by scene.: in 2026-08; vs 2026-07; by scene; show revenue
- What proportion of total spend in July 2026 was attributable to Low CPC Autopilot?: in 2026-07; by campaign; only campaign Low CPC Autopilot; share spend
- Would you please advise the value of refunds issued against August orders?: decline
- I require a month-by-month schedule of spend for the year to date, for reconciliation to the ledger.: in 01-01..09-17; by month; show spend
  The same schedule, restricted to Generic Hiking Search, please.: in 01-01..09-17; by month; only campaign Generic Hiking Search; show spend
- Please state the cost per order for the Storm Shell Jacket in respect of the previous calendar week.: in 09-07..09-13; only product Storm Shell Jacket; show cpa
- Kindly list the three campaigns with the lowest return on ad spend over the past thirty days.: in 30d; by campaign; bottom 3 roi
  Please extend the list to five.: in 30d; by campaign; bottom 5 roi
- Please confirm yesterday's revenue and, separately, last month's spend by scene.: in 09-16; show revenue && in 2026-08; by scene; show spend
- Please provide the August revenue for the Ridge product.: decline
- For the record, how many impressions and clicks were recorded on 15 September 2026?: in 09-15; show impressions, clicks
- Which keywords, if any, incurred spend of not less than 500 in August with an ROI below 2?: in 2026-08; by keyword; if spend >= 500; if roi < 2
- Please confirm whether spend in July 2026 exceeded that of the same month of the prior year.: in 2026-07; vs 2025-07; show spend
- 请问秋冬上新计划八月份每千次展现的费用为多少？合同复核需要引用。: in 2026-08; only campaign 秋冬上新; show cpm
  与七月份相比变动如何？: in 2026-08; vs 2026-07; only campaign 秋冬上新; show cpm
- 请将上月全部推广场景依转化率自低向高排序。: in 2026-08; by scene; bottom cvr
- 二〇二五年第四季度，人群推广项下共计支出广告费若干？: in 2025-10-01..2025-12-31; only scene 人群推广; show spend
  请拆分到具体计划。: in 2025-10-01..2025-12-31; only scene 人群推广; by campaign; show spend
- 请列明八月份睡袋长尾词计划中点击量最少的三个关键词，备查。: in 2026-08; only campaign 睡袋长尾词; by keyword; bottom 3 clicks
- 九月一日至十五日期间，单日花费逾一万元的日期有哪些？: in 09-01..09-15; by date; if spend > 10000
- 接税务专管员通知，须补报二〇二五年十二月的广告宣传费支出总额，请协助调取。: in 2025-12; show spend
  其中属于关键词推广的部分为多少元？: in 2025-12; only scene 关键词推广; show spend
- 请按成交笔数多寡，取上周前六名商品造册。: in 09-07..09-13; by product; top 6 orders
  排序依据请改用成交金额。: in 09-07..09-13; by product; top 6 revenue
  名列首位的商品，其花费几何？: in 09-07..09-13; only row 1; show spend
- 前日（即九月十五日）各计划的扣费明细尚缺，请补充提供每个计划的花费。: in 09-15; by campaign; show spend
- 请核算“老客召回”计划第一季度平均每笔订单所负担的推广成本。: in 01-01..03-31; only campaign 老客召回; show cpa
  第二季度的情况如何？: in 04-01..06-30; only campaign 老客召回; show cpa
- 请指出八月份花费最高的商品，并就该商品按计划列明其花费的分布金额。: in 2026-08; by product; top 1 spend >> in 2026-08; only those; by campaign; show spend
- 八月份成交金额未达三万元的商品，请一一列明，供存货跌价测试参考。: in 2026-08; by product; if revenue < 30000
  前述商品的点击量请予补充。: in 2026-08; by product; only those; show clicks
- 本月一日至十六日的花费，与八月一日至十六日相较，差额为多少？: in 09-01..09-16; vs 08-01..08-16; show spend
- 敬请提供自动充气垫六月份的展现量、点击量暨点击率。: in 2026-06; only product 自动充气垫; show impressions, clicks, ctr
  信封棉睡袋的同类数据亦有需要。: in 2026-06; only product 信封棉睡袋; show impressions, clicks, ctr
- Further to my earlier note, please let me have the daily spend for the first seven days of August 2026.: in 08-01..08-07; by date; show spend
  Kindly append the revenue for each day as well.: in 08-01..08-07; by date; show spend, revenue
- 据悉九月初平台计费有误，请调取九月二日“品牌词防守”的点击次数及点击单价以资佐证。: in 09-02; only campaign 品牌词防守; show clicks, cpc
