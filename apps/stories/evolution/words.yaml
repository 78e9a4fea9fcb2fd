# Model-written. An underscore joins the words of a phrase.
# Beyond dispatch's IDLE_WORDS: these may change what is asked, but not what an answer concludes.
filler: >-
  在 已 有 为 么 您 你 它 那 该 个 和 与 及 或 并 且 而 但 把 被 给 对 于 从 到 着 过 得 地 很 再 先 共 约 下 看 查
  帮 能 会 要 可 不 没 未 无 中 里 啥 咋 哪 几 一 元 天 次 件 条 笔 分 单 当前 一共 总共 共计 合计 建议 需要 查询 查到
  查看 显示 经查 根据 结果 情况 好的 抱歉 不好意思 稍等 如下 以下 其中 另外 所以 因此 因为 由于 尽快 及时 直接 怎么 怎么样 怎么回事
  为什么 为啥 什么 多少 哪些 哪里 哪儿 如何 是否 有没有 是不是 这个 那个 我想 知道 告诉 最好 应该 考虑 处理 核实 确认 进行 方面
  公司 位于 处于 属于 没有 希望 帮助
  am its those here you your they their them by from as and or but if then than about thank sorry can could would
  should will may might must what which why how when where who much many some currently already also very not no don
  doesn isn hasn didn won tell show give check look see find found know want need let get got recommend suggest advise
  consider total right away soon day days hope help sure ok okay
synonyms:
  - =contact 联系 联络 催 催促 催件 催单 咨询 询问 致电 跟进 找 问 contact call reach ask chase
  - =courier 快递 物流 承运 承运商 快递员 courier carrier shipping shipment delivery
  - =parcel 包裹 快件 parcel package
  - =stuck 滞留 停留 停滞 卡 卡住 停 压 待 stuck held sitting sat stalled stay
  - =update 更新 动静 进展 动 update move moving progress
  - =wait 等待 等候 等 耐心 wait patient
  - =stock 库存 存货 stock inventory
  - =restock 补货 进货 备货 补充 restock reorder replenish
  - =pay 充值 续费 top recharge
  - =left 剩 剩余 还剩 剩下 left remain
  - =cost 花费 花 消耗 支出 spend spent cost
  - =campaign 计划 campaign plan
  - =fix 修改 调整 改 fix edit change adjust
judgements:
  level: [偏高 过高 太高 较高 很高 高于 高风险 超出 超过 超标 超支 超了 high higher above over exceeds exceeded expensive, 偏低 过低 太低 较低 很低 低于 低风险 以内 之内 low lower below under within cheap]
  trend: [上升 上涨 增长 增加 提高 提升 调高 加大 涨了 多了 rose risen up increase increased grew raise, 下降 下跌 下滑 减少 降低 调低 缩减 降了 少了 fell fallen down decrease decreased dropped reduce cut]
  supply: [充足 充裕 足够 够用 enough sufficient plenty ample, 不足 紧张 告急 缺货 用完 耗尽 short insufficient running_out out_of_stock]
  health: [正常 健康 良好 不错 优秀 很好 安全 合理 达标 合格 放心 normal healthy good fine safe great on_track on_time, 异常 较差 很差 严重 危险 超时 逾期 延误 过久 太久 abnormal unhealthy bad poor risky late overdue delayed]
  outcome: [通过 成功 批准 符合 有效 approved passed succeeded eligible valid, 拒绝 驳回 被拒 失败 过期 失效 rejected refused failed ineligible expired invalid]
  course: [继续 保持 开启 恢复 continue keep resume, 暂停 停止 关闭 pause stop]
