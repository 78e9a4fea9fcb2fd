# Words for varying samples. Each line is a group whose words can stand for one another.
# `a, b > c, d` goes one way only: c or d may be put for a or b. `a, b >` keeps a and b as they are, and since the
# longest word wins, that also protects the shorter words inside them.
# A word belongs here only if it can be swapped in nearly any sentence.

# At the very start.
courtesies:
  - 请, 帮我, 请帮我, 麻烦, 麻烦帮我, 帮忙
  - 我要, 我想, 我想要, 我需要 > 我要, 我想要, 我需要
  - 请问, 我想问, 想问一下, 我想问一下 >
  - can you, could you
  - can you please, could you please
  - please > can you please, could you please
  - i want to, i would like to, i'd like to, i need to, i wanna > I want to, I would like to, I'd like to, I need to

# What an order begins with. A courtesy can go before these.
commands:
  - 把, 将, 查, 查询, 查看, 查一下, 查下, 查查, 看一下, 看下, 看看, 显示, 列出, 统计, 搜索, 查找, 找一下, 找出, 对比, 比较, 分析
  - 创建, 新建, 新增, 添加, 修改, 更改, 更新, 更换, 调整, 设置, 删除, 移除, 去掉, 取消, 撤销, 开通, 开启, 打开, 关闭, 关掉, 暂停, 恢复, 启用, 停用
  - 申请, 提交, 生成, 导出, 下载, 上传, 发送, 提高, 调高, 上调, 降低, 调低, 下调, 计算, 算一下, 检查, 推荐, 兑换, 绑定, 同步, 复制, 翻译, 批量
  - show, show me, list, display, find, look up, search for, check, get, get me, give me, tell me, let me know, pull up, fetch
  - create, make, add, change, update, modify, edit, set, set up, delete, remove, cancel, pause, resume, stop, start, turn on, turn off
  - enable, disable, open, close, raise, increase, lower, decrease, reduce, send, export, download, upload, generate, calculate
  - compare, convert, translate, book, reserve, schedule, track, transfer, remind me, recommend, suggest, explain, submit

# The first word after any courtesy.
openers:
  - 查询, 查看, 查一下, 查下, 查查, 看一下, 看下, 看看, 显示 > 查询, 查看, 查一下, 看一下, 看看
  - 查 > 查询, 查一下
  - 列出 > 列一下, 显示, 查看
  - 查找, 找一下, 搜一下
  - 创建, 新建
  - 新增, 添加
  - 修改, 更改 > 修改, 更改, 改一下
  - 调整 > 调整一下
  - 设置 > 设定, 设置一下
  - 删除, 删掉
  - 关闭, 关掉
  - 开启, 启用
  - 计算, 算一下
  - 对比, 比较 > 对比, 比较, 对比一下
  - 导出 > 导出一下
  - 把, 将
  - 告诉我 > 跟我说一下
  - 如何, 怎么, 怎样
  - 怎么样, 怎么办, 怎么回事, 怎么还, 怎么没, 怎么不, 怎么会, 怎么又, 怎么这么 >
  - 能否, 能不能, 可不可以
  - show me, display, pull up > show me, display, pull up
  - show > show me, display
  - show me how, show me what, show me where, show me if, show how, give me a call, check in, check out, find out >
  - list > show me, give me a list of
  - look up, search for > look up, search for, find
  - tell me if, let me know if
  - tell me what, let me know what
  - tell me how, let me know how
  - create > set up
  - modify > change, update
  - delete > remove
  - raise, increase
  - lower, decrease, reduce
  - calculate, work out
  - turn on > switch on
  - turn off > switch off
  - recommend, suggest
  - what is, what's
  - where is, where's
  - how is, how's
  - when is, when's
  - how do i, how can i > how do I, how can I

