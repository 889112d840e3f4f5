/** @type {typeof import("../en/checkout.js").default} */
export default {
  address: {
    title: "收货地址",
    toPayment: "去付款",
    placeFree: "确认免费订单",
    save: "保存地址",
    change: "修改地址",
    keep: "保留原地址",
    unsaved: "您的修改尚未保存，订单就已付款，因此将寄往此地址。如有误，请联系商家。",
  },

  saved: {
    why: "提前保存地址，结算时会自动填好。",
    signIn: "登录后保存地址",
    add: "保存收货地址",
    remove: "删除此地址",
    cancel: "取消",
    done: "地址已保存。已下的订单仍使用原地址。",
    removed: "已删除保存的地址。",
  },

  parcel: {
    offer: (id) => `使用订单 ${id} 的地址，即可合并发货，只收一次运费。`,
    with: (ids) => `本订单与 ${ids} 合并发货。`,
    waived: (fee) => `已为您减免运费 ${fee}。`,
    kept: (ids) => `本订单的运费也涵盖 ${ids}。`,
  },

  review: { title: "订单内容", terms: "本订单适用的条款：" },

  pay: {
    title: "付款",
    labels: { "Bank transfer": "银行转账", "Test payment": "模拟付款" },
    online: (label, total) => `支付 ${total} · ${label}`,
    manual: (label) => `通过${label}付款`,
    external: "前往结算",
    externalHint: "您将在主站付款，可能另计运费和税费。请在保留时间结束前完成。",
    payHere: "填写地址，使用其他方式付款",
    manualHint: "由您汇款，商家确认到账。",
    longerHold: (time) => `选择后，付款时间为 ${time}。`,
    none: (id) => `本订单无法在线付款。如商家已告知付款方式，请在保留时间结束前付款，并注明订单号 ${id}。`,
    contact: "如需咨询付款方式，请联系：",
    addressFirst: "请先保存新地址或保留原地址，然后再付款。",
    busy: "当前付款人数较多。请留在本页，我们会继续尝试，等待不占用保留时间。",
    silent: (label) => `${label} 暂时无法使用，没有扣款。请留在本页，我们会继续尝试。`,
    unanswered: "商店尚未响应。请留在本页，我们会继续尝试，不会重复扣款。",
    otherWay: "您也可以改用其他方式付款。",
    confirming: "正在确认付款…",
    unconfirmed: "尚未确认到款。如已付款，请勿重复支付，到账后本页会自动更新。",
  },

  bank: {
    title: "请完成银行转账",
    amount: "金额",
    reference: "转账附言",
    deadline: "最迟到账时间",
    hint: "请准确填写附言。商家确认到账后，订单会显示为已付款。",
    short: (arrived, rest) => `目前只收到 ${arrived}，订单尚未付清。请在保留时间结束前补足 ${rest}，否则已收款项将退回。`,
    rest: "还需汇款",
    otherWays: "或改用其他方式付款",
  },

  outcomes: {
    paid: "谢谢！订单已付款，商家将为您发货。",
    shipped: "您的订单已在路上。",
    refund_due: "款项将退还给您，正在等待商家完成退款。",
    refunded: "款项已退回，可能需要几天到账。",
  },
  free: "谢谢！订单已确认，无需付款。",
  paidElsewhere: "感谢购买！订单已付款，收据和配送由主站负责。",
  needsAddress: "订单已付款，请填写收货地址。",
  backToSale: "返回活动",

  fromTheShop: "商家留言",
  shipment: { title: "物流", carrier: "快递公司", tracking: "运单号", shipped: "发货时间" },

  money: {
    title: "付款与退款",
    paidBy: (label) => `已付款 · ${label}`,
    external: "已在主站付款",
    received: "已收到付款",
    refunds: { pending: "退款尚未完成", succeeded: "已退款", failed: "退款延迟" },
    partial: "这是部分退款。",
    returned: (units) => `退货 ${units} 件。`,
    failed: "退款未成功，商家仍需退还这笔款项。",
    reasons: {
      late_payment: "您的款项在保留时间结束或订单取消后才到账，商品已无法提供。",
      duplicate_payment: "付款超过了订单金额，多付的款项将退回。",
      wrong_amount: "付款金额与订单金额不符，将全额退回。",
    },
    disputes: {
      open: "这笔付款存在争议，您的银行正在调查。",
      won: "争议已结束，付款有效。",
      lost: "争议裁定对您有利，银行将退还款项。",
    },
  },
};
