# Model-written and model-labelled. Recall's constants were checked against these tools, so this is no held-out set.
# `asked` are the tool's questions, `copies` differ from a positive sample in ids, numbers or dates, and `away` are
# paraphrases of a negative sample. No tool answers the `ordinary` questions.
zh:
  ordinary: [昨天花了多少钱, 上周各计划的点击率, 本月订单数是多少, 哪个商品的投产比最高, 为什么转化率下降了, 今天的消耗比昨天多多少, 近7天销量前十的商品, 北京的展现量怎么样, 怎么开发票, 质量分是什么意思, 广告审核要多久, 如何设置日预算, 创意被拒了怎么办, 能用“最好”这个词吗, 账户余额还有多少, 帮我写一条广告文案, 怎么添加否定关键词, 你好, 你是谁, 谢谢]
  tools:
    track_parcel:
      description: 查询订单的物流状态和预计送达时间
      positive: [订单A1001到哪了, 帮我查一下快递进度, 我的包裹什么时候能送到, 单号SF88231的物流信息]
      negative: [帮我取消订单A1001, 快递费是怎么算的]
      asked: [快递走到哪儿了, 查下订单C3的物流, 包裹还有几天到, 我买的东西发货了吗, 看看7781这单送到没有]
      copies: [订单B77到哪了, 订单20260312009到哪了？, 单号YT-5512-09的物流信息, 请问订单 ZX9 到哪了]
      away: [取消订单B77, 请把订单C9取消掉, 快递费怎么算, 快递费用是如何计算的]
    stock_level:
      description: 查询商品在各仓库的库存数量
      positive: [SKU1002还有多少库存, 这款保温杯还有货吗, 查一下上海仓的存货, 哪些商品快缺货了]
      negative: [把SKU1002的库存改成50, 库存周转率是什么意思]
      asked: [风扇还剩几件, 北京仓库存多少, 商品8871有没有货, 看下库存, 有哪些东西要断货了]
      copies: [SKU77还有多少库存, sku-5521还有多少库存呢]
      away: [把SKU9的库存改为200, SKU31库存改成8, 什么是库存周转率, 库存周转率啥意思]
    exchange_rate:
      description: 查询两种货币之间的汇率并换算金额
      positive: [100美元等于多少人民币, 今天欧元汇率是多少, 把5000日元换算成人民币, 港币兑美元的汇率]
      negative: [汇率为什么会波动]
      asked: [英镑现在什么价, 200欧元是多少人民币, 美元汇率, 一万韩元折合多少钱, 人民币兑日元多少]
      copies: [2500美元等于多少人民币, 三百美元等于多少人民币, 昨天欧元汇率是多少, 把12.5日元换算成人民币]
      away: [汇率为啥会波动, 为什么汇率一直在波动]
    weather:
      description: 查询城市的天气预报
      positive: [北京明天天气怎么样, 上海会下雨吗, 3月5日广州的气温, 周末要带伞吗]
      negative: [天气对广告效果有影响吗]
      asked: [杭州今天天气如何, 深圳明天多少度, 成都下不下雨, 后天冷不冷, 武汉天气]
      copies: [北京后天天气怎么样, 12月21日广州的气温, 2026-04-01广州的气温]
      away: [天气会影响广告效果吗, 天气对投放效果有没有影响]
    book_room:
      description: 预订会议室
      positive: [订一间下午3点的会议室, 帮我约个能坐10人的房间开会, 明天上午有空的会议室吗]
      negative: [取消我订的会议室]
      asked: [我要订会议室, 周五找个地方开会, 约一下大会议室两小时, 还有空会议室吗, 给我们组留个开会的房间]
      copies: [订一间下午5点的会议室, 帮我约个能坐六人的房间开会]
      away: [把我订的会议室取消, 取消会议室预订]
    leave_balance:
      description: 查询员工剩余的年假和调休天数
      positive: [我还有几天年假, 工号E204的调休余额, 今年的假期用了多少]
      negative: [我要请三天年假]
      asked: [年假还剩多少, 查下我的调休, 我还能休几天, 小王剩几天假, 剩余假期]
      copies: [工号E9的调休余额, 去年的假期用了多少]
      away: [我想请两天年假, 帮我请5天年假]
    coupon_check:
      description: 查询优惠券是否可用及其有效期
      positive: [优惠券CP88还能用吗, 这张券什么时候过期, 我有哪些可用的优惠券]
      negative: [给客户发一张优惠券]
      asked: [券码X12有效吗, 我的优惠券到期了没, 看看我手上的券, 满减券还能不能用, 优惠券有效期到哪天]
      copies: [优惠券NEW2026还能用吗]
      away: [给这位客户发张优惠券, 发一张优惠券给客户]
    ticket_status:
      description: 查询售后工单的处理进度
      positive: [工单T301处理得怎么样了, 我提的售后有结果了吗, 查看维修单的进度]
      negative: [帮我新建一个工单]
      asked: [工单58有人处理吗, 售后申请到哪一步了, 我的维修修好了没, 上次报的问题解决了吗, 工单进度]
      copies: [工单T9处理得怎么样了, 工单#20931处理得怎么样了]
      away: [新建工单, 我想新建一个工单]
en:
  ordinary: [How much did we spend yesterday, CTR by campaign last week, How many orders this month, Which product has the best ROAS, Why did conversions drop, Top ten keywords by clicks, Impressions in London, Compare May with April, How do I get an invoice, What is a quality score, How long does ad review take, How do I set a daily budget, My ad was rejected, What is my account balance, Write me a headline, How do I add negative keywords, What is the conversion rate today, Hello, Who are you, Thanks]
  tools:
    track_parcel:
      description: Look up the delivery status of an order
      positive: [Where is order A1001, Track my package, When will my parcel arrive, Shipping status for 88231]
      negative: [Cancel order A1001, How much does shipping cost]
      asked: [Has my order shipped yet, where's my package, Is order 77 on its way, delivery date of my parcel, track shipment Z9]
      copies: ["Where is order B77?", where is order 20260312009, Shipping status for YT-5512-09]
      away: [Please cancel order B77, cancel my order 12, What does shipping cost, how much is shipping]
    stock_level:
      description: Get the quantity of a product in each warehouse
      positive: [How many of SKU1002 are in stock, Is the blue kettle available, Show inventory in the Leeds warehouse, Which products are running low]
      negative: [Set the stock of SKU1002 to 50, What does inventory turnover mean]
      asked: [Do we have any fans left, stock for item 8871, inventory levels please, what is nearly sold out, units on hand in Bristol]
      copies: [How many of SKU77 are in stock]
      away: [set stock of SKU9 to 200, Change the stock of SKU31 to 8, What is the meaning of inventory turnover]
    exchange_rate:
      description: Convert an amount between two currencies
      positive: [How much is 100 dollars in euros, What is the yen rate today, Convert 5000 pounds to yuan, USD to CAD exchange rate]
      negative: [Why do exchange rates change]
      asked: [euro to dollar rate, 200 francs in pounds, what's a peso worth, convert 3 dollars to yen, current exchange rate for rupees]
      copies: ["How much is 2,500 dollars in euros", What is the yen rate yesterday, Convert 12.5 pounds to yuan]
      away: [why do exchange rates keep changing, What makes exchange rates change]
    weather:
      description: Get the weather forecast for a city
      positive: [What's the weather in Paris tomorrow, Will it rain in London, Temperature in Rome on March 5, Do I need an umbrella]
      negative: [Does the weather affect my ads]
      asked: [forecast for Berlin, how hot is it in Madrid, is it going to snow, weather in Oslo, will it be sunny on Friday]
      copies: [What's the weather in Paris today, Temperature in Rome on December 21, Temperature in Rome on 2026-04-01]
      away: [Can weather affect my ads, are my ads affected by the weather]
    book_room:
      description: Reserve a meeting room
      positive: [Book a meeting room at 3pm, I need a room for 10 people, Is a conference room free tomorrow morning]
      negative: [Cancel my meeting room]
      asked: [reserve the boardroom, find us somewhere to meet on Friday, any free meeting rooms, get me a room for the standup, book a room for two hours]
      copies: ["Book a meeting room at 10:30am", I need a room for six people]
      away: [cancel the meeting room I booked, Please cancel my meeting room booking]
    leave_balance:
      description: Show how many days of paid leave an employee has left
      positive: [How many vacation days do I have left, Leave balance of employee E204, How much holiday have I used this year]
      negative: [Request three days of vacation]
      asked: [remaining PTO, check my leave balance, how many days off can I still take, does Sam have holiday left, vacation days remaining]
      copies: [Leave balance of employee E9, How much holiday have I used last year]
      away: [I want to request two days of vacation, request 5 vacation days]
    coupon_check:
      description: Check whether a coupon is valid and when it expires
      positive: [Is coupon CP88 still valid, When does this voucher expire, Which coupons can I use]
      negative: [Send a coupon to the customer]
      asked: [does code X12 still work, has my voucher expired, list my coupons, can I still use the discount code, coupon expiry date]
      copies: [Is coupon NEW2026 still valid]
      away: [send the customer a coupon, Send this customer a voucher]
    ticket_status:
      description: Get the progress of a support ticket
      positive: [What is the status of ticket T301, Any news on my support request, Check on my repair]
      negative: [Open a new ticket]
      asked: [is anyone working on ticket 58, update on my support case, has my repair been finished, was the issue I reported fixed, ticket progress]
      copies: ["What is the status of ticket #20931"]
      away: [open a ticket, I'd like to open a new support ticket]
