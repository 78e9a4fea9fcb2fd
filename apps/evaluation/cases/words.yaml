# How questions are compared. The planner's lexicon adds its metrics and dimensions.
# Words are separated by commas, and {a|b|} stands for each of its choices.

# Says nothing of what is asked.
filler: >-
  请问{|一下|下}, {想|我想}{问|咨询|了解|知道|请教}{|一下|下}, {问|咨询|请教|了解}{一下|下}, {你|您}好, 在吗, 亲, 哈喽, 老师, 麻烦{|你|您},
  {谢谢|多谢|感谢}{|你|您}, 请, {帮|给|替|告诉}我{|们}, 帮忙, {看|查|说|讲}{一下|下}, 看看, 查查, 说说, 查询, 查看, 一下{|子}, 到底, 究竟, 一般, 通常,
  大概, 大约, 具体, 应该, 需要, 可以, 可不可以, 能不能, 能否, 能够, 是不是, 是否, 有没有, 支持, 才{|能|会}, 一直, 总是, 老是, 突然, 现在, 目前, 已经,
  {我|你|咱}们, 这{个|边|里|么}, 那{个|么}, 一{个|张|份}, 进行, 操作, 处理, 办理, 解决, 方法, 办法, 方式, 流程, 步骤, 教程, 出来, {之|以}后, 急, 着急,
  {怎么|咋}{|办|弄|做|搞|样}, 如何, 怎样, {|在|去|从}哪{里|儿|边}, 在哪, 入口, 什么, 啥, {方法|方式|流程|步骤|条件}是{什么|啥}, 使用, 多少, 哪{些|个}, 还{是|有},
  please, pls, hi, hello, hey, thanks, thank you, tell, show, know, like, just, possible, way, steps, exactly, usually, still, mean, means, meaning, take, takes
# Left out wherever they stand alone.
particle: 的,了,吗,呢,吧,啊,呀,哦,嘛,哈,啦,么,我,你,您,是,在,有,要,想,能,会,该,给,把,被,对,往,里,去,来,到,后,都,也,还,又,就,个,下,用,得,地,那,这,它,和,与,跟,及,做,弄,看,查,指,中,上,时
# Nearly every question here is about these.
setting: 推广{|费}, 广告, {账|帐}{户|号}, 后台, 平台, 系统, 店铺, 申请, 功能, account, accounts, ad, ads, advertising, request, apply

# A question with one of these differs from a question without it.
decisive:
  why: 为{什么|啥|何}, {|什么|啥|是什么}原因{|是什么}, {怎么|咋}回事, why, reason
  when: 多久, 多{长|少}时间, {|是}{什么|啥}时{候|间}, 何时, 几{天|个工作日}, 多少天, how long, how soon, when
  not: 不{|了|能|可以|上|进去|成功}, 没{|有|法|办法}, 无法, 未, 失败, not, no, never, cannot, can't, won't, didn't, doesn't, isn't, don't, unable, fail, fails, failed
  rejected: 驳回, 拒{绝|审|}, {不|没|未|没有}{通过|过审}, 审核{不|没}过, rejected, disapproved, declined
  top up: 充{值|钱|款|}, 打款, top up, top-up, recharge, add funds, add money
  refund: 退{款|钱|费|回|还|}, refund, refunds, money back
  withdraw: 提现, 取现, withdraw
  invoice: "{|开|开具}发票, 开票, invoice, invoices"
  change: 修改, 更改, 更换, 变更, 调整, 改{|掉}, 换, change, modify, edit, update
  delete: 删{除|掉|}, 移除, 去掉, delete, remove
  create: 创建, 新建, 建{立|}, 新增, 添加, create, add, new
  pause: 暂停, 停{止|掉|投|}, 关{闭|掉}, pause, stop, turn off
  start: 开{启|通}, 启{用|动}, 打开, 恢复, enable, turn on, resume
  cancel: 取消, 撤销, cancel
  close: 注销, 销户
  bind: 绑定, 关联, link, connect
  unbind: 解绑, 解除{绑定|关联}, unlink, disconnect
  raise: 提{高|升}, 增加, {调|拉}高, 上调, raise, increase, improve, boost
  lower: 降低, 减少, {调|压}低, 下调, lower, reduce, decrease
  rose: 上{涨|升}, 涨, 升高, 变高, 增长, rose, went up
  fell: 下{降|跌|滑}, 降, 跌, 掉, 变低, fell, drop, dropped, went down
  most: 最{高|多|大}, highest, most
  least: 最{低|少|小}, lowest, least
  export: 导出, 下载, export, download
  import: 导入, 上传, import, upload
  expire: 过期, 到期, 失效, expire, expires, expired
  limit: 上限, 限额, 限制, limit

# Other words that mean the same.
same:
  meaning: "{|是|指的是}{什么|啥}意思, {什么|啥}{是|叫}, {是|指}{什么|啥}, 含义, 定义"
  support: "{|人工|在线}客服, 人工, 真人, customer service, support, human"
  contact: 联系, 找, 转接, contact, reach, talk
  log in: 登{录|陆|入|}, log in, login, sign in
  forget: 忘{记|了|掉|}, forgot, forgotten, lost
  set: 设{置|定|}, 配置, set up, set, configure
  review: 审{核|批}, review, approval
  balance: 余额, 剩余{金额|的钱}, balance
  arrive: 到{账|帐}, 入账
  coupon: "{优惠|代金|抵扣}券, coupon, voucher"
  phone: 手机号{|码}, 电话{|号码}, phone number, phone
  mail: 邮箱{|地址}, email, e-mail
  rival: 竞{品|争对手}, 对手, 同行, competitor, competitors
  forecast: 预{测|估|计}, forecast, predict
  calculate: 计算, 算, calculate, calculated
  difference: 区别, 差别, 差异, difference
  qualification: 资质{|材料}, 资格
  issue: 开{具|出|出来|}