synonyms:
  # Requests
  - 改为, 改成, 调整为, 调整到, 改到 > 改为, 改成, 调整为
  - 设为, 设置为, 设成, 设置成
  - 换成, 更换为
  - 提高, 调高, 上调
  - 降低, 调低, 下调
  - 提高到, 调高到, 上调到, 提高至
  - 降低到, 降到, 调低到, 下调到
  - 低于, 少于 > 低于, 不到
  - 超过, 高于 > 超过, 大于
  - 为什么, 为何, 为啥
  - 什么时候, 何时, 啥时候
  - 在哪里, 在哪儿
  - 目前, 当前
  - 立即, 立刻, 马上 > 马上
  - 尽快, 尽早
  - 所有 > 全部
  - 还剩, 还剩下
  - 详情, 详细信息
  - 进度, 进展
  - 合适, 合理 > 合适
  - 是否 > 是不是
  - 能否, 能不能
  - 用完, 用光
  - 删除, 删掉
  - 新建, 创建
  - 修改, 更改
  - 邮箱 > 电子邮箱
  - 电子邮箱, 邮箱地址 >
  - 手机号, 手机号码
  - 订单号, 订单编号
  - 快递单号, 物流单号, 运单号
  - 物流信息, 快递信息
  - 商品 > 产品
  - 客服人员, 客服专员
  # Advertising
  - 广告账户, 推广账户, 投放账户, 广告账号
  - 广告计划, 推广计划, 投放计划
  - 广告组, 广告单元, 推广单元
  - 广告创意, 推广创意
  - 广告素材, 投放素材
  - 广告费, 推广费, 广告费用, 推广费用
  - 广告花费, 广告消耗, 推广花费
  - 总花费, 总消耗
  - 的花费, 的消耗
  - 花了多少钱, 消耗了多少钱
  - 日预算, 每日预算, 单日预算, 日限额
  - 展现量, 曝光量, 展示量, 曝光次数
  - 点击量, 点击数, 点击次数
  - 点击率, CTR
  - 转化率, CVR
  - 转化量, 转化数
  - 投产比, 投入产出比, ROI
  - 点击单价, 平均点击成本, 单次点击成本
  - 成交额, 成交金额, GMV
  - 订单量, 订单数
  - 关键词, 关键字
  - 否定词, 否定关键词, 否词
  - 落地页, 着陆页
  - 投放地域, 投放地区, 投放区域
  - 投放时段, 投放时间段
  - 驳回, 拒审 > 驳回
  - 被驳回, 被拒审
  - 优惠券, 代金券
  - 报表 > 数据报表
  - 数据报表, 财务报表 >
  - 账户余额, 账号余额
  # English
  - right now, at the moment
  - as soon as possible, right away
  - more than, greater than > more than
  - details of, details about, details on
  - information about, information on, info on, info about
  - phone number, telephone number
  - what kind of, what type of, what sort of
  - what kinds of, what types of
  - need to know, want to know, would like to know > need to know, want to know
  - assist me, help me > help me
  - coupon, voucher
  - coupons, vouchers
  - parcel, shipment > parcel, shipment, package
  - ad account, advertising account
  - ad campaign, advertising campaign
  - ad campaigns, advertising campaigns
  - ad group, ad set
  - ad groups, ad sets
  - ads, adverts
  - ad spend, advertising spend, ad cost
  - daily budget, daily spending limit, daily cap
  - click-through rate, click through rate, ctr > click-through rate, CTR
  - conversion rate, cvr > conversion rate, CVR
  - cost per click, cpc > cost per click, CPC
  - return on ad spend, roas > return on ad spend, ROAS
  - return on investment, roi > return on investment, ROI
  - creatives > ad creatives
  - ad creatives >
  - rejected, disapproved > rejected

# These do not mean the same, but fit the same questions.
periods:
  - 昨天, 昨日, 前天 > 昨天, 前天, 上周五
  - 今天, 今日
  - 明天, 后天 > 明天, 后天, 下周一
  - 上周, 上星期, 上个星期, 上个月, 上月 > 上周, 上个月
  - 本周, 这周, 本月, 这个月
  - 下周, 下个月, 下月 > 下周, 下个月
  - 最近一周, 最近一个月, 最近两周, 过去一周
  - 下周一, 下周三, 下周五
  - 周一, 周二, 周三, 周四, 周五
  - yesterday > last Friday, the day before yesterday
  - tomorrow > next Monday, the day after tomorrow
  - last week, last month
  - this week, this month
  - next week, next month

# What a quoted name can become, by the word next to it.
names:
  - 计划, 广告组, 单元, 活动 > 春季上新, 品牌词推广, 会员日专场, 新品测款, 年末清仓
  - 关键词, 关键字, 搜索词, 否定词 > 连衣裙, 蓝牙耳机, 保温杯, 跑步鞋, 儿童书包
  - 人群, 人群包 > 高价值老客, 加购未购买, 新注册用户
  - 商品, 产品 > 静音风扇, 纯棉T恤, 无线鼠标
  - campaign, ad group, ad set > Spring Launch, Brand Search, Members Week, Year-End Clearance
  - keyword, search term > running shoes, wireless earbuds, water bottle, desk lamp
  - audience > Loyal Customers, Cart Abandoners, New Sign-ups
  - product, item > Quiet Fan, Cotton T-shirt, Wireless Mouse

# An enum with one of these in its name or values is a switch.
switches:
  - on, off, open, opened, close, closed, enable, enabled, disable, disabled, start, stop, pause, paused, resume, active, inactive
  - add, remove, create, delete, increase, decrease, raise, lower, up, down, buy, sell, approve, reject, lock, unlock, cancel
  - include, exclude, yes, no, true, false, asc, desc, ascending, descending, get, set, action, operation, op
  - 开启, 打开, 关闭, 启用, 停用, 禁用, 暂停, 恢复, 开始, 停止, 启动, 上线, 下线, 上架, 下架, 添加, 新增, 删除, 移除, 取消
  - 提高, 降低, 上调, 下调, 增加, 减少, 买入, 卖出, 通过, 拒绝, 驳回, 包含, 排除, 升序, 降序, 操作, 动作

# Values of an enum that are more often ordinary words.
vague:
  - all, any, none, other, the, and, for, 全部, 所有, 其他
